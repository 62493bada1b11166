package storage

import (
	"context"
	"errors"
	"slices"

	"cachelab/sim/kv"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// MigrationKind moves a few keys from one store to another, through the four phases.
var MigrationKind = rig.Register(rig.Kind[Stores]{
	Name: "migration",
	Events: []string{
		"start", "stage", "put", "fail", "get", "backfill", "pick", "race", "copy", "skip", "verify", "compare", "repair",
	},
	Measures: []string{"wrong", "missing", "stale", "revived", "fallbacks", "copied", "repaired", "raced_writes", "raced_deletes", "failed_writes"},
	Pictures: []string{"stores"},
	Read:     readMigration,
})

// Stores is each key as the application, the old store and the new one have it.
type Stores struct {
	Phase kv.Phase
	Rows  []Row
	Key   string    // that the event is about
	New   bool      // it is about the new store
	Job   string    // backfill or verify, while one runs
	Held  kv.Record // what the backfill has read, and is still to copy
}

func (Stores) Snapshot() {}

// Row is one key.
type Row struct {
	Key            string
	Want, Old, New Value
	Read           Value // the latest, in this phase
	FellBack       bool
}

// Value is nothing if it is not Known, and a tombstone if it is Known and empty.
type Value struct {
	Text  string
	Known bool
}

// Fault is the measure that the row's read counts in, or "" if it was right.
func (r Row) Fault() string {
	switch {
	case !r.Read.Known || r.Read.Text == r.Want.Text:
		return ""
	case r.Read.Text == "":
		return "missing"
	case r.Want.Text == "":
		return "revived"
	}
	return "stale"
}

type copier struct {
	copy   kv.Copy // nil for no backfill
	yields string  // part of the line at which it gives way
}

var copiers = map[string]copier{
	"always":     {copy: kv.CopyAlways},
	"if-absent":  {kv.CopyIfAbsent, "it has a newer one"},
	"if-unknown": {kv.CopyIfUnknown, "value or tombstone"},
}

type plan struct {
	copier
	race            string
	backfillFirst   bool
	outage, verify  bool
	rows, rewritten int
}

func readMigration(o *setting.Options) rig.Play[Stores] {
	backfill := o.OneOf("backfill", "none", "always", "if-absent", "if-unknown").
		Means("none", "none", "不回填").
		Means("always", "always overwrite", "直接覆盖").
		Means("if-absent", "only if it has no value", "没有值才写").
		Means("if-unknown", "only if it has no record", "连墓碑也没有才写").
		Label("Backfill", "回填方式").Help("Copy old rows: never, always, if there is no value, or if no record at all", "回填存量：不回填、直接覆盖、没有值才写、连墓碑也没有才写")
	p := plan{
		copier: copiers[backfill],
		backfillFirst: o.Bool("backfill_first", false).
			Needs(backfill != "none", "backfill").
			Label("Backfill first", "先回填后双写").Help("Backfills before dual writes begin; one write lands between the two", "回填结束后才开启双写，两者之间有一次写入"),
		race: o.OneOf("race", "none", "write", "delete").
			Needs(backfill != "none", "backfill").
			Means("none", "nothing", "无").
			Means("write", "a write", "一次写入").
			Means("delete", "a delete", "一次删除").
			Label("Race with the backfill", "与回填并发的操作").Help("What the application does between the backfill's read and its copy", "回填读出之后、写入之前，应用对这个 key 做了什么"),
		outage: o.Bool("outage", false).
			Label("Brief outage", "新库短暂故障").Help("The new store is down for one dual write, after the backfill", "回填之后，有一次双写时新库不可用"),
		verify: o.Bool("verify", false).
			Label("Verify and repair", "核对并修复").Help("Compare the stores, and repair the new one, before reads move", "切读之前核对两个库，并修复新库"),
		rows: o.Int("rows", 4, 3, 7, "3", "4", "5", "6", "7").
			Label("Old keys", "存量 key 数").Help("Keys written before the migration; the last is deleted during it", "迁移之前写入的 key 数；最后一个会在迁移中被删除"),
		rewritten: o.Int("rewritten", 1, 1, 5, "1", "2", "3").
			Label("Keys written again", "重写的 key 数").Help("How many of them are written again during dual writes", "其中有几个在双写期间又被写过"),
	}
	if p.rewritten > p.rows-2 {
		o.Written("rewritten").Fail("must be at least 2 below rows: one key is deleted, and one is left alone")
	}
	return p.play
}

// move is one run of a plan.
type move struct {
	plan
	kv.Migration
	state    Stores
	tape     *rig.Tape[Stores]
	old, new *side
	counts   map[string]int
	onPut    string // the event that a write to a store is
	err      error
}

func (p plan) play(_ context.Context, tape *rig.Tape[Stores]) error {
	m := &move{plan: p, tape: tape, counts: map[string]int{}, onPut: "put"}
	m.old, m.new = m.newSide(), m.newSide()
	m.Old, m.New = m.old, m.new
	for i := range p.rows {
		m.state.Rows = append(m.state.Rows, Row{Key: string(rune('a' + i))})
	}
	m.show("start", "", nil)
	for i := range p.rows {
		m.write(i, "v1")
	}
	if p.copy != nil && p.backfillFirst {
		m.backfill()
		m.write(p.rewritten, "v2") // to a key that dual writes will not touch
	}

	m.enter(kv.DualWrite)
	for i := range p.rewritten {
		m.write(i, "v2")
	}
	m.write(p.rows-1, "")
	if p.copy != nil && !p.backfillFirst {
		m.backfill()
	}
	if p.outage {
		m.new.down = true
		m.write(0, "v3")
		m.new.down = false
	}
	if p.verify {
		m.check()
	}

	for _, phase := range []kv.Phase{kv.ReadNew, kv.NewOnly} {
		m.enter(phase)
		for i := range p.rows {
			m.read(i)
		}
	}
	return m.err
}

func (m *move) keepError(err error) { m.err = errors.Join(m.err, err) }

func (m *move) enter(phase kv.Phase) {
	m.Phase = phase
	for i := range m.state.Rows {
		m.state.Rows[i].Read, m.state.Rows[i].FellBack = Value{}, false
	}
	m.show("stage", "", nil)
}

func (m *move) write(row int, value string) {
	m.state.Rows[row].Want = Value{value, true}
	m.keepError(m.Put(m.state.Rows[row].Key, value))
}

func (m *move) read(i int) {
	row, from := &m.state.Rows[i], m.new
	m.old.afterGet = func(string, string) { from = m.old }
	value, err := m.Get(row.Key)
	m.keepError(err)
	m.old.afterGet = nil
	if row.Read, row.FellBack = (Value{value, true}), from == m.old && value != ""; row.FellBack {
		m.counts["fallbacks"]++
	}
	if m.tape.Ran("v, err := m.New.Get"); from == m.old {
		m.tape.Ran("err = m.Old.Get")
	}
	m.show("get", row.Key, from)
}

// backfill lets the application write to the last untouched key, between its read and its copy.
func (m *move) backfill() {
	m.state.Job = "backfill"
	m.show("backfill", "", nil)
	raced := m.rows - 2
	m.old.afterGet = func(key, value string) {
		if value == "" {
			return
		}
		m.state.Held = kv.Record{Key: key, Value: value}
		m.show("pick", key, m.old)
		if key == m.state.Rows[raced].Key && m.race != "none" {
			m.onPut = "race"
			m.counts["raced_"+m.race+"s"]++
			m.write(raced, map[string]string{"write": "v2", "delete": ""}[m.race])
		}
	}
	m.keepError(m.Backfill(func(to kv.Side, key, value string) error {
		m.onPut = "copy"
		before := m.counts["copied"]
		err := m.copy(to, key, value)
		if m.counts["copied"] == before {
			m.tape.Ran(m.yields)
			m.show("skip", key, m.new)
		}
		return err
	}))
	m.old.afterGet, m.onPut, m.state.Job, m.state.Held = nil, "put", "", kv.Record{}
}

func (m *move) check() {
	m.state.Job, m.onPut = "verify", "repair"
	m.show("verify", "", nil)
	m.new.afterGet = func(key, _ string) { m.show("compare", key, m.new) }
	_, err := m.Verify()
	m.keepError(err)
	m.new.afterGet, m.onPut, m.state.Job = nil, "put", ""
}

func (m *move) show(event, key string, about *side) {
	state := m.state
	state.Phase, state.Key, state.New, state.Rows = m.Phase, key, about == m.new, slices.Clone(state.Rows)
	m.counts["wrong"], m.counts["missing"], m.counts["stale"], m.counts["revived"] = 0, 0, 0, 0
	for i, row := range state.Rows {
		state.Rows[i].Old, state.Rows[i].New = m.old.peek(row.Key), m.new.peek(row.Key)
		if fault := row.Fault(); fault != "" {
			m.counts[fault]++
			m.counts["wrong"]++
		}
	}
	for measure, n := range m.counts {
		m.tape.Set(measure, float64(n))
	}
	m.tape.Show(0, event, state)
}
