package localredis

import (
	"context"
	"fmt"
	"strconv"
)

// replicate returns once each replica has its primary's data, and gets its writes as they come.
func (g *Group) replicate(ctx context.Context) error {
	for _, replica := range g.Replicas {
		if err := g.follow(replica); err != nil {
			return err
		}
	}
	for _, replica := range g.Replicas {
		if err := replica.AwaitReply(ctx, "master_link_status:up", "INFO", "replication"); err != nil {
			return err
		}
		online := fmt.Sprintf("port=%d,state=online", replica.Port)
		if err := replica.Follows.AwaitReply(ctx, online, "INFO", "replication"); err != nil {
			return err
		}
	}
	return nil
}

func (g *Group) follow(replica *Node) error {
	if !g.plan.clustered() {
		_, err := replica.Do("REPLICAOF", loopback, strconv.Itoa(replica.Follows.Port))
		return err
	}
	id, err := replica.Follows.Do("CLUSTER", "MYID")
	if err != nil {
		return err
	}
	_, err = replica.Do("CLUSTER", "REPLICATE", id)
	return err
}

// startSentinels returns once each has found the replicas and the other Sentinels, and so could fail over.
func (g *Group) startSentinels(ctx context.Context) error {
	quorum := g.plan.Sentinels/2 + 1
	for range g.plan.Sentinels {
		node := g.newNode([]string{
			fmt.Sprintf("sentinel monitor %s %s %d %d", MasterName, loopback, g.Primaries[0].Port, quorum),
			fmt.Sprintf("sentinel down-after-milliseconds %s %d", MasterName, g.plan.DownAfter.Milliseconds()),
			fmt.Sprintf("sentinel failover-timeout %s %d", MasterName, 2*g.plan.DownAfter.Milliseconds()),
		})
		node.sentinel = true
		g.Sentinels = append(g.Sentinels, node)
		if err := node.Start(ctx); err != nil {
			return err
		}
	}
	found := fmt.Sprintf("slaves=%d,sentinels=%d", len(g.Replicas), len(g.Sentinels))
	for _, node := range g.Sentinels {
		if err := node.AwaitReply(ctx, found, "INFO", "sentinel"); err != nil {
			return err
		}
	}
	return nil
}
