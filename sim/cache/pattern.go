package cache

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
)

// scanBatch is how many keys one SCAN looks at, matching or not.
const scanBatch = 100

var quoteGlob = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

func (r *redisTier) removeMatching(ctx context.Context, glob string) error {
	var leaseErr error
	if r.leases { // first, or a fill could land between the two walks
		leaseErr = r.deleteMatching(ctx, LeasePrefix+glob)
	}
	return errors.Join(leaseErr, r.deleteMatching(ctx, glob))
}

// deleteMatching walks every primary of a Cluster, even if one of them is down.
func (r *redisTier) deleteMatching(ctx context.Context, glob string) error {
	nodes, err := r.client.primaries(ctx)
	if err != nil {
		return r.replied(ctx, Event{Key: glob}, err)
	}
	for _, node := range nodes {
		failed := r.deleteOn(ctx, node, glob)
		err = cmp.Or(err, failed)
	}
	return err
}

func (r *redisTier) deleteOn(ctx context.Context, node primary, glob string) error {
	if r.useKeys {
		return r.deleteByKeys(ctx, node, glob)
	}
	return r.deleteByScan(ctx, node, glob)
}

// deleteByScan walks the whole keyspace a page at a time, so that other clients
// get a turn in between. An empty page is not the end; only a cursor of 0 is.
func (r *redisTier) deleteByScan(ctx context.Context, node primary, glob string) error {
	var cursor uint64
	for {
		keys, next, err :=
			r.scan(ctx, node, cursor, glob)
		if err == nil {
			err = r.delete(ctx, glob, keys)
		}
		if err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}

func (r *redisTier) scan(ctx context.Context, node primary, cursor uint64, glob string) (keys []string, next uint64, err error) {
	match := r.matchOf(glob)
	r.sending(ctx, "SCAN", glob)
	keys, next, err = node.scan(ctx, cursor, match)
	page := Event{Step: RedisScan, Key: glob, Value: strconv.FormatUint(next, 10), Count: len(keys)}
	return keys, next, r.replied(ctx, page, err)
}

// deleteByKeys does the same walk in one command, during which Redis serves nobody else.
func (r *redisTier) deleteByKeys(ctx context.Context, node primary, glob string) error {
	r.sending(ctx, "KEYS", glob)
	match := r.matchOf(glob)
	all := node.Keys(ctx, match)
	if err := r.replied(ctx, Event{Step: RedisKeys, Key: glob, Count: len(all.Val())}, all.Err()); err != nil {
		return err
	}
	return r.delete(ctx, glob, all.Val())
}
