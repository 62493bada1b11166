package backend

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/redis/go-redis/v9"
)

// store is a server in which no key expires of itself: a timekeeper removes each when it is due.
type store interface {
	send(cmds ...redis.Cmder) error
	put(key, value string) error
	look(key string) (kind, value string)
	remove(key string)
	flush()
	keys() []string
	// shed frees whatever is left of the keys that have gone.
	shed()

	// These tell what the latest round trip did to one of its keys. ttlGiven is 0 if it set none.
	ttlGiven(key string) time.Duration
	exists(key string) bool

	err() error
	close()
}

// embeddedStore never moves miniredis's clock, so a TTL there stays as it was set.
type embeddedStore struct {
	*Embedded
	direct *directConn
}

func newEmbeddedStore() (embeddedStore, error) {
	embedded, err := NewEmbedded()
	if err != nil {
		return embeddedStore{}, err
	}
	return embeddedStore{embedded, newDirectConn(embedded.Server.Server())}, nil
}

func (e embeddedStore) put(key, value string) error {
	if e.Server.Set(key, value) == nil {
		return nil
	}
	e.Server.Del(key) // it was of another kind
	return e.Server.Set(key, value)
}

func (e embeddedStore) look(key string) (kind, value string) {
	if value, err := e.Server.Get(key); err == nil {
		return "string", value
	}
	return e.Server.Type(key), ""
}

func (e embeddedStore) remove(key string)                 { e.Server.Del(key) }
func (e embeddedStore) flush()                            { e.Server.FlushDB() }
func (e embeddedStore) keys() []string                    { return e.Server.Keys() }
func (e embeddedStore) ttlGiven(key string) time.Duration { return e.Server.TTL(key) }
func (e embeddedStore) exists(key string) bool            { return e.Server.Exists(key) }
func (e embeddedStore) err() error                        { return nil }
func (e embeddedStore) close()                            { e.Close() }

// shed moves the keys to a database that is new, since miniredis keeps a version of every key that one has ever had.
func (e embeddedStore) shed() {
	e.usedDBs++
	for _, key := range e.Server.Keys() {
		_ = e.Server.Copy(0, key, e.usedDBs, key) // the key exists
	}
	e.Server.SwapDB(0, e.usedDBs)
	*e.Server.DB(e.usedDBs) = miniredis.RedisDB{}
}

// send gives go-redis no caller's context, whose deadline it would hold against the real clock.
func (e embeddedStore) send(cmds ...redis.Cmder) error {
	if get, ok := cmds[0].(*redis.StringCmd); ok && len(cmds) == 1 && get.Args()[0] == "get" {
		if value, err := e.Server.Get(get.Args()[1].(string)); !errors.Is(err, miniredis.ErrWrongType) {
			return answer(get, value, err == nil)
		}
	}
	if set, ok := cmds[0].(*redis.StatusCmd); ok && len(cmds) == 1 {
		if words, plain := plainSet(set); plain {
			return e.set(set, words)
		}
	}
	ctx := context.Background()
	for _, cmd := range cmds {
		e.clearTTLs(keysKeepingTTL(cmd))
	}
	if len(cmds) == 1 {
		return e.Client.Process(ctx, cmds[0])
	}
	pipe := e.Client.Pipeline()
	_ = pipe.BatchProcess(ctx, cmds...) // it only queues them
	_, err := pipe.Exec(ctx)
	return err
}

// answer settles a GET that has been looked up directly. Most of a run's commands are GETs, and each has been through one client already.
func answer(get *redis.StringCmd, value string, found bool) error {
	get.SetVal(value)
	if !found {
		get.SetErr(redis.Nil)
	}
	return get.Err()
}

// plainSet is the words of a SET that has a string for its value, and a TTL for its only option.
func plainSet(cmd *redis.StatusCmd) (words []string, plain bool) {
	args := cmd.Args()
	if len(args) != 5 || args[0] != "set" {
		return nil, false
	}
	value, isText := args[2].(string)
	ttl, isNumber := args[4].(int64)
	if !isText || !isNumber {
		return nil, false
	}
	return []string{"SET", args[1].(string), value, args[3].(string), strconv.FormatInt(ttl, 10)}, true
}

// set goes straight to the server, since every miss ends in one.
func (e embeddedStore) set(cmd *redis.StatusCmd, words []string) error {
	reply, err := e.direct.call(words...)
	status, _ := reply.(server.Simple)
	cmd.SetVal(string(status))
	cmd.SetErr(err)
	return err
}

// clearTTLs comes before a command, so that any TTL found afterwards is the command's own.
func (e embeddedStore) clearTTLs(keys []string) {
	for _, key := range keys {
		if e.Server.Exists(key) {
			e.Server.SetTTL(key, 0)
		}
	}
}
