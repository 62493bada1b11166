// Package localredis starts real Redis servers on loopback, as a Cluster or under Sentinel, and stops them.
package localredis

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"cachelab/sim/lang"
)

// MasterName is what the Sentinels call their primary.
const MasterName = "cachelab"

// Plan is what to start. With several shards it is a Cluster; its zero value is one server.
type Plan struct {
	// Program is redis-server or its like. If it is empty, the PATH's is used.
	Program string
	// Port is the first server's, and the rest follow it. If it is 0, free ones are found.
	Port int

	Shards    int
	Replicas  int // of each primary
	Sentinels int

	// DownAfter is how long a primary must be silent before a failover begins.
	DownAfter time.Duration
	// Settings are more lines of redis.conf, for all but the Sentinels.
	Settings []string
}

func (p Plan) clustered() bool { return p.Shards > 1 }
func (p Plan) primaries() int  { return max(1, p.Shards) }
func (p Plan) size() int       { return p.primaries()*(1+p.Replicas) + p.Sentinels }

// Group is running servers, by the parts that they began with.
type Group struct {
	Primaries []*Node
	Replicas  []*Node
	Sentinels []*Node

	plan   Plan
	folder string
}

// Start returns once the servers know of each other and can take writes. Stop must follow.
func Start(ctx context.Context, plan Plan) (g *Group, err error) {
	if plan.Program, err = Find(plan.Program); err != nil {
		return nil, err
	}
	if plan.Port != 0 {
		return start(ctx, plan)
	}
	for range 20 {
		plan.Port = 10_000 + rand.IntN(9_000) // below those that the system hands out, with the bus's too
		if g, err = start(ctx, plan); !errors.Is(err, errPortTaken) {
			break
		}
	}
	return g, err
}

// Find returns the full path of a program or, given none, of the PATH's Redis or Valkey.
func Find(program string) (string, error) {
	if program != "" {
		path, err := exec.LookPath(program)
		if err != nil {
			return "", lang.Errorf("there is no program %q to run; give the path of redis-server or valkey-server", program)
		}
		return filepath.Abs(path)
	}
	for _, name := range []string{"redis-server", "valkey-server"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", lang.Errorf("redis-server is not on the PATH; install it (apt install redis-server, or brew install redis), or name it with --server")
}

func start(ctx context.Context, plan Plan) (*Group, error) {
	if err := checkPorts(plan); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "cachelab-redis-")
	if err != nil {
		return nil, err
	}
	g := &Group{plan: plan, folder: folder}
	if err := g.assemble(ctx); err != nil {
		g.Stop()
		return nil, err
	}
	return g, nil
}

func (g *Group) assemble(ctx context.Context) error {
	for range g.plan.primaries() {
		g.Primaries = append(g.Primaries, g.newNode(g.serverSettings()))
	}
	for i := range g.plan.primaries() * g.plan.Replicas {
		replica := g.newNode(g.serverSettings())
		replica.Follows = g.Primaries[i%len(g.Primaries)]
		g.Replicas = append(g.Replicas, replica)
	}
	for _, node := range g.Nodes() {
		if err := node.Start(ctx); err != nil {
			return err
		}
	}
	if g.plan.clustered() {
		return g.formCluster(ctx)
	}
	if err := g.replicate(ctx); err != nil {
		return err
	}
	return g.startSentinels(ctx)
}

func (g *Group) serverSettings() []string {
	settings := []string{`save ""`, "repl-diskless-sync-delay 0"}
	if g.plan.clustered() {
		settings = append(settings, g.clusterSettings()...)
	}
	return append(settings, g.plan.Settings...)
}

// Nodes is all of them, in the order of their ports.
func (g *Group) Nodes() []*Node { return slices.Concat(g.Primaries, g.Replicas, g.Sentinels) }

// URL is what --redis takes.
func (g *Group) URL() string {
	if len(g.Sentinels) > 0 {
		return g.Sentinels[0].URL() + "?master_name=" + MasterName
	}
	return g.Primaries[0].URL()
}

// Program is the path of what the nodes run.
func (g *Group) Program() string { return g.plan.Program }

// Stop ends every server, and removes their files.
func (g *Group) Stop() {
	for _, node := range g.Nodes() {
		node.Kill()
	}
	os.RemoveAll(g.folder)
}
