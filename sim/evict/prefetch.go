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
	sum := uint32(0)
	for _, k := range keys {
		if int(k) < len(t.nodes) {
			sum += t.nodes[k].queue
		}
		if int(k) < len(t.sizes) {
			sum += uint32(t.sizes[k])
		}
	}
	t.warmth = sum
}

func (p *TinyLFU) prefetch(keys []Key) {
	p.table.prefetch(keys)
	sum := uint32(0)
	for _, k := range keys {
		hash := p.hash(k)
		for row := range sketchDepth {
			sum += *p.sketch.cell(hash, row)
		}
	}
	p.warmth += sum
}
