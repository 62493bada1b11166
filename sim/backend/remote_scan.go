package backend

import (
	"context"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// scan answers with the page that the embedded server would give. A real SCAN's pages
// hang on each node's hash seed and on other programs' keys, so no two runs would agree.
func (r *remote) scan(cmd *redis.ScanCmd) {
	var words []string
	for _, arg := range cmd.Args()[1:] {
		words = append(words, fmt.Sprint(arg))
	}
	cursor, glob, count, _ := parseScan(words) // go-redis wrote them
	cmd.SetVal(r.pages.page(cursor, glob, count))
}

// remoteKeys is a run's keys on all nodes. A real failure stays in the remote's err.
type remoteKeys struct{ run *remote }

func (k remoteKeys) keys() []string { return k.run.matching(k.run.prefix + "*") }

func (k remoteKeys) place(key string) slot {
	embedded := slotOf(Prefix + strings.TrimPrefix(key, k.run.prefix))
	return slot{embedded.position, key}
}

func (k remoteKeys) remaining(keys []string) (left []string) {
	const gone = -2
	ctx := context.Background()
	var asks []redis.Cmder
	for _, key := range keys {
		asks = append(asks, redis.NewIntCmd(ctx, "pttl", key))
	}
	k.run.fail(k.run.link.send(ctx, asks))
	for i, key := range keys {
		if asks[i].(*redis.IntCmd).Val() != gone {
			left = append(left, key)
		}
	}
	return left
}
