package realredis_test

import (
	"sync"
	"testing"

	"cachelab/model/load"
	"cachelab/model/localredis"
	"cachelab/sim"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

const steadyReads = `{db: {rows: 60}, cache: {lease: on}, script: [{warm: 1..60}, {read: 1..60, rate: 50, for: 5s}, {write: 1..60, rate: 5, for: 5s}]}`

// eachSecond does one thing as each of a run's first seconds ends, which is between two commands.
func eachSecond(acts ...func()) func(trace.Second) {
	return func(trace.Second) {
		if len(acts) > 0 {
			acts[0]()
			acts = acts[1:]
		}
	}
}

func TestTheDeathOfAClustersNodeIsOneLineAndTheRestAreCleanedUp(t *testing.T) {
	for name, play := range map[string]func(t *testing.T, url string, midway func()) error{
		"run": func(t *testing.T, url string, midway func()) error {
			_, err := sim.Run(t.Context(), parse(t, steadyReads), sim.Options{Redis: addressOf(t, url), OnSecond: eachSecond(midway)})
			return err
		},
		"load": func(t *testing.T, url string, midway func()) error {
			s := parse(t, `{cache: {l1: {ttl: 1ms}, broadcast: on}, script: [{warm: 1..60}, {read: 1..60, rate: 100, for: 1m}]}`)
			begun := func(share float64) {
				if share > 0 {
					midway()
				}
			}
			_, err := load.Run(t.Context(), s, load.Options{Redis: addressOf(t, url), Measuring: begun})
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := startServers(t, threeShards)
			named := g.Primaries[0] // the one in the URL, which can then say nothing of the others
			err := play(t, named.URL(), sync.OnceFunc(func() {
				for _, n := range g.Primaries {
					if size, err := n.Do("DBSIZE"); size == "0" || err != nil {
						t.Errorf("the node at %s has none of the run's keys (%v)", n.Addr(), err)
					}
				}
				named.Kill()
			}))
			isOneLine(t, err, "the Cluster's node at "+named.Addr(), "expire within 24 hours")
			for _, n := range g.Primaries[1:] {
				if left := g.do(n, "KEYS *"); left != "[]" {
					t.Errorf("the node at %s is left with %s", n.Addr(), left)
				}
			}
		})
	}
}

func TestAClustersNodeThatHangsIsOneLine(t *testing.T) {
	g := startServers(t, threeShards)
	hung := g.Primaries[1]
	hang := func() { g.do(hung, "CLIENT PAUSE 600000") }
	_, err := sim.Run(t.Context(), parse(t, steadyReads), sim.Options{Redis: addressOf(t, g.URL()+"?read_timeout=2s"), OnSecond: eachSecond(hang)})
	isOneLine(t, err, "the Cluster's node at "+hung.Addr(), "did not answer in time", "expire within 24 hours")
	if left := g.count("*", []*node{g.Primaries[0], g.Primaries[2]}); left > 0 {
		t.Errorf("%d keys are left on the others", left)
	}
}

func TestTheDeathOfSentinelsPrimaryIsOneLine(t *testing.T) {
	g := startServers(t, localredis.Plan{Sentinels: 1})
	_, err := sim.Run(t.Context(), parse(t, steadyReads), sim.Options{Redis: addressOf(t, g.URL()), OnSecond: eachSecond(g.Primaries[0].Kill)})
	isOneLine(t, err, `the primary of "cachelab", at `+g.Primaries[0].Addr(), "expire within 24 hours")
}

// go-redis would go on to the new primary without a word.
func TestAFailoverBetweenTwoCommandsStopsTheRunAndItsKeysGo(t *testing.T) {
	g := startServers(t, localredis.Plan{Replicas: 1, Sentinels: 1})
	replica := g.Replicas[0]
	_, err := sim.Run(t.Context(), parse(t, steadyReads), sim.Options{Redis: addressOf(t, g.URL()), OnSecond: eachSecond(func() {
		g.await(replica, "KEYS *", "row:")
		g.failOver()
	})})
	isOneLine(t, err, "Sentinel has put "+replica.Addr()+" in its place")
	if left := g.do(replica, "KEYS *"); left != "[]" {
		t.Errorf("the new primary is left with %s", left)
	}
}

func TestARunFollowsASlotThatMoves(t *testing.T) {
	g := startServers(t, threeShards)
	server := g.server()
	server.expectNoTrace(t)
	var m migration
	begin := func() {
		key := server.runKeys()[0]
		m = g.beginMoving(key)
		m.move(key)
	}
	s := parse(t, `script: [{warm: 1..9}, {read: 1..9, rate: 30, for: 4s}, {write: 1..9, rate: 10, for: 4s}]`)
	got := run(t, s, sim.Options{Redis: server.address, OnSecond: eachSecond(begin, func() { m.finish() })})
	if want := run(t, s, sim.Options{}); got.Results != want.Results {
		t.Errorf("real     %+v\nembedded %+v", got.Results, want.Results)
	}
	g.await(m.from, "INFO errorstats", "errorstat_ASK")
}

// The dead primary is still on the Cluster's lists.
func TestAClusterThatHasFailedOverIsWhole(t *testing.T) {
	g := startServers(t, localredis.Plan{Shards: 3, Replicas: 1})
	client := g.client()
	g.fill(client, numbered("list:", 30))
	g.cutReplication()
	g.failOver()
	worksAt(t, g.Primaries[1].URL())
	err := cache.New(client, cache.Config{}).DeleteByPattern(t.Context(), "list:*")
	if left := g.count("list:*", []*node{g.Replicas[0], g.Primaries[1], g.Primaries[2]}); err != nil || left > 0 {
		t.Errorf("a pattern delete left %d keys, and returned %v", left, err)
	}
}
