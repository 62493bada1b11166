package backend

import (
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// memoStore remembers what a Lua script did to its keys, by its arguments and
// their values before. miniredis starts a new interpreter for each script, at a
// hundred times the cost of a command, and an explorer runs the same few again and again.
type memoStore struct {
	embeddedStore
	effects map[string]scriptEffect
}

type scriptEffect struct {
	reply any // as go-redis gives it
	keys  []keyAfter
}

type keyAfter struct {
	Entry
	exists bool
}

func (m memoStore) send(cmds ...redis.Cmder) error {
	script, isScript := loneScript(cmds)
	if !isScript {
		return m.embeddedStore.send(cmds...)
	}
	call := m.describe(script)
	if effect, known := m.effects[call]; known {
		script.SetVal(effect.reply)
		return m.restore(effect.keys)
	}
	err := m.embeddedStore.send(script)
	switch reply := script.Val(); reply.(type) {
	case int64, string:
		m.effects[call] = scriptEffect{reply, m.read(scriptKeys(script))}
	}
	return err
}

// describe is all that a script's effect depends on.
func (m memoStore) describe(script *redis.Cmd) string {
	var call strings.Builder
	for _, arg := range script.Args() {
		fmt.Fprint(&call, arg, "\xff")
	}
	for _, key := range m.read(scriptKeys(script)) {
		call.WriteString("\xff")
		if key.exists {
			call.WriteString("=" + key.Value)
		}
	}
	return call.String()
}

func (m memoStore) read(keys []string) (all []keyAfter) {
	for _, key := range keys {
		value, err := m.Server.Get(key)
		all = append(all, keyAfter{Entry{key, value, m.Server.TTL(key)}, err == nil})
	}
	return all
}

func (m memoStore) restore(keys []keyAfter) error {
	for _, key := range keys {
		if !key.exists {
			m.Server.Del(key.Key)
			continue
		}
		if err := m.Server.Set(key.Key, key.Value); err != nil {
			return err
		}
		m.Server.SetTTL(key.Key, key.TTL)
	}
	return nil
}
