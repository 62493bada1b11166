package explore

import "testing"

func TestWhichSalesCanGoWrong(t *testing.T) {
	const lastItem = `{sale: {stock: 1}, explore: {property: oversold}, script: [{buy: 1..2}]}`
	const retried = `{sale: {stock: 2}, explore: {property: double-order}, script: [{buy: 1, count: 2}, {buy: 2}]}`
	for _, c := range []struct {
		scenario string
		settings []string
		broken   bool
	}{
		{lastItem, []string{"sale.deduct=get-set"}, true},
		{lastItem, []string{"sale.deduct=get-decr"}, true},
		{lastItem, []string{"sale.deduct=select"}, true},
		{lastItem, []string{"sale={deduct: get-set, order_key: on}"}, true},
		{lastItem, []string{"sale={deduct: get-set, db_check: on}"}, false},
		{lastItem, []string{"sale.deduct=decr"}, false},
		{lastItem, []string{"sale.deduct=lua", "explore.faults=caller-leaves"}, false},
		{lastItem, []string{"sale.give_back=on", "script=[{buy: 1..2}, {db: down}, {db: up}]"}, false},
		{lastItem, []string{"redis.replicas=1", "explore.faults=failover"}, true},
		{lastItem, []string{"redis.replicas=1", "explore.faults=failover", "sale.db_check=on"}, false},
		{lastItem, []string{"redis={replicas: 1, wait: 1s}", "explore.faults=failover"}, false},
		{retried, []string{"redis.replicas=1", "explore.faults=failover", "sale.mark_buyers=on", "script=[{buy: 1, count: 2}]"}, true},
		{retried, []string{"sale.db_check=on"}, true},
		{retried, []string{"sale.mark_buyers=on"}, false},
		{retried, []string{"sale={order_key: on, give_back: on}"}, false},
	} {
		s := load(t, c.scenario, c.settings...)
		got := decide(t, s)
		if got.Broken != c.broken {
			t.Errorf("%q: broken is %v", c.settings, got.Broken)
		}
		agreesWithBruteForce(t, s, nil, got, c.settings)
	}
}
