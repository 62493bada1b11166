package scenario

import (
	"strings"
	"testing"
)

func TestAnImpossibleRedisNamesThePlaceAndTheFix(t *testing.T) {
	for text, want := range map[string]string{
		"redis: {shards: 65}" + oneRead:                              "s.yaml:1: redis.shards: 65 is over the limit of 64",
		"redis: {replicas: 6}" + oneRead:                             "s.yaml:1: redis.replicas: 6 is over the limit of 5",
		"redis: {wait: 1s}" + oneRead:                                "s.yaml:1: redis.wait: needs a replica to wait for; set redis.replicas",
		"redis: {replicas: 1, min_replicas_to_write: 2}" + oneRead:   "would refuse every write; set redis.replicas to at least 2",
		"redis: {shards: 2}\nscript: [{redis: crash, shard: 3}]":     "s.yaml:2: script.1.shard: there is no shard 3; set redis.shards",
		"script: [{redis: down, instance: 2}]":                       "script.1.instance: there is no instance 2; set instances",
		"script: [{redis: isolate, instance: 1}]":                    "isolate needs a replica to take over",
		"script: [{redis: migrate, slots: 0..5, shard: 1, for: 1s}]": "no other shard for slots to come from",
		"script: [{change: {redis.shards: 3}}]":                      "cannot change in mid-run",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}
