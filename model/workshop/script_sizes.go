package workshop

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"cachelab/model/workshop/wire"
	"cachelab/sim/lang"
)

// What a learner's code may keep inside the app, where their program's own limit does not reach.
const (
	maxScriptBytes = 64 << 20  // of all the strings that one call of a script builds
	maxStoredBytes = 256 << 20 // of the keys and values that it leaves in Redis
	maxScripts     = 2000      // miniredis keeps each compiled, for good
)

// gopher-lua fills a table up to any whole index below this, so seen[id] = true could take a gigabyte.
func init() { lua.MaxArrayIndex = 1 << 17 }

// sizeGuards has all that can build a string pay for it first. Lua has no hook for "a .. b",
// so that is rewritten as "a .. _join .. b", which calls _join's metamethod and then _joined's.
var sizeGuards = fmt.Sprintf(`
	local _built, _right = 0, nil
	local function _spend(bytes) _built = _built + bytes if _built > %d then error('%s') end end
	local function _size(value) return type(value) == 'string' and #value or 24 end
	local function _paid(value) _spend(_size(value)) return value end
	local _joined = setmetatable({}, {__concat = function(left) _spend(_size(left) + _size(_right)) return left .. _right end})
	local _join = setmetatable({}, {__concat = function(_, right) _right = right return _joined end})
	local function _charge(library, name, cost)
		local plain = library[name]
		library[name] = function(...) _spend(cost(...)) return plain(...) end
	end
	local function _deepSize(value)
		if type(value) ~= 'table' then return _size(value) end
		_turn()
		local total = 0
		for key, item in pairs(value) do total = total + _size(key) + _deepSize(item) end
		return total
	end
	_charge(string, 'upper', _size) _charge(string, 'lower', _size) _charge(string, 'reverse', _size)
	_charge(string, 'rep', function(text, times) return #tostring(text) * math.max(0, tonumber(times) or 0) end)
	_charge(string, 'format', function(format, ...)
		local total = _size(format) + _deepSize({...})
		for width in string.gmatch(tostring(format), '%%%%[-+ #.]*(%%d+)') do total = total + tonumber(width) end
		return total
	end)
	_charge(table, 'concat', function(items, separator) return _deepSize(items) + #items * _size(separator) end)
	_charge(cjson, 'encode', _deepSize)
	_charge(cjson, 'decode', function(text) return 16 * _size(text) end)
	local _gsub = string.gsub
	string.gsub = function(text, pattern, with, ...)
		local plain = with
		if type(with) == 'function' then with = function(...) return _paid((plain(...))) end
		elseif type(with) == 'table' then with = function(key) return _paid(plain[key]) end
		else _spend(_size(text) * _size(with)) end
		return _gsub(_paid(text), pattern, with, ...)
	end`, maxScriptBytes, scriptSwells)

// store notes what a key now holds. An empty value is none.
func (w *world) store(key, value string) {
	if old, had := w.inRedis[key]; had {
		w.storedBytes -= len(key) + len(old)
		delete(w.inRedis, key)
	}
	if value != "" {
		w.inRedis[key] = value
		w.storedBytes += len(key) + len(value)
	}
}

func (w *world) checkStored(at wire.Place) error {
	if w.storedBytes <= maxStoredBytes {
		return nil
	}
	return problem(Runaway, at, "your code has put over %d MB into Redis", "你的代码往 Redis 里写入的数据超过了 %d MB", maxStoredBytes>>20)
}

func tooManyScripts(at wire.Place) error {
	return problem(Runaway, at, "your code has sent over %s different Lua scripts, and Redis keeps each; pass what varies in KEYS and ARGV",
		"你的代码发送了超过 %s 个不同的 Lua 脚本，而 Redis 会缓存每一个；请把会变的部分放进 KEYS 和 ARGV", lang.Number(maxScripts))
}
