package replay

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/replay/accesslog"
)

func (r *Report) warn(text lang.Text) { r.Warnings = append(r.Warnings, text) }

// warnOfKeys points out the two shapes that a wrong column or format gives.
func (r *Report) warnOfKeys(hottest string, hottestRequests int) {
	const fewestToJudge = 4
	share := func(n int) float64 { return 100 * float64(n) / float64(r.Requests) }
	switch {
	case r.Requests < fewestToJudge:
	case share(r.Keys) >= 95:
		r.warn(lang.Textf("nearly every key is distinct: %s in %s requests, such as %s. If those are not keys, check --format and --column",
			lang.Number(r.Keys), lang.Number(r.Requests), accesslog.Listed(r.FirstKeys[:2])))
	case share(hottestRequests) >= 80:
		r.warn(lang.Textf("nearly all requests are for one key: %.1f%% for %s. If that is not a key, check --format and --column",
			share(hottestRequests), accesslog.Listed([]string{hottest})))
	}
}

// explain adds what the options did not bring about.
func (r *Report) explain(asked Options, sizeless int) {
	if leftOut := slices.DeleteFunc(slices.Clone(Policies), asked.allows); len(asked.Policies) == 0 && len(leftOut) > 0 {
		r.Notes = append(r.Notes, asked.noForm(leftOut))
	}
	if asked.Time != "" && len(asked.TTLs) == 0 {
		r.warn(lang.Textf("--time-column changes no result without --ttl"))
	}
	if asked.Size != "" && !asked.InBytes {
		r.warn(lang.Textf("the capacities count entries, so sizes only give the byte hit ratio; for bytes, write a unit, as in --capacity 64MB"))
	}
	if sizeless > 0 {
		r.warn(lang.Textf("keys that never have a size, and so take no room: %s of %s", lang.Number(sizeless), lang.Number(r.Keys)))
	}
	for _, sweep := range r.Sweeps {
		if sweep.TTL > r.Span {
			r.warn(lang.Textf("the log covers only %s, so nothing expires with a TTL of %s", ShortDuration(r.Span), ShortDuration(sweep.TTL)))
		}
		if r.Target == 0 || len(sweep.Smallest) > 0 {
			continue
		}
		target, most := 100*r.Target, 100*sweep.Ceiling.HitRatio
		if sweep.TTL == 0 {
			r.Notes = append(r.Notes, lang.Textf("no capacity reaches %.6g%%; the most is %.2f%%", target, most))
		} else {
			r.Notes = append(r.Notes, lang.Textf("no capacity reaches %.6g%% with a TTL of %s; the most is %.2f%%", target, ShortDuration(sweep.TTL), most))
		}
	}
}
