package scene

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
)

func TestTheDatabaseHasAMarkForEachOrderAndEachItemLeft(t *testing.T) {
	for text, want := range map[string]map[*sign]int{
		`{sale: {stock: 20, deduct: get-set}, script: [{buy: 1..200, for: 50ms}]}`: {bought: 20, excess: 60, item: 0},
		`{sale: {stock: 5}, script: [{buy: 1..2}, {at: 1s, buy: 1}]}`:              {bought: 2, excess: 1, item: 2},
		`{sale: {stock: 1, deduct: off}, script: [{buy: 1, count: 3}]}`:            {bought: 1, excess: 2, item: 0},
	} {
		p := painterOf(show(t, text).at(1), canvas.New(160, 40), 0, lang.EN)
		orders := canvas.New(40, 8)
		p.drawOrders(orders)
		marks := slices.Concat(grid(orders.Rows(3, 5))...)
		for s, n := range want {
			if others := slices.DeleteFunc(slices.Clone(marks), func(glyph string) bool { return glyph == s.glyph }); len(marks)-len(others) != n {
				t.Errorf("%s: %d of %s, want %d", text, len(marks)-len(others), s.glyph, n)
			}
		}
	}
}

func TestOneShardHasTheStockBeforeAnyBuyerComes(t *testing.T) {
	run := show(t, `{sale: {stock: 7}, redis: {shards: 3}, script: [{at: 1s, buy: 1}]}`)
	c := canvas.New(160, 40)
	run.at(0).Draw(c, lang.EN)
	marks := slices.Concat(grid(c.Rows(0, c.H-1))...) // without the legend
	if others := slices.DeleteFunc(slices.Clone(marks), func(glyph string) bool { return glyph == item.glyph }); len(marks)-len(others) != 14 {
		t.Errorf("%d items, want 7 in Redis and 7 in the database", len(marks)-len(others))
	}
}

func TestASaleFitsEveryWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, text := range []string{
		`{sale: {stock: 37, deduct: get-set}, db: {pool: 1}, script: [{buy: 1..300, for: 50ms}]}`,
		`{sale: {stock: 1000000, order_key: on, db_check: on}, instances: 3, script: [{buy: 1..50, count: 90}, {at: 1s, redis: flush}]}`,
		`{sale: {stock: 25}, redis: {replicas: 1, replica_lag: 90ms, failover_after: 50ms}, script: [{buy: 1..60, for: 600ms}, {at: 200ms, redis: crash}]}`,
		`{sale: {stock: 30, deduct: decr}, script: [{buy: 1..20, count: 60}, {read: 1..50}, {write: 1}, {at: 1s, console: "SET {sale}:stock 99"}]}`,
	} {
		run := show(t, text)
		for range 60 {
			s := run.at(min(1, 1.2*random.Float64()))
			c := canvas.New(room(random, s))
			if s.Draw(c, pick(random, lang.EN, lang.ZH)); c.Overflowed() {
				t.Fatalf("%s overflows %dx%d", text, c.W, c.H)
			}
		}
	}
}
