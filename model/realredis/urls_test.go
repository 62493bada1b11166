package realredis_test

import (
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cachelab/model/load"
	"cachelab/model/localredis"
	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/trace"
)

const password = "open-sesame"

// everyCommand has a run send each kind that it can.
const everyCommand = `{instances: 2, cache: {design: hardened, version_check: on, lock: {fence: on, renew: on, ttl: 12ms}}, script: [
	{warm: 1..5}, {read: 1..9}, {at: 50ms, write: 1}, {at: 60ms, purge: "*"}, {at: 70ms, redis: flush}, {at: 80ms, read: 1..9},
	{at: 90ms, buy: 1..3}]}`

// aLogIsRestored sends those that a sorted set and a modelled disk need.
const aLogIsRestored = `{redis: {snapshot_every: 1s, failover_after: 10ms}, rate_limit: {algorithm: sliding-log, per_second: 5, shared: on}, script: [
	{at: 900ms, read: 1..3}, {at: 1100ms, read: 1..3}, {at: 1200ms, redis: crash}, {at: 1300ms, read: 1..5}, {at: 1h, read: 1..9}]}`

func worksAt(t *testing.T, url string) {
	t.Helper()
	s, at := parse(t, everyCommand), &server{address: addressOf(t, url)}
	at.agree(t, s)
	at.agree(t, parse(t, aLogIsRestored))
	if _, err := load.Run(t.Context(), s, load.Options{Redis: addressOf(t, url)}); err != nil {
		t.Errorf("%s: %v", url, err)
	}
}

// isOneLine wants an error in both languages, with some words in the English and the password in neither.
func isOneLine(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("there was no error with %q", words)
		return
	}
	said := lang.Explain(err)
	for _, word := range words {
		if !strings.Contains(said.EN, word) {
			t.Errorf("%q lacks %q", said.EN, word)
		}
	}
	if both := said.EN + said.ZH; strings.Contains(both, "\n") || strings.Contains(both, password) || said.ZH == said.EN {
		t.Errorf("got %q and %q", said.EN, said.ZH)
	}
}

func refusedAt(t *testing.T, url string, words ...string) {
	t.Helper()
	_, err := sim.Run(t.Context(), parse(t, `script: [{read: 1}]`), sim.Options{Redis: addressOf(t, url)})
	isOneLine(t, err, words...)
}

// documentedACL is the rules that the docs give for a user, on one server and then on a Cluster.
func documentedACL(t *testing.T) (single, cluster string) {
	page, err := os.ReadFile("../../docs/redis.md")
	found := regexp.MustCompile(`(?m)^ACL SETUSER lab (?:on >PASSWORD )?(.*?)(?: +#.*)?$`).FindAllStringSubmatch(string(page), -1)
	if err != nil || len(found) != 2 {
		t.Fatalf("the docs have %d ACLs (%v)", len(found), err)
	}
	user := "ACL SETUSER lab on >" + password + " "
	return user + found[0][1], user + found[0][1] + " " + found[1][1]
}

func TestURLsOfSentinelsAndWhatTheyWatch(t *testing.T) {
	g := startServers(t, localredis.Plan{Replicas: 1, Sentinels: 2})
	primary, sentinel := g.Primaries[0], g.Sentinels[0]
	refusedAt(t, sentinel.URL(), "it is a Sentinel", "?master_name=NAME", "it watches cachelab")
	refusedAt(t, sentinel.URL()+"/3", "it is a Sentinel")
	refusedAt(t, sentinel.URL()+"?master_name=mymaster", `no primary named "mymaster"`, "it watches cachelab")
	refusedAt(t, primary.URL()+"?master_name=cachelab", "not a Sentinel", "drop master_name")
	refusedAt(t, primary.URL()+"?addr="+sentinel.Addr(), "a single server")
	refusedAt(t, primary.URL()+"/99", "no database 99")
	refusedAt(t, g.Replicas[0].URL(), "it is a replica", "its primary's address")

	acl, _ := documentedACL(t)
	g.do(primary, acl)
	worksAt(t, "redis://lab:"+password+"@"+primary.Addr()+"/2")
	worksAt(t, sentinel.URL()+"/2?master_name=cachelab&username=lab&password="+password)

	g.do(primary, "CONFIG SET requirepass "+password)
	refusedAt(t, g.URL(), primary.Addr(), "&password=")
	refusedAt(t, g.URL()+"&password=not-"+password, primary.Addr(), "refused the login")
	refusedAt(t, "redis://lab:"+password+"@"+sentinel.Addr()+"?master_name=cachelab", "a Sentinel's own goes before the @")
	worksAt(t, "redis://:"+password+"@"+sentinel.Addr()+"?master_name=cachelab")

	sentinel.Kill()
	refusedAt(t, g.URL(), sentinel.Addr(), "cannot connect")
	worksAt(t, g.URL()+"&password="+password+"&addr="+g.Sentinels[1].Addr())
}

func TestURLsOfACluster(t *testing.T) {
	g := startServers(t, localredis.Plan{Shards: 3, Replicas: 1})
	first := g.Primaries[0]
	worksAt(t, g.Primaries[2].URL()+"/0")
	worksAt(t, g.Replicas[1].URL())
	refusedAt(t, first.URL()+"/2", "only database 0", "drop the 2")
	refusedAt(t, first.URL()+"?master_name=cachelab", "not a Sentinel")

	single, cluster := documentedACL(t)
	user := "redis://lab:" + password + "@" + first.Addr()
	for _, n := range g.Nodes() {
		g.do(n, single)
	}
	refusedAt(t, user, "+cluster|slots")
	for _, n := range g.Nodes() {
		g.do(n, cluster)
	}
	worksAt(t, user)

	g.Replicas[0].Kill()
	worksAt(t, g.Replicas[0].URL()+"?addr="+first.Addr())
	g.Primaries[1].Kill()
	refusedAt(t, first.URL(), g.Primaries[1].Addr(), "cannot connect")
}

func TestANodeThatHasJoinedNoCluster(t *testing.T) {
	g := startServers(t, localredis.Plan{Settings: []string{"cluster-enabled yes"}})
	refusedAt(t, g.URL(), "some slots have no working primary")
}

// listenWithTLS gives a server a second port.
func (g *group) listenWithTLS(n *node) (addr string) {
	web := httptest.NewTLSServer(nil) // for its certificate, and its port
	web.Close()
	key, err := x509.MarshalPKCS8PrivateKey(web.TLS.Certificates[0].PrivateKey)
	if err != nil {
		g.t.Fatal(err)
	}
	file := filepath.Join(g.t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(file, both, 0o600); err != nil {
		g.t.Fatal(err)
	}
	if g.do(n, "CONFIG GET tls-port") == "[]" {
		g.t.Skip("this server was built without TLS")
	}
	addr = web.Listener.Addr().String()
	_, port, _ := net.SplitHostPort(addr)
	if _, err := n.Do("CONFIG", "SET", "tls-cert-file", file, "tls-key-file", file, "tls-ca-cert-file", file, "tls-port", port); err != nil {
		g.t.Fatal(err)
	}
	return addr
}

// A server with no TLS waits for the rest of what it takes for a command, until its timeout.
func TestTLSToAServerThatHasNone(t *testing.T) {
	g := startServers(t, localredis.Plan{})
	n := g.Primaries[0]
	g.do(n, "CONFIG SET timeout 1")
	refusedAt(t, "rediss://"+n.Addr(), "write redis://")
}

func TestTLS(t *testing.T) {
	g := startServers(t, localredis.Plan{})
	n := g.Primaries[0]
	addr := g.listenWithTLS(n)
	url := "rediss://" + addr + "?skip_verify=true"
	refusedAt(t, "redis://"+addr, "write rediss://")
	refusedAt(t, url, "tls-auth-clients no")
	g.do(n, "CONFIG SET tls-auth-clients no")

	// This is what the server's timeout setting does to a connection that has been idle.
	closed := 0
	closeAll := func(trace.Second) {
		if g.do(n, "CLIENT KILL TYPE normal") != "0" {
			closed++
		}
	}
	s := parse(t, `script: [{read: 1..10, rate: 10, for: 3s}]`)
	got, want := run(t, s, sim.Options{Redis: addressOf(t, url), OnSecond: closeAll}), run(t, s, sim.Options{})
	if left := g.do(n, "DBSIZE"); got.Results != want.Results || closed == 0 || left != "0" {
		t.Errorf("closed %d times, it left %s keys and gave %+v", closed, left, got.Results)
	}
}
