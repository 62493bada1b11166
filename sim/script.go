package sim

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// carryOut takes a line of the script that is not traffic: a warm-up, a fault or a change.
// A warm-up asks checkRoom now and then whether it may go on.
func (sys *system) carryOut(ctx context.Context, line *scenario.Line, checkRoom func() error) error {
	switch line.Action {
	case scenario.Warm:
		return sys.warm(ctx, line, checkRoom)
	case scenario.Restart:
		return sys.restart(line.Instance - 1)
	case scenario.ChangeSettings:
		return sys.change(ctx, line.Change)
	case scenario.Console:
		return sys.console(line.Command)
	}
	sys.setFault(line)
	return nil
}

func (sys *system) change(ctx context.Context, c *scenario.Change) error {
	err := sys.deploy(ctx, c.System)
	sys.announce(cache.Event{Step: trace.SettingsChange, Value: c.Summary})
	return err
}

// restart empties a server's memory. Requests that are in flight finish on the old one.
func (sys *system) restart(instance int) (err error) {
	before := sys.deployed.Load()
	d := *before
	if instance >= len(d.servers) {
		return nil // a change has taken it away, or has yet to add it
	}
	old := d.servers[instance].Load()
	d.servers = slices.Clone(d.servers)
	if d.servers[instance], err = sys.newServer(&d); err != nil {
		return err
	}
	sys.deployed.Store(&d)
	sys.retire(before, instance)
	sys.announce(cache.Event{Step: trace.ServerRestart, Count: instance, Value: strconv.Itoa(instance + 1)})
	if old.behind != nil {
		for _, key := range old.behind.Abandon() {
			sys.announce(cache.Event{Step: cache.BehindLost, Key: key, Count: instance})
		}
	}
	return nil
}

func (sys *system) console(c backend.Command) (err error) {
	sys.lastReply, err = sys.redis.Console(c)
	sys.announce(cache.Event{Step: trace.ConsoleCommand, Value: c.String()})
	switch c[0] {
	case "SET":
		sys.announce(cache.Event{Step: cache.RedisSet, Key: c[1], Value: c[2], TTL: cmp.Or(c.TTL(), scenario.MaxTime)})
	case "DEL":
		for _, key := range c[1:] {
			sys.announce(cache.Event{Step: cache.RedisDelete, Key: key})
		}
	}
	return err
}

// warm copies rows into Redis, as a batch job would. Absent ids are passed over.
func (sys *system) warm(ctx context.Context, line *scenario.Line, checkRoom func() error) error {
	if own, ok := sys.servers()[0].Load().service.(Warmer); ok {
		own.Warm(sys.ids(ctx, line.First, line.Last))
		return ctx.Err()
	}
	policy := sys.deployed.Load().policy
	var full error
	err := sys.redis.PutAll(func(put func(backend.Entry) bool) {
		for id := range sys.ids(ctx, line.First, line.Last) {
			row, exists := sys.rows.Peek(id)
			if !exists {
				continue
			}
			if id%lookEvery == 0 {
				if full = checkRoom(); full != nil {
					return
				}
			}
			if row == "" && policy.MarkEmpty {
				row = cache.Empty
			}
			key, ttl := backend.Key(id), policy.NextTTL()
			if !put(backend.Entry{Key: sys.redis.Prefix + key, Value: row, TTL: ttl}) {
				return
			}
			sys.announce(cache.Event{Step: trace.RedisWarm, Key: key, Value: row, TTL: ttl})
		}
	})
	return cmp.Or(err, full, ctx.Err())
}
