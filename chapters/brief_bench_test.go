package chapters

import (
	"testing"
	"time"
)

// BenchmarkDesign judges par as the screens do, recorded for playing, and then reviews it.
func BenchmarkDesign(b *testing.B) {
	_, all := builtInBriefs(b)
	for _, brief := range all {
		b.Run(brief.ID, func(b *testing.B) {
			var first, judging, reviewing time.Duration
			for b.Loop() {
				began := time.Now()
				j := must(must(brief.Plan(brief.Par))(b).Judge(b.Context(), Judging{Watched: true, OnOutcome: func(o Outcome) {
					if o.Trial == brief.Trials[0] {
						first += time.Since(began)
					}
				}}))(b)
				judging += time.Since(began)
				began = time.Now()
				must(j.Review(b.Context(), Notes{}, nil))(b)
				reviewing += time.Since(began)
			}
			for unit, total := range map[string]time.Duration{"ms-to-first": first, "ms-to-judge": judging, "ms-to-review": reviewing} {
				b.ReportMetric(float64(total.Milliseconds())/float64(b.N), unit)
			}
		})
	}
}
