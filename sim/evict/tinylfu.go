package evict

// TinyLFU is W-TinyLFU, from Einziger, Friedman and Manes, 2017. New keys pass
// through an LRU window. One that leaves it enters a full main cache only if a
// sketch has seen it more often than the key that it would evict. In the main
// cache, a hit moves a key from probation to the protected queue.
//
// The window's size is fixed; Caffeine's adapts.
type TinyLFU struct {
	table
	window, probation, protected *queue
	size                         int
	windowSize, safeSize         int // safeSize is protected's

	sketch       *Sketch
	hash         Hash
	seen, period int

	last lastRequest
}

type lastRequest struct {
	contest      Contest
	held, halved bool
}

const (
	windowPercent    = 1  // of the cache
	protectedPercent = 80 // of the main cache
	periodPerEntry   = 10
	sketchDepth      = 4
	columnsPerEntry  = 4
	countLimit       = 15 // counters have 4 bits
	// A larger cache's sketch widens as it fills, so that unused capacity costs nothing.
	entriesAtFirst = 1 << 10
)

func NewTinyLFU(size int, hash Hash) *TinyLFU {
	if hash == nil {
		hash = func(k Key) uint64 { return uint64(k) }
	}
	p := &TinyLFU{size: size, hash: hash, period: periodPerEntry * size}
	p.windowSize = max(1, size*windowPercent/100)
	p.safeSize = (size - p.windowSize) * protectedPercent / 100
	p.window = p.newQueue("window")
	p.probation = p.newQueue("probation")
	p.protected = p.newQueue("protected")
	entries := size
	for entries > entriesAtFirst {
		entries = (entries + 1) / 2
	}
	p.sketch = NewSketch(columnsPerEntry*entries, sketchDepth, countLimit)
	return p
}

func (p *TinyLFU) Request(k Key) (bool, Key) {
	p.record(k)
	if p.Knows(k) {
		p.promote(k)
		return true, None
	}
	p.window.push(k)
	victim := p.drainWindow()
	p.fitSketch()
	return false, victim
}

func (p *TinyLFU) record(k Key) {
	p.last = lastRequest{}
	p.sketch.Add(p.hash(k))
	p.seen++
	if p.seen == p.period {
		p.sketch.Halve()
		p.seen /= 2
		p.last.halved = true
	}
}

func (p *TinyLFU) promote(k Key) {
	if p.window.has(k) {
		p.window.toFront(k)
		return
	}
	safe := p.protected
	safe.toFront(k)
	if safe.len > p.safeSize {
		demoted := safe.pop()
		p.probation.push(demoted)
	}
}

func (p *TinyLFU) drainWindow() Key {
	w := p.window
	if w.len <= p.windowSize {
		return None
	}
	k := w.pop()
	if p.Len() < p.size {
		p.probation.push(k)
		return None
	}
	return p.contest(k)
}

// contest returns the loser.
func (p *TinyLFU) contest(k Key) Key {
	old := p.probation.back
	if old == None { // size 1
		return k
	}
	mine := p.rate(k)
	theirs := p.rate(old)
	p.note(Contest{mine, theirs})
	if mine.Count <= theirs.Count {
		return k
	}
	p.probation.pop()
	p.probation.push(k)
	return old
}

func (p *TinyLFU) rate(k Key) Entry { return Entry{k, p.sketch.Estimate(p.hash(k))} }

func (p *TinyLFU) note(c Contest) {
	p.last.contest = c
	p.last.held = true
}

func (p *TinyLFU) fitSketch() {
	n := p.Len() * columnsPerEntry
	if n > p.sketch.width {
		p.sketch.widen()
	}
}

func (p *TinyLFU) Len() int { return p.window.len + p.probation.len + p.protected.len }

func (p *TinyLFU) View() View {
	v := viewOf(p.window, p.probation, p.protected)
	for _, q := range v.Queues {
		for i, e := range q.Entries {
			q.Entries[i] = p.rate(e.Key)
		}
	}
	v.Sketch = p.sketch.clone()
	v.Halved = p.last.halved
	if last := p.last; last.held {
		v.Contest = &last.contest
	}
	return v
}
