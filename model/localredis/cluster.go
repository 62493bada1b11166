package localredis

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
)

func (g *Group) clusterSettings() []string {
	return []string{"cluster-enabled yes", fmt.Sprint("cluster-node-timeout ", g.plan.DownAfter.Milliseconds())}
}

// formCluster does what redis-cli --cluster create does, and divides the slots as it would.
func (g *Group) formCluster(ctx context.Context) error {
	firstOf := func(shard int) int { return int(math.Round(float64(shard*cache.Slots) / float64(g.plan.Shards))) }
	for i, primary := range g.Primaries {
		if err := primary.takeSlots(firstOf(i), firstOf(i+1)-1); err != nil {
			return err
		}
	}
	if err := g.introduce(); err != nil {
		return err
	}
	if err := g.awaitListed(ctx, "master", len(g.Nodes())); err != nil {
		return err
	}
	if err := g.replicate(ctx); err != nil {
		return err
	}
	if err := g.awaitListed(ctx, "slave", len(g.Replicas)); err != nil {
		return err
	}
	for _, node := range g.Nodes() {
		if err := node.AwaitReply(ctx, "cluster_state:ok", "CLUSTER", "INFO"); err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) takeSlots(first, last int) error {
	n.FirstSlot, n.LastSlot = first, last
	words := []string{"CLUSTER", "ADDSLOTS"}
	for slot := first; slot <= last; slot++ {
		words = append(words, strconv.Itoa(slot))
	}
	_, err := n.Do(words...)
	return err
}

// introduce has each pair meet, which is quicker than gossip.
func (g *Group) introduce() error {
	nodes := g.Nodes()
	for i, node := range nodes {
		if _, err := node.Do("CLUSTER", "SET-CONFIG-EPOCH", strconv.Itoa(i+1)); err != nil {
			return err
		}
		for _, earlier := range nodes[:i] {
			if _, err := node.Do("CLUSTER", "MEET", loopback, strconv.Itoa(earlier.Port)); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaitListed waits until every node knows of so many nodes in a role.
func (g *Group) awaitListed(ctx context.Context, role string, count int) error {
	return await(ctx, lang.Textf("the Cluster's nodes to know of each other"), func() (bool, error) {
		for _, node := range g.Nodes() {
			listing, err := node.Do("CLUSTER", "NODES")
			if err != nil || strings.Count(listing, role+" ") != count {
				return false, err
			}
		}
		return true, nil
	})
}
