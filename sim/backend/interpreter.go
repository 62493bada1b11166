package backend

import (
	"github.com/alicebob/miniredis/v2/server"
	"github.com/redis/go-redis/v9"
	lua "github.com/yuin/gopher-lua"

	"cachelab/sim/lang"
)

// interpreterStore runs every script in one Lua interpreter, and their commands in miniredis, which
// would start a new interpreter for each, at a hundred times the cost of a command. It is for
// the app's own scripts: they leave nothing behind in it, and they return a whole number.
type interpreterStore struct {
	embeddedStore
	lua     *lua.LState // nil until the first script
	scripts map[string]*lua.LFunction
}

func (s *interpreterStore) send(cmds ...redis.Cmder) error {
	script, isScript := loneScript(cmds)
	if !isScript {
		return s.embeddedStore.send(cmds...)
	}
	if s.lua == nil {
		s.start()
	}
	keys := scriptKeys(script)
	s.clearTTLs(keys)
	reply, err := s.run(script.Args()[1].(string), keys, texts(script.Args()[3+len(keys):]))
	script.SetVal(reply)
	script.SetErr(err)
	return err
}

func (s *interpreterStore) start() {
	s.lua = lua.NewState(lua.Options{SkipOpenLibs: true})
	lua.OpenBase(s.lua)
	lua.OpenString(s.lua)
	lua.OpenMath(s.lua)
	s.lua.SetGlobal("redis", s.lua.SetFuncs(s.lua.NewTable(), map[string]lua.LGFunction{"call": s.call}))
	s.scripts = map[string]*lua.LFunction{}
}

func (s *interpreterStore) run(script string, keys, args []string) (int64, error) {
	if s.scripts[script] == nil {
		compiled, err := s.lua.LoadString(script)
		if err != nil {
			return 0, err
		}
		s.scripts[script] = compiled
	}
	s.lua.SetGlobal("KEYS", s.table(keys))
	s.lua.SetGlobal("ARGV", s.table(args))
	s.lua.SetTop(0)
	if err := s.lua.CallByParam(lua.P{Fn: s.scripts[script], NRet: 1, Protect: true}); err != nil {
		return 0, err
	}
	reply, isNumber := s.lua.Get(1).(lua.LNumber)
	if !isNumber {
		return 0, lang.Errorf("a script returned %s, and not a number", s.lua.Get(1))
	}
	return int64(reply), nil
}

func (s *interpreterStore) table(words []string) *lua.LTable {
	table := s.lua.CreateTable(len(words), 0)
	for _, word := range words {
		table.Append(lua.LString(word))
	}
	return table
}

// call is redis.call.
func (s *interpreterStore) call(l *lua.LState) (results int) {
	command := make([]string, l.GetTop())
	for i := range command {
		command[i] = l.CheckString(i + 1)
	}
	reply, err := s.direct.call(command...)
	if err != nil {
		l.RaiseError("%s", err)
	}
	switch reply := reply.(type) {
	case nil:
		l.Push(lua.LFalse)
	case int:
		l.Push(lua.LNumber(reply))
	case string:
		l.Push(lua.LString(reply))
	case server.Simple:
		status := l.CreateTable(0, 1)
		status.RawSetString("ok", lua.LString(reply))
		l.Push(status)
	default:
		l.RaiseError("%s replies with a list", command[0])
	}
	return 1
}
