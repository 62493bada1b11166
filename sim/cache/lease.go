package cache

import (
	"context"
	"time"
)

// A load that takes longer than this is returned, but not cached.
const leaseTTL = time.Minute

// loadLeased takes a token before the query. A delete destroys it, so a row
// that was read before a write cannot be cached after that write's delete.
func (a *Aside) loadLeased(ctx context.Context, m *miss, next loader) (string, error) {
	c := a.cache
	c.tryRedis(ctx, m.key, func() (err error) {
		m.token, err = c.redis.takeLease(ctx, m.key)
		return err
	})
	return next(ctx, m)
}

func leaseStands(token string) condition {
	return condition{prefix: LeasePrefix, rule: sameToken, ours: token}
}

// takeLease shares a token that is already out. If each miss replaced it,
// a busy key's fills would cancel one another for ever.
func (r *redisTier) takeLease(ctx context.Context, key string) (string, error) {
	name := LeasePrefix + key
	r.sending(ctx, "SET", name)
	r.sending(ctx, "GET", name)
	pipe := r.client.pipeline()
	pipe.SetNX(ctx, r.name(name), r.rt.NewToken(ctx), leaseTTL)
	token := pipe.Get(ctx, r.name(name))
	_, err := pipe.Exec(ctx)
	err = unlessMiss(err) // a delete came between the two
	return token.Val(), r.replied(ctx, Event{Step: LeaseTake, Key: name, Value: token.Val(), TTL: leaseTTL}, err)
}
