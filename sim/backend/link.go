package backend

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"cachelab/sim/cache"
)

// link is go-redis's own client for a deployment. Exactly one of the two is set.
type link struct {
	single  *redis.Client // a server, or whichever Sentinel says is the primary
	cluster *redis.ClusterClient
}

// clientOptions takes from the URL where to go, how to log in, and the timeouts. Nothing else in it has a say.
func clientOptions(a *Address, connections int) *redis.UniversalOptions {
	given := optionsOf(a)
	given.DialTimeout = cmp.Or(given.DialTimeout, 5*time.Second)
	return &redis.UniversalOptions{
		Dialer:    checkable(redis.NewDialer(given)),
		TLSConfig: given.TLSConfig,

		Username:          given.Username,
		Password:          given.Password,
		AuthEmptyPassword: given.AuthEmptyPassword,
		ClientName:        given.ClientName,
		DB:                given.DB,

		DialTimeout:  given.DialTimeout,
		ReadTimeout:  given.ReadTimeout,
		WriteTimeout: given.WriteTimeout,

		// A command whose reply was lost may have run, so none is sent twice.
		MaxRetries:    -1,
		DialerRetries: 1,

		Protocol:                 2,
		DisableIdentity:          true,
		PoolSize:                 connections,
		PipelinePoolSize:         -1,
		PoolTimeout:              time.Minute,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	}
}

// dial has this many connections to each primary. close must follow.
func (d *deployment) dial(connections int) link {
	options := clientOptions(d.address, connections)
	options.Addrs = d.hosts
	switch d.mode {
	case cluster:
		clustered := options.Cluster()
		clustered.MaxRedirects = 8              // room for a slot that moves while a command waits on TRYAGAIN
		clustered.DisableRoutingPolicies = true // they would need COMMAND in the user's ACL
		return link{cluster: redis.NewClusterClient(clustered)}
	case sentinel:
		return link{single: redis.NewFailoverClient(failoverOptions(d.address, options.Failover()))}
	}
	single := options.Simple()
	single.Network = optionsOf(d.address).Network
	return link{single: redis.NewClient(single)}
}

// failoverOptions follows go-redis: the login before the @ is the Sentinel's. A
// password alone serves for the primary as well, which ignores it if it has none.
func failoverOptions(a *Address, options *redis.FailoverOptions) *redis.FailoverOptions {
	options.MasterName = a.masterName
	options.SentinelUsername = options.Username
	options.SentinelPassword = options.Password
	if a.primary != (login{}) || options.Username != "" {
		options.Username = a.primary.username
		options.Password = a.primary.password
	}
	return options
}

func (l link) close() {
	if l.cluster != nil {
		l.cluster.Close()
	} else {
		l.single.Close()
	}
}

// send takes one round trip to each node that has one of the keys. It returns the first error but for a miss.
func (l link) send(ctx context.Context, cmds []redis.Cmder) error {
	var pipe redis.Pipeliner
	if l.cluster != nil {
		pipe = l.cluster.Pipeline()
	} else {
		pipe = l.single.Pipeline()
	}
	_ = pipe.BatchProcess(ctx, cmds...) // it only queues them
	if _, err := pipe.Exec(ctx); err != nil && !errors.Is(err, redis.Nil) {
		return err
	}
	for _, cmd := range cmds { // Exec tells only of the first error
		if err := cmd.Err(); err != nil && !errors.Is(err, redis.Nil) {
			return err
		}
	}
	return nil
}

// primaries is every node that owns keys.
func (l link) primaries(ctx context.Context) ([]*redis.Client, error) {
	if l.cluster == nil {
		return []*redis.Client{l.single}, nil
	}
	return cache.Primaries(ctx, l.cluster)
}

func (l link) primaryOf(ctx context.Context, key string) (*redis.Client, error) {
	if l.cluster == nil {
		return l.single, nil
	}
	return l.cluster.MasterForKey(ctx, key)
}

// together divides keys into the fewest groups that one command may name.
func (l link) together(keys []string) [][]string {
	if l.cluster == nil {
		return [][]string{keys}
	}
	return cache.BySlot(keys)
}

// walk calls page with every key that matches a glob, some perhaps twice. A node that fails does not spare the rest.
func (l link) walk(glob string, page func(keys []string) error) error {
	ctx := context.Background()
	nodes, err := l.primaries(ctx)
	for _, node := range nodes {
		err = cmp.Or(err, from(node, walkNode(ctx, node, glob, page)))
	}
	return err
}

func walkNode(ctx context.Context, node *redis.Client, glob string, page func(keys []string) error) error {
	for cursor := uint64(0); ; {
		keys, next, err := node.Scan(ctx, cursor, glob, batchSize).Result()
		if err == nil && len(keys) > 0 {
			err = page(keys)
		}
		if err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}

func (l link) unlink(ctx context.Context, keys []string) error {
	var cmds []redis.Cmder
	for _, group := range l.together(keys) {
		cmds = append(cmds, redis.NewIntCmd(ctx, wordsOf("unlink", group)...))
	}
	return l.send(ctx, cmds)
}

func (l link) unlinkMatching(glob string) error {
	return l.walk(glob, func(keys []string) error { return l.unlink(context.Background(), keys) })
}

func wordsOf(command string, keys []string) []any {
	words := []any{command}
	for _, key := range keys {
		words = append(words, key)
	}
	return words
}

// checkable lets go-redis see that the server has closed an idle TLS connection, as it does a plain one, and open another.
func checkable(dial redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := dial(ctx, network, addr)
		if secure, ok := conn.(*tls.Conn); ok {
			return tlsSocket{secure}, nil
		}
		return conn, err
	}
}

type tlsSocket struct{ *tls.Conn }

func (s tlsSocket) SyscallConn() (syscall.RawConn, error) {
	return s.NetConn().(syscall.Conn).SyscallConn()
}
