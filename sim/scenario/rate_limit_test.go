package scenario

import (
	"slices"
	"strings"
	"testing"
)

func TestARateLimitRefusesWhatWouldHaveNoEffect(t *testing.T) {
	for limit, want := range map[string]string{
		"{algorithm: fixed-window, burst: 10}":                   "rate_limit.burst: has an effect only with a token bucket",
		"{algorithm: leaky-bucket, ramp: 5s}":                    "rate_limit.ramp: has an effect only with",
		"{shared: on, ramp: 5s}":                                 "a token bucket that is not shared",
		"{window: 1s}":                                           "rate_limit.window: has an effect only with a fixed or sliding window",
		"{algorithm: sliding-log, queue: 5}":                     "rate_limit.queue: has an effect only with a leaky bucket",
		"{without_redis: closed}":                                "only with a shared limit",
		"{algorithm: sliding-log, per_second: 5, window: 100ms}": "would let in 0.5 reads",
		"{algorithm: fixed-window, window: 1500us}":              "whole number of milliseconds",
		"{algorithm: sliding-window}":                            "sliding-log",
	} {
		if _, err := read("{rate_limit: " + limit + ", script: [{read: 1}]}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", limit, err, want)
		}
	}
}

func TestAnAlgorithmsKeysCanBeTakenBack(t *testing.T) {
	const bucket = "{rate_limit: {burst: 5, ramp: 3s}, script: [{read: 1}]}"
	s := mustRead(t, bucket)
	for _, c := range []struct {
		path, value string
		want        []string
	}{
		{"rate_limit.algorithm", "sliding-log", []string{"rate_limit.burst", "rate_limit.ramp"}},
		{"rate_limit.shared", "on", []string{"rate_limit.ramp"}},
		{"rate_limit.per_second", "7", nil},
	} {
		displaced := s.Displaced(c.path, c.value)
		if !slices.Equal(displaced, c.want) {
			t.Errorf("%s displaces %v, want %v", c.path, displaced, c.want)
		}
		assignments := []string{c.path + "=" + c.value}
		for _, path := range displaced {
			assignments = append(assignments, path+"=default")
		}
		mustRead(t, bucket, assignments...)
	}
}
