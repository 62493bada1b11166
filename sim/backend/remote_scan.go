package backend

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
)

// shardScan is a SCAN of one modelled shard, whose keys a real server has among all the others'.
type shardScan struct {
	*redis.ScanCmd
	shard int
	holds func(key string) bool
}

// remotePages answers each SCAN with the page that an embedded server would give. A real
// one's pages hang on each node's hash seed and on other programs' keys, so no two runs would agree.
type remotePages struct {
	mu      sync.Mutex
	byShard map[int]*scanner
}

func (r *remote) scan(cmd redis.Cmder) {
	scan, partial := cmd.(shardScan)
	if !partial {
		scan = shardScan{ScanCmd: cmd.(*redis.ScanCmd), holds: func(string) bool { return true }}
	}
	var words []string
	for _, arg := range scan.Args()[1:] {
		words = append(words, fmt.Sprint(arg))
	}
	cursor, glob, count, _ := parseScan(words) // go-redis wrote them
	pages := r.pages.of(scan.shard, remoteKeys{run: r, holds: scan.holds})
	scan.SetVal(pages.page(cursor, glob, count))
}

func (p *remotePages) of(shard int, space remoteKeys) *scanner {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byShard[shard] == nil {
		p.byShard[shard] = &scanner{space: space, prefix: space.run.prefix}
	}
	return p.byShard[shard]
}

func (p *remotePages) noteSet(key string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, pages := range p.byShard {
		if pages.space.(remoteKeys).holds(key) {
			pages.noteSet(key)
		}
	}
}

// remoteKeys is a shard's keys, on all real nodes. A real failure stays in the remote's err.
type remoteKeys struct {
	run   *remote
	holds func(key string) bool
}

func (k remoteKeys) keys() []string {
	return slices.DeleteFunc(k.run.matching(k.run.prefix+"*"), func(key string) bool { return !k.holds(key) })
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
