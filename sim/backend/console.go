package backend

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/lang"
)

// Command is one that an operator may type, with its name in capitals and keys without their prefix.
type Command []string

var commandUsage = map[string]string{
	"GET": "GET key", "SET": "SET key value [EX seconds]", "DEL": "DEL key [key ...]", "TTL": "TTL key",
	"SCAN": "SCAN cursor [MATCH pattern] [COUNT n]", "KEYS": "KEYS pattern",
}

const maxCommandBytes = 1000

// ParseCommand checks a line of the console.
func ParseCommand(line string) (Command, error) {
	c := Command(strings.Fields(line))
	if len(line) > maxCommandBytes {
		return nil, lang.Errorf("a command is at most %d bytes", maxCommandBytes)
	}
	if len(c) == 0 || commandUsage[strings.ToUpper(c[0])] == "" {
		return nil, lang.Errorf("the commands are GET, SET, DEL, TTL, SCAN and KEYS")
	}
	c[0] = strings.ToUpper(c[0])
	fits, glob := len(c) == 2, ""
	switch c[0] {
	case "SET":
		fits = len(c) == 3 || len(c) == 5 && strings.EqualFold(c[3], "EX") && isSeconds(c[4])
	case "DEL":
		fits = len(c) >= 2
	case "SCAN":
		_, glob, _, fits = parseScan(c[1:])
	case "KEYS":
		glob = c[len(c)-1]
	}
	if !fits {
		return nil, lang.Errorf("write it as %s", commandUsage[c[0]])
	}
	return c, CheckGlob(glob)
}

func isSeconds(word string) bool {
	n, err := strconv.ParseInt(word, 10, 32)
	return err == nil && n > 0
}

// CheckGlob refuses a pattern that is left unfinished. Redis would take it, and quietly match something else.
func CheckGlob(glob string) error {
	if _, err := path.Match(glob, ""); err != nil {
		return lang.Errorf("bad pattern %q: a [ needs its ], and a \\ something after it", glob)
	}
	return nil
}

func (c Command) String() string { return strings.Join(c, " ") }

// LeavesAMark says whether the rest of a run may depend on c. A SCAN moves the pager.
func (c Command) LeavesAMark() bool { return c[0] == "SET" || c[0] == "DEL" || c[0] == "SCAN" }

// Reply is Redis's answer. Which fields are set depends on the command.
type Reply struct {
	Value   string // of GET; SCAN's next cursor
	Missing bool
	Number  int64 // of DEL and TTL
	Keys    []string
}

// Console runs a command at once, whatever the fault: it stands for a shell on Redis's own machine.
func (r *Redis) Console(c Command) (reply Reply, err error) {
	client := relay(func(_ context.Context, cmds ...redis.Cmder) error { return r.CallAtOnce(cmds[0]) }).client()
	defer client.Close()
	ctx, prefix := context.Background(), r.Prefix
	key := prefix + c[1]
	switch c[0] {
	case "GET":
		reply.Value, err = client.Get(ctx, key).Result()
		if errors.Is(err, redis.Nil) {
			return Reply{Missing: true}, nil
		}
	case "SET":
		reply.Value, err = client.Set(ctx, key, c[2], c.TTL()).Result()
	case "DEL":
		for _, key := range c[1:] { // one by one, since they may be in different slots
			deleted := client.Del(ctx, prefix+key)
			reply.Number += deleted.Val()
			err = cmp.Or(err, deleted.Err())
		}
	case "TTL":
		var left time.Duration
		if left, err = client.PTTL(ctx, key).Result(); left > 0 {
			left = left.Round(time.Second) / time.Second
		}
		reply.Number = int64(left) // -1 and -2 come as they are
	case "KEYS":
		reply.Keys, err = client.Keys(ctx, key).Result()
	case "SCAN":
		cursor, glob, count, _ := parseScan(c[1:])
		reply.Keys, cursor, err = client.Scan(ctx, cursor, prefix+glob, int64(count)).Result()
		reply.Value = strconv.FormatUint(cursor, 10)
	}
	for i, key := range reply.Keys {
		reply.Keys[i] = strings.TrimPrefix(key, prefix)
	}
	return reply, err
}

// TTL is a SET's EX, or 0.
func (c Command) TTL() time.Duration {
	if c[0] != "SET" || len(c) < 5 {
		return 0
	}
	seconds, _ := strconv.Atoi(c[4])
	return time.Duration(seconds) * time.Second
}
