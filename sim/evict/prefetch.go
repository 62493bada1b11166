package evict

// Lookahead is how many keys are worth giving to [Prefetch] at a time.
const Lookahead = 64

// Prefetch loads the memory that requests for some keys are about to need, and changes nothing.
// A large policy spends its time waiting for one load after another; these have no branch
// between them, so the CPU overlaps them.
func Prefetch(p Policy, keys []Key) {
	if p, ok := p.(interface{ prefetch([]Key) }); ok {
		p.prefetch(keys)
	}
}

// Reserve makes room for the keys below some number at once, which spares growing in steps.
func Reserve(p Policy, keys int) {
	if p, ok := p.(interface{ reserve(int) }); ok {
		p.reserve(keys)
	}
}

func (t *table) reserve(keys int) {
	if keys > len(t.nodes) {
		t.nodes = grown(t.nodes, Key(keys-1))
	}
}

func (t *table) prefetch(keys []Key) {
	if len(t.nodes) == 0 {
		return
	}
	last, sum := Key(len(t.nodes)-1), uint32(0)
	for _, k := range keys {
		sum += t.nodes[min(k, last)].queue
	}
	if t.sizes != nil {
		for _, k := range keys {
			sum += uint32(t.sizes[min(k, last)])
		}
	}
	t.warmth = sum
}

// prefetchLinked is for a policy in which a hit moves its key, and so changes the key's neighbours.
func (t *table) prefetchLinked(keys []Key) {
	if len(t.nodes) == 0 {
		return
	}
	t.prefetch(keys)
	last, sum := Key(len(t.nodes)-1), uint32(0)
	for _, k := range keys {
		n := &t.nodes[min(k, last)]
		cached := Key(-int32(min(n.queue, 1))) // all ones, or none
		sum += t.nodes[min(n.newer&cached, last)].queue
		sum += t.nodes[min(n.older&cached, last)].queue
	}
	t.warmth += sum
}

func (p *LRU) prefetch(keys []Key) { p.prefetchLinked(keys) }
func (p *LFU) prefetch(keys []Key) { p.prefetchLinked(keys) }
func (p *ARC) prefetch(keys []Key) { p.prefetchLinked(keys) }

func (p *TinyLFU) prefetch(keys []Key) {
	const fitsTheCPU = 1 << 19 // bytes
	p.prefetchLinked(keys)
	if p.sketch.Bytes() < fitsTheCPU {
		return
	}
	// The hashing comes first, so that nothing stands between the loads.
	places := make([]int, 0, Lookahead*sketchDepth)
	for _, k := range keys {
		hash := p.hash(k)
		for row := range sketchDepth {
			word, _ := p.sketch.cells.place(p.sketch.cell(hash, row))
			places = append(places, word)
		}
	}
	words, sum := p.sketch.cells.words, uint32(0)
	for _, word := range places {
		sum += words[word]
	}
	p.warmth += sum
}
