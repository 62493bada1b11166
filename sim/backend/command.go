package backend

import (
	"strings"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/cache"
)

// keysOf is the keys that a command names. A script's are those that it declares.
func keysOf(cmd redis.Cmder) []string {
	switch args := cmd.Args(); args[0] {
	case "ping", "publish", "scan", "keys":
		return nil
	case "del", "unlink", "exists", "mget":
		return texts(args[1:])
	case "eval":
		return texts(args[3 : 3+args[2].(int)])
	default:
		return texts(args[1:2])
	}
}

// scriptKeys is the keys that a command declares, if it is an EVAL.
func scriptKeys(cmd redis.Cmder) []string {
	if cmd.Args()[0] != "eval" {
		return nil
	}
	return keysOf(cmd)
}

// loneScript is a round trip's EVAL, if it has nothing else.
func loneScript(cmds []redis.Cmder) (script *redis.Cmd, found bool) {
	script, found = cmds[0].(*redis.Cmd)
	return script, found && len(cmds) == 1 && script.Args()[0] == "eval"
}

func texts(args []any) []string {
	all := make([]string, len(args))
	for i, arg := range args {
		all[i] = arg.(string)
	}
	return all
}

// writes says whether a command may change a key. Any script is taken to.
func writes(cmd redis.Cmder) bool {
	switch cmd.Args()[0] {
	case "get", "pttl", "exists", "mget", "ping", "publish", "scan", "keys":
		return false
	}
	return true
}

// walks says whether a command goes through all keys.
func walks(cmd redis.Cmder) bool { return cmd.Args()[0] == "scan" || cmd.Args()[0] == "keys" }

func deletesRow(cmd redis.Cmder) bool {
	switch args := cmd.Args(); args[0] {
	case "del", "unlink":
		return !strings.HasPrefix(args[1].(string), Prefix+cache.LockPrefix)
	case "eval":
		return len(args) > 3 && strings.Contains(args[1].(string), "'DEL'") && !strings.HasPrefix(args[3].(string), Prefix+cache.LockPrefix)
	}
	return false
}

// nameOf is a command's name in capitals. The commonest are worth not allocating.
func nameOf(cmd redis.Cmder) string {
	switch cmd.Args()[0] {
	case "get":
		return "GET"
	case "set":
		return "SET"
	}
	return strings.ToUpper(cmd.Name())
}
