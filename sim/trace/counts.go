package trace

import (
	"cachelab/sim/cache"
	"cachelab/sim/overload"
)

// Counts is how many events of each kind have happened, sampled or not.
type Counts [len(kinds)]int32

// Of is the total for some kinds.
func (c *Counts) Of(some ...Kind) int {
	total := 0
	for _, kind := range some {
		total += int(c[indexOf(kind)])
	}
	return total
}

func (c *Counts) Requests() int { return c.Of(ReadStart, WriteStart, BuyStart) }
func (c *Counts) Errors() int   { return c.Of(ReadError, WriteError, BuyError) }
func (c *Counts) NullHits() int { return c.Of(cache.L1Null, cache.RedisNull) }
func (c *Counts) Hits() int     { return c.Of(cache.L1Hit, cache.RedisHit) + c.NullHits() }

// Answered is the requests that have ended without an error.
func (c *Counts) Answered() int {
	return c.Of(ReadDone, ReadAbsent, ReadMiss, ReadStale, WriteDone, WriteAbsent) +
		c.Of(BuyDone, BuySoldOut, BuyRepeat, BuyOversold, BuyDouble)
}

// Lookups is the attempts at a read that got as far as the cache.
func (c *Counts) Lookups() int {
	return c.Of(ReadStart, overload.Retry) - c.Of(overload.RateRefuse, overload.RateLeave)
}

// Waiting is the requests that have begun and not ended.
func (c *Counts) Waiting() int { return c.Requests() - c.Errors() - c.Answered() }

// Followers is the reads that are waiting for another's load.
func (c *Counts) Followers() int { return c.Of(FlightWait) - c.Of(cache.FlightShare) }

// InDB is the reads and writes that are running or queued in the database.
func (c *Counts) InDB() int {
	return c.Of(DBQuery, DBUpdate) - c.Of(DBReply, DBError, DBCommit, DBRollback, OrderMade, OrderNoStock, OrderRepeat)
}

// Unsaved is the writes that write-behind has taken and still owes the database.
func (c *Counts) Unsaved() int {
	return c.Of(cache.BehindBuffer) - c.Of(cache.BehindSaved, cache.BehindLost)
}

// Totals is the Results that are plain counts; the peak and latencies stay zero.
func (c *Counts) Totals() Results {
	return Results{
		Requests:     c.Requests(),
		L1Hits:       c.Of(cache.L1Hit),
		RedisHits:    c.Of(cache.RedisHit),
		NullHits:     c.NullHits(),
		BloomRejects: c.Of(cache.BloomReject),
		Shared:       c.Of(cache.FlightShare),
		RedisCalls:   c.Of(cache.RedisCall),
		DBQueries:    c.Of(DBQuery),
		StaleReads:   c.Of(ReadStale),
		Errors:       c.Errors(),
		CacheErrors:  c.Of(cache.CacheError),
		DBWrites:     c.Of(DBUpdate),
		LostWrites:   c.Of(cache.BehindLost),
		Retries:      c.Of(overload.Retry),
		Refused:      c.Of(overload.RateRefuse, cache.LimitShed, DBShed),
		Sold:         c.Of(OrderMade),
		Oversold:     c.Of(OrderOversold),
		DoubleOrders: c.Of(OrderDouble),
		SoldOut:      c.Of(BuySoldOut),
	}
}

// CountedNames lists the results that Totals has.
func CountedNames() (names []string) {
	var oneOfEach Counts
	for kind := range oneOfEach {
		oneOfEach[kind] = 1
	}
	for _, m := range oneOfEach.Totals().Metrics() {
		if m.Value > 0 {
			names = append(names, m.Name)
		}
	}
	return names
}
