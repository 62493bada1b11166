package replay

import "time"

// The limits of a replay, beside those of its log. docs/replay.md states them.
const (
	MaxKeys           = 50_000_000
	MaxKeyBytes       = 2 << 30 // of all distinct keys, with 8 bytes added to each
	MaxBeladyRequests = 250_000_000
	MaxCapacity       = 1_000_000_000
	MaxByteCapacity   = 1_000_000_000_000_000
	MaxCapacities     = 100 // times the TTLs
	MaxTTLs           = 10
	MaxTTL            = 10 * 365 * 24 * time.Hour
)
