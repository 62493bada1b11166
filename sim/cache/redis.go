package cache

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// redisTier is the level that all app servers share.
type redisTier struct {
	client   client
	rt       Runtime
	prefix   string
	channel  string
	unlink   bool
	useKeys  bool
	leases   bool
	hashTags bool
	reserved reserved
}

func newRedisTier(client client, config Config, rt Runtime) *redisTier {
	r := &redisTier{
		client:  client,
		rt:      rt,
		prefix:  config.Prefix,
		channel: config.Channel,
		unlink:  config.Unlink,
		useKeys: config.UseKeys,
		leases:  config.Lease,

		hashTags: config.HashTags,
	}
	if r.leases {
		r.reserved.add(LeasePrefix)
	}
	return r
}

// names is what Redis calls some keys.
func (r *redisTier) names(keys ...string) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = r.name(key)
	}
	return names
}

func (r *redisTier) get(ctx context.Context, key string) (hit, error) {
	r.sending(ctx, "GET", key)
	v, err := r.client.Get(ctx, r.prefix+key).Result()
	err = unlessMiss(err)
	return untimed(v), r.replied(ctx, lookupEvent(key, v), err)
}

// getTimed asks for the TTL as well: a second command, in the same round trip.
func (r *redisTier) getTimed(ctx context.Context, key string) (hit, error) {
	h := hit{asked: r.rt.Now()}
	r.sending(ctx, "GET", key)
	r.sending(ctx, "PTTL", key)
	pipe := r.client.pipeline()
	get := pipe.Get(ctx, r.prefix+key)
	pttl := pipe.PTTL(ctx, r.prefix+key)
	_, err := pipe.Exec(ctx)
	if err == nil {
		h.value = get.Val()
		h.left = lifeLeft(pttl.Val())
	}
	err = unlessMiss(err)
	return h, r.replied(ctx, lookupEvent(key, h.value), err)
}

// unlessMiss drops the error that stands for a miss. That is a healthy reply, and must not trip the breaker.
func unlessMiss(err error) error {
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return err
}

func lookupEvent(key, value string) Event {
	return Event{Step: found(value, RedisHit, RedisNull, RedisMiss), Key: key, Value: value}
}

func (r *redisTier) set(ctx context.Context, key, value string, ttl time.Duration) error {
	if r.refuses(ctx, key) {
		return nil
	}
	r.sending(ctx, "SET", key)
	err := r.client.Set(ctx, r.prefix+key, value, ttl).Err()
	return r.replied(ctx, Event{Step: RedisSet, Key: key, Value: value, TTL: ttl}, err)
}

// overwrite is set for a row that has changed. Loads of the old one lose their lease.
func (r *redisTier) overwrite(ctx context.Context, t target, value string) error {
	if r.leases {
		err := r.remove(ctx, t)
		if err != nil {
			return err
		}
	}
	if t.version == 0 {
		return r.set(ctx, t.key, value, t.ttl)
	}
	_, err := r.setIf(ctx, t.key, value, t.ttl, []condition{noNewerRow(t.version)})
	return err
}

func (r *redisTier) remove(ctx context.Context, t target) error {
	if t.pattern {
		return r.removeMatching(ctx, t.key)
	}
	if r.refuses(ctx, t.key) {
		return nil
	}
	if t.version > 0 {
		return r.deleteBelow(ctx, t)
	}
	if r.leases {
		return r.delete(ctx, t.key, r.names(LeasePrefix+t.key, t.key))
	}
	return r.delete(ctx, t.key, r.names(t.key))
}

// delete takes keys with their prefix, and reports under name.
func (r *redisTier) delete(ctx context.Context, name string, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	command, del := "DEL", r.client.Del
	if r.unlink {
		command = "UNLINK"
		del = r.client.Unlink
	}
	r.sending(ctx, command, name)
	if err := del(ctx, keys...).Err(); err != nil {
		return r.replied(ctx, Event{Key: name}, err)
	}
	for _, key := range keys {
		r.rt.Observe(ctx, r.deleteEvent(key[len(r.prefix):]))
	}
	return nil
}

func (r *redisTier) deleteEvent(key string) Event {
	isLease := r.leases && strings.HasPrefix(key, LeasePrefix)
	if r.hashTags {
		key = Untagged(r.prefix, key)
	}
	return Event{Step: either(isLease, LeaseVoid, RedisDelete), Key: key}
}

func (r *redisTier) sending(ctx context.Context, command, key string) {
	r.rt.Observe(ctx, Event{Step: RedisCall, Key: key, Value: command})
}

// replied reports a command's outcome, or its error, which it passes on.
func (r *redisTier) replied(ctx context.Context, outcome Event, err error) error {
	if err != nil {
		step := either(r.rt.hasEnded(ctx), RedisAbandon, RedisError)
		outcome = Event{Step: step, Key: outcome.Key, Err: err}
	}
	r.rt.Observe(ctx, outcome)
	return err
}
