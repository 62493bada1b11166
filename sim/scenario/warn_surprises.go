package scenario

import (
	"math"
	"strings"

	"github.com/bits-and-blooms/bloom/v3"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// In these, 0 could be taken to allow nothing, or to mean at once.
var (
	unlimitedAtZero = strings.Fields(`db.pool db.queue db.timeout clients.timeout redis.ops_per_second redis.max_keys
		cache.l1.capacity cache.breaker.probes cache.singleflight.timeout`)
	offAtZero = strings.Fields(`cache.null_ttl cache.retry_deletes redis.wait redis.snapshot_every`)

	zeroIsNoLimit = lang.Textf("0 means no limit; write off if you mean that")
	zeroIsOff     = lang.Textf("0 turns it off; write off if you mean that")
)

// checkSurprises is for values that have an effect, but hardly the one that they were written for.
func (a *audit) checkSurprises(p *plot, s *Scenario) {
	a.checkZeros(s, unlimitedAtZero, zeroIsNoLimit)
	a.checkZeros(s, offAtZero, zeroIsOff)
	if s.DB.Empty > s.DB.Rows {
		a.caution(s.written("db.empty_rows"), lang.Textf("only the %s rows of db.rows exist", lang.Number(s.DB.Rows)))
	}
	if s.Cache.Disabled || s.Cache.Replaced {
		return
	}
	if s.Cache.Lease && s.Cache.L1 != nil {
		a.checkOverruledByLease(s.written("cache.l1.clear_last"))
		a.checkOverruledByLease(s.written("cache.l1.guard_backfill"))
	}
	if s.Cache.Bloom != nil && !p.Explored {
		a.checkFilterSize(p, s)
	}
}

func (a *audit) checkZeros(s *Scenario, paths []string, why lang.Text) {
	for _, path := range paths {
		if v := s.written(path); v.Present() && !v.IsOff() && s.Setting(path).Value == off {
			a.caution(v, why)
		}
	}
}

func (a *audit) checkOverruledByLease(v yamldoc.Value) {
	if v.IsOff() {
		a.caution(v, lang.Textf("stays on, since cache.lease turns it on"))
	}
}

// checkFilterSize speaks up once twice as many absent keys pass as were asked for.
func (a *audit) checkFilterSize(p *plot, s *Scenario) {
	filter := s.Cache.Bloom
	keys := s.DB.Rows
	if filter.Holds == cache.CachedKeys {
		keys = p.widestRead / int64(s.Instances)
	} else if p.onDrive {
		keys += s.Drive.Files
	}
	bits, hashes := bloom.EstimateParameters(filter.Expected, filter.FalsePositive)
	setShare := 1 - math.Exp(-float64(hashes)*float64(keys)/float64(bits))
	if passing := math.Pow(setShare, float64(hashes)); keys > int64(filter.Expected) && passing > min(2*filter.FalsePositive, 0.99) {
		a.caution(s.written("cache.bloom.expected"), lang.Textf("the filter is sized for %s keys and gets %s, so about %.3g%% of absent keys pass it; raise it",
			lang.Number(int64(filter.Expected)), lang.Number(keys), 100*passing))
	}
}
