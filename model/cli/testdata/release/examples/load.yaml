# Two seconds of skewed traffic, with keys that expire on the way.
db: {rows: 200, latency: 10ms}
cache: {ttl: 1s, singleflight: on}
script:
  - {read: 1..200, rate: 500, for: 2s, pick: zipf}
