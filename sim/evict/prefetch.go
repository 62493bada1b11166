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
