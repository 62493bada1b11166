package accesslog

import "strings"

// redisCommand says where a command's keys are, and what it does to them. Its name is argument 0.
type redisCommand struct {
	first   action // to the key at from
	rest    action // to the others
	from    int
	keys    int    // how many; 0 is all, and -1 all but the last argument
	step    int    // from one key to the next, if not 1
	counted bool   // the argument before the keys says how many there are
	then    action // to the first key, afterwards
}

// redisCommands follows COMMAND's key positions. It leaves out what touches no value, such as EXISTS
// and EXPIRE, and scripts, whose own commands MONITOR shows.
var redisCommands = func() map[string]redisCommand {
	all := map[string]redisCommand{}
	for names, command := range map[string]redisCommand{
		"get getex getrange substr strlen getbit bitcount bitpos bitfield_ro dump sort sort_ro " +
			"hget hgetex hmget hgetall hkeys hvals hlen hexists hstrlen hrandfield hscan lindex llen lpos lrange " +
			"scard sismember smismember smembers srandmember sscan zcard zcount zlexcount zmscore zrandmember zrange " +
			"zrangebylex zrangebyscore zrank zrevrange zrevrangebylex zrevrangebyscore zrevrank zscan zscore " +
			"geodist geohash geopos geosearch georadius georadius_ro georadiusbymember georadiusbymember_ro " +
			"xlen xrange xrevrange json.get": {first: reads, from: 1, keys: 1},
		"mget sinter sunion sdiff pfcount": {first: reads, rest: reads, from: 1},
		"json.mget":                        {first: reads, rest: reads, from: 1, keys: -1},
		"lcs":                              {first: reads, rest: reads, from: 1, keys: 2},
		"sintercard zdiff zinter zintercard zunion": {first: reads, rest: reads, from: 2, counted: true},
		"getdel":             {first: reads, then: deletes, from: 1, keys: 1},
		"getset hgetdel":     {first: reads, then: writes, from: 1, keys: 1},
		"del unlink":         {first: deletes, rest: deletes, from: 1},
		"delex delifeq move": {first: deletes, from: 1, keys: 1},
		"rename renamenx":    {first: deletes, rest: writes, from: 1, keys: 2},
		"mset msetnx":        {first: writes, rest: writes, from: 1, step: 2},
		"msetex":             {first: writes, rest: writes, from: 2, step: 2, counted: true},
		"copy bitop":         {first: writes, from: 2, keys: 1},
		"lmove blmove rpoplpush brpoplpush smove": {first: writes, rest: writes, from: 1, keys: 2},
		"blpop brpop bzpopmin bzpopmax":           {first: writes, rest: writes, from: 1, keys: -1},
		"lmpop zmpop":                             {first: writes, rest: writes, from: 2, counted: true},
		"blmpop bzmpop":                           {first: writes, rest: writes, from: 3, counted: true},
		"set setex psetex setnx setrange setbit append bitfield incr incrby incrbyfloat decr decrby restore " +
			"hset hsetex hsetnx hmset hdel hincrby hincrbyfloat linsert lpop lpush lpushx lrem lset ltrim rpop rpush rpushx " +
			"sadd spop srem sdiffstore sinterstore sunionstore zadd zincrby zpopmax zpopmin zrem zremrangebylex " +
			"zremrangebyrank zremrangebyscore zrangestore zdiffstore zinterstore zunionstore geoadd geosearchstore " +
			"pfadd pfmerge xadd xdel xtrim json.set json.merge json.del": {first: writes, from: 1, keys: 1},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = command
		}
	}
	return all
}()

// span is the arguments that hold the keys, from and to, or false if there are too few.
func (c redisCommand) span(args [][]byte) (from, to int, ok bool) {
	if len(args) <= c.from {
		return 0, 0, false
	}
	switch {
	case c.counted:
		keys, _ := digits(args[c.from-1])
		to = c.from + keys*max(c.step, 1)
	case c.keys > 0:
		to = c.from + c.keys
	default:
		to = len(args) + c.keys
	}
	return c.from, to, c.from < to && to <= len(args)
}
