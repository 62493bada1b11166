//go:build unix

package cli_test

import (
	"net"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

var listedAddress = regexp.MustCompile(`(?m)^127\.0\.0\.1:\d+`)

func TestLocalRedisServesUntilItIsStopped(t *testing.T) {
	if _, err := exec.LookPath("redis-server"); err != nil || testing.Short() {
		t.Skip("starts redis-server")
	}
	for name, c := range map[string]struct {
		args  string
		nodes int
		last  string
		stop  func(*session)
	}{
		"ctrl+c":  {"--replicas 0", 3, "removes their data", func(s *session) { s.keyboard.WriteString("\x03") }},
		"SIGTERM": {"sentinel --lang zh", 5, "删除数据", func(s *session) { s.cmd.Process.Signal(syscall.SIGTERM) }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := t.TempDir()
			s := start(t, []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + files}, strings.Fields("local-redis --port 0 "+c.args)...)
			page := s.await(c.last)
			url := regexp.MustCompile(`--redis '(.*)'`).FindStringSubmatch(page)[1]
			if out, err := cachelab(`script: [{read: 1..9}]`, "run", "--redis", url); err != nil {
				t.Errorf("%v: %s", err, out)
			}
			c.stop(s)
			err := s.cmd.Wait()
			nodes := listedAddress.FindAllString(page, -1)
			if left, _ := os.ReadDir(files); err != nil || len(left) > 0 || len(nodes) != c.nodes || anyListens(nodes) {
				t.Errorf("it ended with %v, and left %v or one of %v", err, left, nodes)
			}
		})
	}
}

func TestLocalRedisLeavesNoServerIfItIsKilled(t *testing.T) {
	if _, err := exec.LookPath("redis-server"); err != nil || testing.Short() || runtime.GOOS != "linux" {
		t.Skip("starts redis-server, on Linux")
	}
	s := start(t, []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir()}, "local-redis", "sentinel", "--port", "0")
	nodes := listedAddress.FindAllString(s.await("removes their data"), -1)
	s.cmd.Process.Kill()
	for deadline := time.Now().Add(time.Minute); anyListens(nodes); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("one of %v lives on", nodes)
		}
	}
}

func anyListens(addresses []string) bool {
	for _, address := range addresses {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return true
		}
		listener.Close()
	}
	return false
}

func TestLocalRedisSaysWhyItCannotStart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
	for args, want := range map[string][2]string{
		"":                          {"apt install redis-server", "请先安装"},
		"--server /no/such":         {"no program", "找不到可运行的程序"},
		"--server /bin/sh --port 0": {"ended at once", "刚启动就退出了"},
		"sentinel --server /bin/sh --port " + port: {"port " + port + " is taken", "已被占用"},
		"--server /bin/sh --port 60000":            {"from 1024 to 55530", "1024 到 55530"},
		"--replicas 9":                             {"from 0 to 2", "0 到 2"},
		"ring":                                     {"cluster or a sentinel", "cluster 或 sentinel"},
	} {
		for i, language := range []string{"en", "zh"} {
			files := t.TempDir()
			cmd := exec.Command(binary, strings.Fields("local-redis --lang "+language+" "+args)...)
			cmd.Env = []string{"PATH=" + files, "TMPDIR=" + files}
			out, err := cmd.CombinedOutput()
			if left, _ := os.ReadDir(files); err == nil || !strings.Contains(string(out), want[i]) || strings.Count(string(out), "\n") != 1 || len(left) > 0 {
				t.Errorf("%s: got %q, want %q; it left %v", args, out, want[i], left)
			}
		}
	}
}
