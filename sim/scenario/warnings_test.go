package scenario

import (
	"slices"
	"strings"
	"testing"
)

// Each case wants one warning that starts so, or none.
func wantWarning(t *testing.T, want string, uses ...Use) {
	t.Helper()
	switch got := Warnings(uses...); {
	case want == "" && len(got) == 0:
	case want == "" || len(got) != 1 || !strings.HasPrefix(got[0].WithPath().EN, want):
		t.Errorf("%sgot %q, want %q", uses[0].YAML(), got, want)
	}
}

func TestWarningsOfARun(t *testing.T) {
	const both = "script: [{read: 1}, {write: 1}]"
	for text, want := range map[string]string{
		"{db: {queue: 9}, " + both + "}":                                         "db.queue: has no effect without db.pool",
		"{db: {queue: off}, " + both + "}":                                       "",
		"{db: {pool: 0}, " + both + "}":                                          "db.pool: 0 means no limit",
		"{cache: {l1: {capacity: 0}}, " + both + "}":                             "cache.l1.capacity: 0 means no limit",
		"{cache: {retry_deletes: 0s}, " + both + "}":                             "cache.retry_deletes: 0 turns it off",
		"{cache: {second_delete: 500ms}, " + both + "}":                          "cache.second_delete: has no effect without cache.write: double-delete",
		"{cache: {enabled: off, l1: {ttl: 1s}}, " + both + "}":                   "cache.l1: has no effect without cache.enabled: on",
		"{cache: {design: hardened}, " + both + "}":                              "",
		"{cache: {design: hardened, l1: {clear_last: off}}, " + both + "}":       "cache.l1.clear_last: stays on",
		"{cache: {broadcast: on}, " + both + "}":                                 "cache.broadcast: only adds a PUBLISH",
		"{cache: {bloom: {expected: 200}}, " + both + "}":                        "cache.bloom.expected: the filter is sized for 200 keys and gets 1,000, so about 83.",
		"{cache: {bloom: {expected: 990}}, " + both + "}":                        "",
		"{redis: {hash_tags: off}, " + both + "}":                                "redis.hash_tags: has no effect without redis.shards > 1",
		"{redis: {shards: 2, hash_tags: off}, " + both + "}":                     "redis.hash_tags: has no effect without cache.lease",
		"{redis: {shards: 2, hash_tags: off}, cache: {lease: on}, " + both + "}": "",
		"{redis: {replicas: 1, replica_lag: 1s}, " + both + "}":                  "redis.replica_lag: has no effect without a crash",
		"{redis: {replicas: 1, replica_lag: 1s, wait: 2s}, " + both + "}":        "",
		"{redis: {aof: everysec}, " + both + "}":                                 "redis.aof: has no effect",
		"{sale: {stock: 3}, " + both + "}":                                       "sale.stock: has no effect without a line in the script with buy",
		"{explore: {faults: failed-delete}, " + both + "}":                       "explore.faults: has an effect only in explore",
		"{cache: {ttl: 1s}, script: [{stat: 1}]}":                                "cache.ttl: has no effect on the drive",
		"{rig: sharding, virtual_nodes: 9}":                                      "virtual_nodes: has no effect without scheme: ring",

		"{until: 3s, script: [{read: 1}, {at: 3s, write: 1}]}":                               "script.2: never happens",
		"{until: 3s, script: [{read: 1}, {at: 4s, change: {db.pool: 1}}]}":                   "script.2: never happens",
		"script: [{read: 1}, {at: 1m, redis: down}]":                                         "script.2: comes after the last request",
		"script: [{read: 1, pause: 2m}, {at: 1m, redis: down}, {at: 9m, redis: up}]":         "",
		"script: [{redis: crash}, {at: 1s, redis: up}, {at: 2s, read: 1}]":                   "script.2: ends no fault; a crash",
		"script: [{redis: crash}, {at: 1s, redis: crash}, {at: 2s, read: 1}]":                "script.2: has no effect, since that fault is in force",
		"script: [{at: 1s, db: up}, {db: down}, {at: 2s, read: 1}]":                          "",
		"{redis: {aof: always, snapshot_every: 1s}, script: [{redis: crash}, {read: 1}]}":    "redis.snapshot_every: has no effect beside redis.aof",
		"script: [{warm: 900..1100}, {read: 1}]":                                             "script.1: warms only the rows that exist",
		"script: [{read: 7, rate: 50}]":                                                      "script.1.rate: has no effect, since the line makes only one request",
		"script: [{read: 1}, {change: {cache.ttl: 2m}}]":                                     "script.2: changes nothing",
		"script: [{read: 1..9, rate: 9}, {at: 2s, change: {script.1.rate: 99}}]":             "script.2: changes nothing",
		"{db: {queue: 9}, script: [{read: 1..9, for: 2s}, {at: 1s, change: {db.pool: 1}}]}":  "",
		"{redis: {shards: 2}, script: [{read: 1}, {redis: migrate, slots: 0..9, shard: 1}]}": "script.2: moves nothing",
	} {
		wantWarning(t, want, Use{Scenario: mustRead(t, text)})
	}
}

func TestWarningsOfASearch(t *testing.T) {
	const both = "script: [{read: 1, pause: 1s}, {at: 5ms, write: 1}]"
	for text, want := range map[string]string{
		both:                                 "",
		"{cache: {grace: 1s}, " + both + "}": "cache.grace: explore ignores it",
		"{until: 1ms, " + both + "}":         "until: explore ignores it",
		"script: [{read: 1}, {read: 2}]":     "explore.property: ends-stale cannot happen without a line with write",
		"{explore: {property: two-holders}, " + both + "}":                           "explore.property: two-holders cannot happen without cache.lock",
		"{explore: {property: oversold}, sale: {stock: 2}, script: [{buy: 1..2}]}":   "explore.property: oversold cannot happen",
		"{explore: {property: double-order}, script: [{buy: 1..2}]}":                 "explore.property: double-order cannot happen",
		"{explore: {property: double-order}, script: [{buy: 1..2}, {buy: 2}]}":       "",
		"{explore: {faults: [failed-delete, breaker-timer]}, " + both + "}":          "explore.faults.2: has no effect without cache.breaker",
		"{explore: {max_pause: 1s}, " + both + "}":                                   "explore.max_pause: has no effect",
		"{explore: {max_pause: 999ms}, cache: {write: double-delete}, " + both + "}": "script.1.pause: is longer than explore.max_pause",
	} {
		wantWarning(t, want, Use{Scenario: mustRead(t, text), Explored: true})
	}
}

func TestWarningsOfARunThatIsSteered(t *testing.T) {
	for text, want := range map[string]string{
		"{db: {queue: 9}, script: [{read: 1}]}":                                       "db.queue: has no effect without db.pool",
		"{redis: {failover_after: 1s}, script: [{read: 1}]}":                          "",
		"{until: 1s, script: [{read: 1, rate: 5, for: ever}, {at: 1m, redis: down}]}": "",
	} {
		wantWarning(t, want, Use{Scenario: mustRead(t, text), Steered: true})
	}
}

func TestOwnCodeTakesThePlaceOfTheWholeCacheSection(t *testing.T) {
	own, err := mustRead(t, "{cache: {write: change-log}, script: [{write: 1}]}").ForOwnCode()
	if err != nil || own.Cache.Write != defaults().Cache.Write {
		t.Fatalf("the change log would still delete for the learner's code: %v", err)
	}
	wantWarning(t, "cache.write: has no effect, since your own code", Use{Scenario: own})
}

func TestWarningsAreFew(t *testing.T) {
	got := Warnings(Use{Scenario: mustRead(t, "until: 1s\nscript:\n"+strings.Repeat("- {at: 2s, read: 1}\n", MaxWarnings+5))})
	if len(got) != MaxWarnings+1 || got[MaxWarnings].Message.EN != "5 more warnings are left out" {
		t.Errorf("got %q", got)
	}
}

func TestWarningsNameOnlySettingsThatExist(t *testing.T) {
	listed := slices.Concat(unlimitedAtZero, offAtZero)
	for _, rule := range slices.Concat(idlenesses, unexplored) {
		listed = append(listed, strings.Fields(rule.paths)...)
	}
	for _, path := range listed {
		if !slices.ContainsFunc(defaults().declared, func(s *Setting) bool { return idleness{paths: path}.covers(s.Path) }) {
			t.Errorf("there is no %s", path)
		}
	}
}
