package workshop

import (
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/parse"

	"cachelab/model/workshop/wire"
	"cachelab/sim/lang"
)

// A learner's Lua runs in the app's own miniredis, which cannot interrupt it, and
// which panics on a reply that Redis has no type for. So each script is given guards.

const maxScriptTurns = 50_000

// What a guard says when it stops a script.
const (
	scriptSpins    = "cachelab-spins"
	scriptOutreach = "cachelab-outreach"
	scriptSwells   = "cachelab-swells"
	scriptLoads    = "cachelab-loads"
)

// guards is one line, so that the script's own keep their numbers.
var guards = strings.Join(strings.Fields(fmt.Sprintf(`
	local _turns, _redis = 0, redis
	local function _turn() _turns = _turns + 1 if _turns > %d then error('%s') end end
	%s
	local function loadstring() error('%s') end
	local load = loadstring
	local function _checked(call) return function(name, ...)
		local words, upper = {...}, string.upper(name)
		local keys = upper == 'TIME' and 0 or string.find(' DEL UNLINK EXISTS MGET ', ' ' .. upper .. ' ', 1, true) and #words or 1
		local fine = string.find(' TIME GET MGET GETDEL GETEX GETSET SET SETNX SETEX PSETEX APPEND STRLEN DEL UNLINK EXISTS INCR INCRBY DECR DECRBY EXPIRE PEXPIRE TTL PTTL ', ' ' .. upper .. ' ', 1, true)
		for i = 1, keys do
			local declared = false
			for j = 1, #KEYS do declared = declared or KEYS[j] == words[i] end
			fine = fine and declared
		end
		if not fine then error('%s') end
		_spend(_deepSize(words))
		local reply = call(name, ...)
		_spend(_deepSize(reply))
		return reply
	end end
	local redis = setmetatable({call = _checked(_redis.call), pcall = _checked(_redis.pcall)}, {__index = _redis})
	local server, print = redis, _turn
	local function _plain(reply)
		_turn()
		local kind = type(reply)
		if kind == 'function' or kind == 'userdata' or kind == 'thread' then return false end
		if kind == 'table' then for i, item in ipairs(reply) do reply[i] = _plain(item) end end
		return _paid(reply)
	end`, maxScriptTurns, scriptSpins, sizeGuards, scriptLoads, scriptOutreach)), " ")

func (b *bridge) guardedScript(script string) string {
	if _, known := b.scripts[script]; !known {
		b.scripts[script] = guarded(script)
	}
	return b.scripts[script]
}

// guarded counts a turn at each place that control can come back to. Redis refuses a script that does not parse.
func guarded(script string) string {
	if _, err := parse.Parse(strings.NewReader(script), ""); err != nil {
		return script
	}
	var out strings.Builder
	scanner, line, inHeader := parse.NewScanner(strings.NewReader(script), ""), 1, false
	for {
		token, _ := scanner.Scan(&parse.Lexer{}) // it has parsed
		if token.Type == parse.EOF {
			return guards + " return _plain((function(...) " + out.String() + "\nend)())"
		}
		for ; line < token.Pos.Line; line++ {
			out.WriteByte('\n')
		}
		text := token.Str
		switch {
		case token.Type == parse.TString:
			text = quoteForLua(text)
		case token.Type == '.': // the one token that the scanner gives no text
			text = "."
		case token.Type == parse.T2Comma:
			text = ".. _join .."
		case token.Type == parse.TFunction:
			inHeader = true
		case token.Type == parse.TGoto:
			text = "_turn(); goto"
		case token.Type == parse.TDo || token.Type == parse.TRepeat || token.Type == ')' && inHeader:
			text, inHeader = text+" _turn();", false
		}
		out.WriteString(text + " ")
	}
}

func quoteForLua(text string) string {
	quoted := []byte{'\''}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03d`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + "'"
}

// checkScript ends the run if a call's error is a guard's.
func (b *bridge) checkScript(c wire.Call, err error) {
	switch {
	case len(b.scripts) > maxScripts:
		b.fail(tooManyScripts(c.At))
	case err == nil || c.Words[0] != "eval":
	case strings.Contains(err.Error(), scriptSwells):
		b.fail(problem(Runaway, c.At, "this Lua script has built over %d MB of strings", "这个 Lua 脚本生成的字符串超过了 %d MB", maxScriptBytes>>20))
	case strings.Contains(err.Error(), scriptLoads):
		b.fail(problem(Unsupported, c.At, "here a script may not load more code", "这里的脚本不能再加载别的代码"))
	case strings.Contains(err.Error(), scriptSpins):
		b.fail(problem(EndlessLoop, c.At, "this Lua script has looped over %s times; Redis serves nobody until a script ends",
			"这个 Lua 脚本循环了超过 %s 次；脚本不结束，Redis 就处理不了任何请求", lang.Number(maxScriptTurns)))
	case strings.Contains(err.Error(), scriptOutreach):
		b.fail(problem(Unsupported, c.At, "here a script may use only Redis's string commands, and only on keys that it is given in KEYS",
			"这里的脚本只能用 Redis 的字符串命令，而且只能操作 KEYS 里传入的 key"))
	}
}
