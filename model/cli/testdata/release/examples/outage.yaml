# Steady, skewed traffic, and a Redis that hangs for ten seconds.
instances: 2
db: {rows: 5000, latency: 30ms, pool: 20, timeout: 1s}
cache:
  ttl: 120s
  jitter: 30s
  l1: {ttl: 5s, capacity: 500}
  breaker: {failures: 5, open_for: 5s, successes: 2}
script:
  - {warm: 1..5000}
  - {read: 1..5000, rate: 500, for: 30s, pick: zipf, skew: 0.9}
  - {write: 1..5000, rate: 5, for: 30s, pick: zipf, skew: 0.9}
  - {at: 10s, redis: hang}
  - {at: 20s, redis: up}
