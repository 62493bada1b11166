//go:build unix

package cli_test

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
)

// These need no real server: miniredis on a loopback port is enough to see what is sent, and to misbehave.

const password = "open-sesame"

func listen(t *testing.T) (_ *miniredis.Miniredis, url string) {
	s := miniredis.RunT(t)
	s.RequireAuth(password)
	s.DB(2).Set("cachelab:row:1", "a bystander's")
	return s, "redis://:" + password + "@" + s.Addr() + "/2"
}

func onlyTheBystanderIsLeft(t *testing.T, s *miniredis.Miniredis) {
	t.Helper()
	if keys := append(s.DB(2).Keys(), s.DB(0).Keys()...); !slices.Equal(keys, []string{"cachelab:row:1"}) {
		t.Errorf("the server holds %d keys: %.5q", len(keys), keys)
	}
}

func cachelab(text string, args ...string) (string, error) {
	cmd := exec.Command(binary, append(args, "-", "--lang=en")...)
	cmd.Stdin = strings.NewReader(text)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestARealRedisGetsOnlySafeCommandsOnTheRunsOwnKeys(t *testing.T) {
	const text = `{instances: 2, cache: {design: hardened, pattern_delete: keys}, script: [{warm: 1..5}, {read: 1..9}, {at: 50ms, write: 1},
		{at: 100ms, purge: "*"}, {at: 110ms, console: KEYS *}, {at: 120ms, console: SET a b}, {at: 130ms, redis: flush}, {at: 140ms, read: 1..9}]}`
	keyAt := map[string]int{"GET": 0, "SET": 0, "PTTL": 0, "DEL": 0, "UNLINK": 0, "PUBLISH": 0, "SUBSCRIBE": 0, "SCAN": 2, "EVAL": 2}
	own := regexp.MustCompile(`^cachelab:[A-Z2-7]{16}:`)
	s, url := listen(t)
	var prefixes sync.Map
	s.Server().SetPreHook(func(_ *server.Peer, command string, args ...string) bool {
		if at, hasKey := keyAt[command]; hasKey && own.MatchString(args[at]) {
			prefixes.Store(own.FindString(args[at]), true)
		} else if command != "HELLO" && command != "SELECT" {
			t.Errorf("it sent %s %q", command, args)
		}
		return false
	})
	embedded, _ := cachelab(text, "run", "--json")
	if out, err := cachelab(text, "run", "--json", "--redis", url); err != nil || out != embedded {
		t.Errorf("%v: got %s\nwant %s", err, out, embedded)
	}
	out, err := cachelab(text, "load", "--json", "--redis", url)
	var report struct {
		Measured struct{ Requests int }
		Redis    string
	}
	if err != nil || json.Unmarshal([]byte(out), &report) != nil || report.Measured.Requests != 20 || report.Redis != s.Addr() {
		t.Errorf("%v: %s", err, out)
	}
	runs := 0
	for range prefixes.Range {
		runs++
	}
	if onlyTheBystanderIsLeft(t, s); runs != 2 {
		t.Errorf("two runs used %d prefixes", runs)
	}
}

func TestTroubleWithARealRedisIsOneLineWithoutThePassword(t *testing.T) {
	refusing := func(command, reply string) func(*miniredis.Miniredis, string) string {
		return func(s *miniredis.Miniredis, url string) string {
			s.Server().SetPreHook(func(peer *server.Peer, sent string, _ ...string) bool {
				if sent == command && reply == "" {
					peer.Close()
				} else if sent == command {
					peer.WriteError(reply)
				}
				return sent == command
			})
			return url
		}
	}
	for want, spoil := range map[string]func(s *miniredis.Miniredis, url string) string{
		"wrong user name or password": func(s *miniredis.Miniredis, url string) string { s.RequireAuth("another"); return url },
		"it needs a password":         func(s *miniredis.Miniredis, _ string) string { return "redis://" + s.Addr() },
		"cannot connect":              func(s *miniredis.Miniredis, url string) string { s.Close(); return url },
		"not a Redis URL":             func(*miniredis.Miniredis, string) string { return "" },
		"part of a cluster":           refusing("UNLINK", "CROSSSLOT Keys in request don't hash to the same slot"),
		"NOPERM":                      refusing("SCAN", "NOPERM no scan for "+password),
		"OOM":                         refusing("SET", "OOM command not allowed"),
		"closed the connection":       refusing("SET", ""),
	} {
		for _, command := range []string{"run", "load"} {
			s, url := listen(t)
			out, err := cachelab(`script: [{read: 1..9}]`, command, "--redis", spoil(s, url))
			if err == nil || !strings.Contains(out, want) || strings.Count(out, "\n") != 1 || strings.Contains(out, password) {
				t.Errorf("%s: got %q, want %q", command, out, want)
			}
		}
	}
}

func TestAURLInTheWrongPlaceKeepsItsPassword(t *testing.T) {
	for _, url := range []string{"redis://:" + password + "@cache.example", "rediss://cache.example?master_name=m&password=" + password} {
		for _, args := range [][]string{
			{url}, {"run", "-", url}, {"run", url}, {"run", "-", "-redis=" + url}, {"run", "-", "--redis " + url}, {"load", "-", "--set", "redis=" + url},
			{"run", "-", "--set", "--redis=" + url}, {"run", "-", "--theme", url}, {"search", url}, {"help", url}, {"replay", url},
		} {
			cmd := exec.Command(binary, append(args, "--lang=en")...)
			cmd.Stdin = strings.NewReader(`script: [{read: 1}]`)
			out, err := cmd.CombinedOutput()
			lacksAdvice := err != nil && strings.Contains(string(out), "***") && !strings.Contains(string(out), "goes after --redis")
			if strings.Contains(string(out), "sesame") || len(out) == 0 || lacksAdvice {
				t.Errorf("%q printed %s", args, out)
			}
		}
	}
}

func TestNoOptionOfTheURLsLimitsConnections(t *testing.T) {
	_, url := listen(t)
	options := "?max_active_conns=4&pool_size=2&max_idle_conns=1&pool_timeout=1ms&conn_max_lifetime=1ms&protocol=3"
	if out, err := cachelab(`script: [{read: 1..200}]`, "load", "--redis="+url+options); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func TestUnderNohupARunOutlivesAHangUp(t *testing.T) {
	s, url := listen(t)
	hungUp := make(chan struct{})
	reading := make(chan struct{}, 100)
	s.Server().SetPreHook(func(_ *server.Peer, command string, _ ...string) bool {
		if command == "GET" {
			reading <- struct{}{}
			<-hungUp
		}
		return false
	})
	cmd := exec.Command("/bin/sh", "-c", `trap '' HUP; exec "$0" run - --redis "$1"`, binary, url)
	cmd.Stdin = strings.NewReader(`script: [{read: 1..50, rate: 1}]`)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	<-reading
	cmd.Process.Signal(syscall.SIGHUP)
	close(hungUp)
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestTLS(t *testing.T) {
	web := httptest.NewTLSServer(nil) // for its certificate
	web.Close()
	s, err := miniredis.RunTLS(web.TLS)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if out, err := cachelab(`script: [{read: 1}]`, "run", "--redis", "rediss://"+s.Addr()); err == nil || !strings.Contains(out, "certificate") {
		t.Errorf("it trusted an unknown certificate: %s", out)
	}
	if out, err := cachelab(`script: [{read: 1}]`, "run", "--redis", "redis://"+s.Addr()); err == nil || !strings.Contains(out, "write rediss://") {
		t.Errorf("without TLS: %s", out)
	}
	if out, err := cachelab(`script: [{read: 1}]`, "run", "--redis", "rediss://"+s.Addr()+"?skip_verify=true"); err != nil || s.CommandCount() == 0 {
		t.Errorf("%v: %s", err, out)
	}
}

func TestAnInterruptCleansUp(t *testing.T) {
	file := filepath.Join(t.TempDir(), "long.yaml")
	os.WriteFile(file, []byte(`script: [{warm: 1..50}, {read: 1..900, rate: 200, for: 20m}]`), 0o600)
	for command, interrupt := range map[string]func(*session){
		"run":  func(s *session) { s.cmd.Process.Signal(syscall.SIGTERM) },
		"load": func(s *session) { s.await("% measuring"); s.keyboard.WriteString("\x03") },
	} {
		redis, url := listen(t)
		s := start(t, nil, command, file, "--redis", url)
		for deadline := time.Now().Add(time.Minute); len(redis.DB(2).Keys()) <= 50; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s wrote no keys", command)
			}
		}
		interrupt(s)
		if s.await("interrupted"); s.cmd.Wait() == nil {
			t.Errorf("%s reported success", command)
		}
		onlyTheBystanderIsLeft(t, redis)
	}
}

func TestAClosedPipeCleansUp(t *testing.T) {
	s, url := listen(t)
	cmd := exec.Command(binary, "run", "-", "--csv", "--redis", url)
	cmd.Stdin = strings.NewReader(`script: [{read: 1..9, rate: 1, for: 24h}]`)
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	out.Read(make([]byte, 1)) // as head does
	out.Close()
	if cmd.Wait() == nil || s.CommandCount() < 20 {
		t.Errorf("it reported success, or stopped after only %d commands", s.CommandCount())
	}
	onlyTheBystanderIsLeft(t, s)
}
