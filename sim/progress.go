package sim

import "time"

// progress is the share of a run's requests that have ended.
type progress struct {
	show         func(share float64) // may be nil
	begun, total int64
	shown        float64

	lastArrival time.Duration
	quiet       bool // no request has begun since the latest report
	quietFrom   int  // the turn
}

// usualTurns is more than a request takes, unless it polls.
const usualTurns = 32

func (p *progress) begin(at time.Duration) {
	p.begun++
	p.lastArrival = at
	p.quiet = false
}

func (p *progress) report(turn int, ended int64, clock Clock) {
	if p.show == nil {
		return
	}
	if !p.quiet {
		p.quiet = true
		p.quietFrom = turn
	}
	done := float64(ended)
	// The work of requests that poll goes by the clock, so they count for the part of the wait that is over.
	inFlight, wait := p.begun-ended, clock.Horizon()-p.lastArrival
	if int64(turn-p.quietFrom) > usualTurns*inFlight && wait > 0 {
		done += float64(inFlight) * min(1, float64(clock.Now()-p.lastArrival)/float64(wait))
	}
	all := max(1, p.total+int64(clock.Waiting().InBatch))
	p.shown = max(p.shown, min(1, done/float64(all)))
	p.show(p.shown)
}
