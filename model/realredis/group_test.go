package realredis_test

import (
	"context"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/model/localredis"
	"cachelab/sim/cache"
)

// More tests run at once than there are cores, since they wait on elections.
func TestMain(m *testing.M) {
	flag.Set("test.parallel", "6")
	m.Run()
}

var (
	threeShards  = localredis.Plan{Shards: 3}
	withAReplica = localredis.Plan{Replicas: 1}
)

// group is servers that one test starts, and may do as it likes with.
type group struct {
	*localredis.Group
	t *testing.T
}

type node = localredis.Node

// startServers makes the test parallel, since most of its time goes in waiting. No failover
// begins until it calls failOver, however slow the machine.
func startServers(t *testing.T, plan localredis.Plan) *group {
	t.Helper()
	plan.Program = os.Getenv("REDIS_SERVER")
	if _, err := localredis.Find(""); err != nil && plan.Program == "" {
		t.Skip("no redis-server on the PATH, and no REDIS_SERVER")
	}
	if testing.Short() {
		t.Skip("starts servers")
	}
	t.Parallel()
	plan.DownAfter = 10 * time.Minute
	started, err := localredis.Start(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(started.Stop)
	return &group{started, t}
}

func (g *group) clustered() bool { return len(g.Primaries) > 1 }

// client is go-redis's own for the kind of group, as a service would make it.
func (g *group) client() redis.UniversalClient {
	options := &redis.UniversalOptions{Addrs: []string{g.Primaries[0].Addr()}, IsClusterMode: g.clustered(), ReadTimeout: time.Minute}
	if len(g.Sentinels) > 0 {
		options.Addrs = []string{g.Sentinels[0].Addr()}
		options.MasterName = localredis.MasterName
	}
	client := redis.NewUniversalClient(options)
	g.t.Cleanup(func() { client.Close() })
	return client
}

func (g *group) server() *server {
	return &server{UniversalClient: g.client(), address: addressOf(g.t, g.URL()), mixes: 12}
}

// do sends a command that must succeed. Its words are divided at spaces.
func (g *group) do(n *node, command string) string {
	g.t.Helper()
	reply, err := n.Do(strings.Fields(command)...)
	if err != nil {
		g.t.Fatal(err)
	}
	return reply
}

// refusal is the error of a command that must fail.
func (g *group) refusal(n *node, command string) string {
	g.t.Helper()
	reply, err := n.Do(strings.Fields(command)...)
	if err == nil {
		g.t.Fatalf("%s was answered with %q", command, reply)
	}
	_, refusal, _ := strings.Cut(err.Error(), ": ")
	return refusal
}

func (g *group) await(n *node, command, text string) {
	g.t.Helper()
	if err := n.AwaitReply(g.t.Context(), text, strings.Fields(command)...); err != nil {
		g.t.Fatal(err)
	}
}

// primaryOf is the node that began with a key's slot.
func (g *group) primaryOf(key string) *node {
	slot := cache.Slot(key)
	return g.Primaries[max(0, slices.IndexFunc(g.Primaries, func(n *node) bool { return n.FirstSlot <= slot && slot <= n.LastSlot }))]
}

// cutReplication lets the first replica catch up, and then keeps every later write from it:
// it drops its link, and its password for the next is wrong.
func (g *group) cutReplication() {
	g.t.Helper()
	primary, replica := g.Primaries[0], g.Replicas[0]
	const marker = "{b}:caught-up" // in the first shard
	g.do(primary, "SET "+marker+" 1")
	g.await(replica, "KEYS *", marker)
	g.do(replica, "CONFIG SET masteruser nobody")
	g.do(replica, "CONFIG SET masterauth wrong")
	g.do(replica, "CLIENT KILL TYPE master")
	g.await(primary, "INFO replication", "connected_slaves:0")
}

// failOver kills the first primary, and returns once the others have elected its replica, and all know it.
func (g *group) failOver() {
	g.t.Helper()
	replica := g.Replicas[0]
	g.Primaries[0].Kill()
	for _, sentinel := range g.Sentinels {
		g.do(sentinel, "SENTINEL SET "+localredis.MasterName+" down-after-milliseconds 1000 failover-timeout 2000")
	}
	for _, sentinel := range g.Sentinels {
		g.await(sentinel, "INFO sentinel", "status=ok,address="+replica.Addr())
	}
	if !g.clustered() {
		return
	}
	survivors := g.Nodes()[1:]
	for _, n := range survivors {
		g.do(n, "CONFIG SET cluster-replica-validity-factor 0") // however long its link has been cut
		g.do(n, "CONFIG SET cluster-node-timeout 1000")
	}
	for _, n := range survivors {
		g.await(n, "CLUSTER SLOTS", "[0 5460 [127.0.0.1 "+strconv.Itoa(replica.Port))
		g.await(n, "CLUSTER INFO", "cluster_state:ok")
		g.do(n, "CONFIG SET cluster-node-timeout 600000")
	}
}

// restart is a crash, and a start from the same disk.
func (g *group) restart(n *node) {
	g.t.Helper()
	n.Kill()
	if err := n.Start(g.t.Context()); err != nil {
		g.t.Fatal(err)
	}
}

// migration moves one slot by hand, in the steps that redis-cli --cluster reshard takes.
type migration struct {
	*group
	slot     string
	from, to *node
}

func (g *group) beginMoving(key string) migration {
	g.t.Helper()
	m := migration{group: g, slot: strconv.Itoa(cache.Slot(key)), from: g.primaryOf(key)}
	m.to = g.Primaries[(slices.Index(g.Primaries, m.from)+1)%len(g.Primaries)]
	g.do(m.to, "CLUSTER SETSLOT "+m.slot+" IMPORTING "+g.do(m.from, "CLUSTER MYID"))
	g.do(m.from, "CLUSTER SETSLOT "+m.slot+" MIGRATING "+g.do(m.to, "CLUSTER MYID"))
	return m
}

func (m migration) move(key string) {
	m.t.Helper()
	m.do(m.from, "MIGRATE 127.0.0.1 "+strconv.Itoa(m.to.Port)+" "+key+" 0 60000")
}

func (m migration) finish() {
	m.t.Helper()
	for _, key := range strings.Fields(strings.Trim(m.do(m.from, "CLUSTER GETKEYSINSLOT "+m.slot+" 1000"), "[]")) {
		m.move(key)
	}
	owner := m.do(m.to, "CLUSTER MYID")
	for _, n := range append([]*node{m.to}, m.Primaries...) {
		m.do(n, "CLUSTER SETSLOT "+m.slot+" NODE "+owner)
	}
}

// refresh has a client of a Cluster read the slots again, as it would after a few failed calls.
func (g *group) refresh(client redis.UniversalClient) {
	if cluster, ok := client.(*redis.ClusterClient); ok {
		if err := cluster.ForEachMaster(g.t.Context(), func(context.Context, *redis.Client) error { return nil }); err != nil {
			g.t.Fatal(err)
		}
	}
}
