package cache

import (
	"context"
	"time"
)

// lock sets the owner and the TTL in one command. With SETNX and then EXPIRE,
// a crash in between would leave a lock that never frees.
func (r *redisTier) lock(ctx context.Context, name, owner string, ttl time.Duration) (bool, error) {
	r.sending(ctx, "SET", name)
	// SET name owner NX PX ttl
	set := r.client.SetNX(ctx,
		r.name(name), owner, ttl)
	step := either(set.Val(), LockAcquire, LockBusy)
	return set.Val(), r.replied(ctx, Event{Step: step, Key: name, Value: owner, TTL: ttl}, set.Err())
}

func (r *redisTier) unlockAnyones(ctx context.Context, name string) error {
	r.sending(ctx, "DEL", name)
	// Whose lock is it by now?
	del := r.client.Del(ctx, r.name(name))
	return r.replied(ctx, Event{Step: LockRelease, Key: name}, del.Err())
}

// unlock checks and deletes in one script. As two commands, the lock could
// change hands between them.
func (r *redisTier) unlock(ctx context.Context, name, owner string) error {
	const script = `
	if redis.call('GET', KEYS[1])
		~= ARGV[1] then return 0 end
	return redis.call('DEL', KEYS[1])`
	call := on(name).with(owner)
	n, err := r.eval(ctx, script, call)
	return r.replied(ctx, Event{Step: either(n > 0, LockRelease, LockLost), Key: name}, err)
}

func (r *redisTier) renew(ctx context.Context, name, owner string, ttl time.Duration) (bool, error) {
	const script = `
	if redis.call('GET', KEYS[1])
		~= ARGV[1] then return 0 end
	return redis.call('PEXPIRE',
		KEYS[1], ARGV[2])`
	call := on(name).with(owner, milliseconds(ttl))
	n, err := r.eval(ctx, script, call)
	return n > 0, r.replied(ctx, Event{Step: either(n > 0, LockRenew, LockLost), Key: name, Value: owner, TTL: ttl}, err)
}
