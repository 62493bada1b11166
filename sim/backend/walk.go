package backend

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
)

// walk does a SCAN or a KEYS as a Cluster's client must: on each shard in turn, since each knows only its own keys.
func (r *Redis) walk(cmd redis.Cmder, send func(*call) error) error {
	if len(r.shards) == 1 {
		return send(&call{cmds: []redis.Cmder{cmd}})
	}
	if cmd.Name() == "scan" {
		return r.scanShard(cmd, send)
	}
	var all []string
	for _, sh := range r.shards {
		one := redis.NewStringSliceCmd(context.Background(), cmd.Args()...)
		if err := send(&call{cmds: []redis.Cmder{one}, shard: sh}); err != nil {
			return err
		}
		all = append(all, r.onlyOn(sh, one.Val())...)
	}
	slices.Sort(all)
	cmd.(*redis.StringSliceCmd).SetVal(all)
	return nil
}

// scanShard has the shard in the cursor's remainder, and the shard's own cursor in its quotient.
func (r *Redis) scanShard(scan redis.Cmder, send func(*call) error) error {
	shards, args := uint64(len(r.shards)), slices.Clone(scan.Args())
	cursor := args[1].(uint64)
	index := cursor % shards
	args[1] = cursor / shards
	one := redis.NewScanCmd(context.Background(), nil, args...)
	sh := r.shards[index]
	part := shardScan{ScanCmd: one, shard: sh.number, holds: func(key string) bool { return !r.hasLeft(sh, key) }}
	if err := send(&call{cmds: []redis.Cmder{part}, shard: sh}); err != nil {
		return err
	}
	keys, next := one.Val()
	if next == 0 {
		next = (index + 1) % shards
	} else {
		next = next*shards + index
	}
	scan.(*redis.ScanCmd).SetVal(r.onlyOn(r.shards[index], keys), next)
	return nil
}

// callAsClusterClient does for the cache what it does itself on a real Cluster: it divides the DEL of a page of keys by slot.
func (r *Redis) callAsClusterClient(ctx context.Context, cmds ...redis.Cmder) error {
	del, counts := cmds[0].(*redis.IntCmd)
	if !counts || del.Name() != "del" && del.Name() != "unlink" {
		return r.Call(ctx, cmds...)
	}
	named := int64(len(del.Args()) - 1)
	r.deleting.Add(named)
	defer r.deleting.Add(-named)
	if len(r.shards) == 1 {
		return r.Call(ctx, cmds...)
	}
	keys := keysOf(del)
	if !slices.ContainsFunc(keys, func(key string) bool { return r.slotOfKey(key) != r.slotOfKey(keys[0]) }) || !r.tagsKeys() {
		return r.Call(ctx, cmds...)
	}
	for _, sh := range r.shards {
		c := &call{shard: sh}
		for _, key := range r.onlyOn(sh, slices.Clone(keys)) {
			c.cmds = append(c.cmds, redis.NewIntCmd(ctx, del.Name(), key))
		}
		if len(c.cmds) == 0 {
			continue
		}
		r.env.Step(nameOf(del))
		if err := r.make(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// onlyOn drops the keys of other shards, which a real server has too.
func (r *Redis) onlyOn(sh *shard, keys []string) []string {
	r.lock()
	defer r.unlock()
	return slices.DeleteFunc(keys, func(key string) bool { return r.holderOf(key) != sh })
}
