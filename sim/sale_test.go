package sim_test

import "testing"

const rush = `{sale: {stock: 20}, db: {latency: 5ms}, script: [{buy: 1..200, for: 50ms}]}`

func TestOnlyAnAtomicCheckSellsTheStockExactly(t *testing.T) {
	exact := want{"requests": 200, "sold": 20, "oversold": 0, "unsold": 0, "sold_out": 180, "errors": 0}
	for _, deduct := range []string{"decr", "lua"} {
		expect(t, run(t, rush, "sale.deduct="+deduct), exact)
		expect(t, run(t, rush, "sale.deduct="+deduct), want{"redis_calls": 200, "db_writes": 20})
	}
	for _, deduct := range []string{"get-set", "get-decr", "select", "off"} {
		if r := run(t, rush, "sale.deduct="+deduct); r.Oversold == 0 || r.Sold != 20+r.Oversold || r.Sold+r.SoldOut != 200 {
			t.Errorf("%s: %+v", deduct, r)
		}
		expect(t, run(t, rush, "sale.deduct="+deduct, "sale.db_check=on"), exact)
	}
}

func TestARetryRunsBesideTheAttemptThatTimedOut(t *testing.T) {
	const slow = `{sale: {stock: 5}, db: {latency: 30ms}, clients: {timeout: 20ms, retries: 1},
		script: [{buy: 1}, {at: 10ms, change: {db.latency: 1ms}}]}`
	expect(t, run(t, slow), want{"retries": 1, "sold": 2, "double_orders": 1, "errors": 0, "write_ms": 22})
	expect(t, run(t, slow, "clients.retries=off"), want{"sold": 1, "errors": 1})
	expect(t, run(t, slow, "sale.order_key=on"), want{"sold": 1, "double_orders": 0, "db_writes": 2, "errors": 0})
	expect(t, run(t, slow, "sale.mark_buyers=on"), want{"sold": 1, "double_orders": 0, "db_writes": 1, "errors": 0})
}

func TestAnItemWithNoOrderIsSoldOnlyIfItIsGivenBack(t *testing.T) {
	// Buyer 2 is turned away while buyer 1's order is failing.
	const failing = `{sale: {stock: 1}, script: [{db: down}, {buy: 1}, {at: 5ms, buy: 2}, {at: 50ms, db: up}, {at: 60ms, buy: 1}]}`
	expect(t, run(t, failing), want{"errors": 1, "unsold": 1, "sold_out": 2})
	expect(t, run(t, failing, "sale.give_back=on"), want{"unsold": 0, "sold": 1})
	expect(t, run(t, failing, "sale={give_back: on, mark_buyers: on}"), want{"unsold": 0, "sold": 1})
	expect(t, run(t, failing, "sale={give_back: on, deduct: decr}"), want{"unsold": 1}) // INCR only brought -1 to 0
}

func TestASaleWhoseCountIsLostIsSoldOut(t *testing.T) {
	for _, deduct := range []string{"get-set", "get-decr", "decr", "lua"} {
		expect(t, run(t, `script: [{redis: flush}, {buy: 1..3}]`, "sale.deduct="+deduct), want{"sold": 0, "unsold": 10, "sold_out": 3})
	}
}

func TestTheSalesChecksChangeInMidRun(t *testing.T) {
	const mended = `{sale: {stock: 1, deduct: off}, script: [{buy: 1..2}, {at: 1s, change: {sale.db_check: on}}, {at: 2s, buy: 3}]}`
	expect(t, run(t, mended), want{"sold": 2, "oversold": 1, "sold_out": 1})
}

func TestAFailoverBringsBackTheStockThatTheReplicaHadNotHeardOf(t *testing.T) {
	const failover = `{sale: {stock: 5}, redis: {replicas: 1, replica_lag: 200ms, failover_after: 100ms},
		script: [{buy: 1..2}, {at: 150ms, buy: 3..5}, {at: 300ms, redis: crash}, {at: 1s, buy: 6..20}]}`
	expect(t, run(t, failover), want{"sold": 8, "oversold": 3})
	expect(t, run(t, failover, "sale.db_check=on"), want{"sold": 5, "db_writes": 8})
}

func TestTheScriptsKeysShareASlot(t *testing.T) {
	expect(t, run(t, rush, "redis.shards=6", "sale.mark_buyers=on"), want{"sold": 20, "errors": 0})
}
