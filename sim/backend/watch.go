package backend

import (
	"context"
	"errors"
	"net"
	"sync"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/lang"
)

// go-redis's clients for Cluster and Sentinel carry on past a node's death, by sending
// again or to its successor. A run must stop instead: the successor may have lost writes.
func (r *remote) watch() {
	switch r.deployment.mode {
	case cluster:
		r.link.cluster.OnNewNode(func(node *redis.Client) {
			node.AddHook(nodeWatch{run: r, addr: node.Options().Addr})
		})
	case sentinel:
		r.link.single.AddHook(&primaryWatch{})
	}
}

// passive is the hooks that a watch has no use for.
type passive struct{}

func (passive) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (passive) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }
func (passive) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

// nodeWatch ends the run at the first failure on one node of a Cluster, and names that node.
type nodeWatch struct {
	passive
	run  *remote
	addr string
}

func (w nodeWatch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if err := w.run.err(); err != nil {
			return err
		}
		err := next(ctx, cmds)
		for _, cmd := range cmds {
			if isFailure(cmd.Err()) {
				w.run.fail(nodeError{w.addr, cmd.Err()})
				break
			}
		}
		return err
	}
}

// isFailure is false of a miss, and of what a Cluster says while a slot moves.
func isFailure(err error) bool {
	if err == nil || errors.Is(err, redis.Nil) {
		return false
	}
	_, moved := redis.IsMovedError(err)
	_, ask := redis.IsAskError(err)
	return !moved && !ask && !redis.IsTryAgainError(err)
}

// primaryWatch refuses a connection to any primary but the first.
type primaryWatch struct {
	passive
	once  sync.Once
	first string
}

func (w *primaryWatch) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := next(ctx, network, addr)
		if err != nil {
			return nil, err
		}
		reached := conn.RemoteAddr().String()
		w.once.Do(func() { w.first = reached })
		if reached != w.first {
			conn.Close()
			return nil, lang.Errorf("Sentinel has put %s in its place, which may lack some of the run's writes; run it again", reached)
		}
		return conn, nil
	}
}
