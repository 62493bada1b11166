package evict

// Repeat is some more requests for the key that was requested last, which must be cached.
// It leaves p as that many calls of Request would, without making them all.
func Repeat(p Policy, k Key, times int) {
	for range min(times, mostHits) { // then no order changes, nor any mark
		p.Request(k)
	}
	if counting, ok := p.(interface{ countMore(Key, int) }); ok && times > mostHits {
		counting.countMore(k, times-mostHits)
	}
}

func (p *LFU) countMore(k Key, times int) { p.promote(k, times) }

func (p *TinyLFU) countMore(k Key, times int) {
	// Four halvings empty every other counter, and after that the sketch goes round in a circle.
	if settled := 5 * p.period; times > settled {
		times = settled + (times-settled)%(p.period-p.period/2)
	}
	for times > 0 {
		step := min(times, p.period-p.seen)
		counted := min(step, countLimit)
		p.seen += step - counted
		for range counted {
			p.record(k)
		}
		times -= step
	}
}
