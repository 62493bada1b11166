// Package backend is what the cache talks to in a run: a Redis, embedded or real,
// behind modelled latency and faults, and a fake database. Both work in any sched.Environment.
package backend

import (
	"bufio"
	"bytes"
	"context"
	"net"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"cachelab/sim/lang"
)

// go-redis logs to standard error, which would write over the screen.
func init() { logging.Disable() }

// Embedded is miniredis and a go-redis client, joined without a port. By
// itself it has no latency, expires nothing, and is safe for concurrent use.
type Embedded struct {
	Server *miniredis.Miniredis
	Client *redis.Client

	pages   *scanner
	usedDBs int
}

func NewEmbedded() (*Embedded, error) {
	mini := miniredis.NewMiniRedis()
	// Dial is the only way to start miniredis without a listener.
	starter, err := mini.Dial()
	if err != nil {
		return nil, lang.Errorf("starting the embedded Redis: %w", err)
	}
	starter.Close()
	pages := &scanner{space: embeddedKeys{mini}, prefix: Prefix}
	mini.Server().SetPreHook(pages.intercept)

	client := redis.NewClient(&redis.Options{
		Dialer: func(context.Context, string, string) (net.Conn, error) {
			return newDirectConn(mini.Server()), nil
		},
		// One call is one command: retries would hide failures from the breaker.
		MaxRetries:    -1,
		DialerRetries: 1,
		// Timeouts are modelled, by Redis.
		ReadTimeout:              -2,
		WriteTimeout:             -2,
		ConnMaxIdleTime:          -1,
		Protocol:                 2,
		DisableIdentity:          true,
		PipelinePoolSize:         -1,  // pipelines share the pool
		PoolSize:                 256, // made as needed; a simulated run uses one
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	})
	return &Embedded{Server: mini, Client: client, pages: pages}, nil
}

func (e *Embedded) Close() {
	e.Client.Close()
	e.Server.Close()
}

// directConn hands each command to the server on the caller's own goroutine.
// That is several times faster than a socket, and leaves nothing to race.
type directConn struct {
	server  *server.Server
	peer    *server.Peer
	unsent  bytes.Buffer
	source  bytes.Reader
	parser  *bufio.Reader
	replies bytes.Buffer
}

func newDirectConn(s *server.Server) *directConn {
	c := &directConn{server: s}
	c.parser = bufio.NewReader(&c.source)
	c.peer = server.NewPeer(bufio.NewWriter(&c.replies))
	return c
}

// Write only collects, because a long command arrives in pieces.
func (c *directConn) Write(p []byte) (int, error) { return c.unsent.Write(p) }

func (c *directConn) Read(p []byte) (int, error) {
	c.source.Reset(c.unsent.Bytes())
	for c.source.Len() > 0 || c.parser.Buffered() > 0 {
		parsed, err := server.ParseReply(c.parser)
		if err != nil {
			return 0, err
		}
		words := parsed.([]any)
		command := make([]string, len(words))
		for i, word := range words {
			command[i] = word.(string)
		}
		c.server.Dispatch(c.peer, command)
	}
	c.unsent.Reset()
	c.peer.Flush()
	return c.replies.Read(p)
}

// call runs a command with no client.
func (c *directConn) call(command ...string) (reply any, err error) {
	c.server.Dispatch(c.peer, command)
	c.peer.Flush()
	c.parser.Reset(&c.replies)
	defer c.parser.Reset(&c.source)
	return server.ParseReply(c.parser)
}

var nowhere = &net.UnixAddr{Name: "embedded"}

func (*directConn) Close() error                     { return nil }
func (*directConn) LocalAddr() net.Addr              { return nowhere }
func (*directConn) RemoteAddr() net.Addr             { return nowhere }
func (*directConn) SetDeadline(time.Time) error      { return nil }
func (*directConn) SetReadDeadline(time.Time) error  { return nil }
func (*directConn) SetWriteDeadline(time.Time) error { return nil }
