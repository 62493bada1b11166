package evict

// S3FIFO tries new keys in a small queue, a tenth of the cache. Those hit twice
// there move to the main queue. The rest become ghosts, and go straight to the
// main queue if they return. It is from Yang and others, SOSP 2023.
type S3FIFO struct {
	table
	small, main, ghosts *queue
	size, mainSize      int
}

const (
	hitsToStay = 2
	mostHits   = 3
)

func NewS3FIFO(size int) *S3FIFO {
	p := &S3FIFO{size: size, mainSize: size - max(1, size/10)}
	p.small = p.newQueue("small")
	p.main = p.newQueue("main")
	p.ghosts = p.newGhosts("ghost")
	return p
}

func (p *S3FIFO) Request(k Key) (bool, Key) {
	ghost := p.ghosts.has(k)
	if p.Knows(k) && !ghost {
		p.countHit(p.at(k))
		return true, None
	}
	p.Remove(k)
	victim := None
	for p.Len() == p.size {
		victim = p.evict()
	}
	if ghost {
		p.main.push(k)
	} else {
		p.small.push(k)
	}
	return false, victim
}

func (p *S3FIFO) countHit(n *node) {
	if n.count < mostHits {
		n.count++
	}
}

// evict returns None if it only moved keys.
func (p *S3FIFO) evict() Key {
	if p.main.load() > p.mainSize {
		return p.evictMain()
	}
	if p.small.len == 0 {
		return p.evictMain()
	}
	return p.evictSmall()
}

func (p *S3FIFO) evictSmall() Key {
	for p.small.len > 0 {
		k := p.small.pop()
		hits := p.at(k).count
		if hits < hitsToStay {
			p.remember(k)
			return k
		}
		p.main.push(k)
	}
	return None
}

func (p *S3FIFO) evictMain() Key {
	for {
		k := p.main.pop()
		hits := p.at(k).count
		if hits == 0 {
			return k
		}
		// Each hit buys one more lap.
		p.main.push(k)
		p.at(k).count = hits - 1
	}
}

func (p *S3FIFO) remember(k Key) {
	g := p.ghosts
	g.push(k)
	for g.load() > p.mainSize {
		g.pop()
	}
}

func (p *S3FIFO) Len() int { return p.small.len + p.main.len }

func (p *S3FIFO) View() View { return viewOf(p.small, p.main, p.ghosts) }
