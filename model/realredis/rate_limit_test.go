package realredis_test

import "testing"

// The scripts meet Redis's own Lua here, at times that have more digits than its tostring keeps.
func sharedLimitsAgree(t *testing.T, server *server) {
	for _, algorithm := range []string{"token-bucket", "fixed-window", "sliding-log", "sliding-counter", "leaky-bucket"} {
		t.Run(algorithm, func(t *testing.T) {
			server.agree(t, parse(t, `{instances: 3, rate_limit: {algorithm: `+algorithm+`, per_second: 7, shared: on}, script: [
				{at: 0.7s, read: 1..9, rate: 90, for: 1.5s}, {at: 1.9s, redis: flush}, {at: 8000h, read: 1..9, rate: 23, for: 2s}]}`))
		})
	}
}
