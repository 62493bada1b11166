package evict

import "math"

// LFU evicts the key with the fewest uses and, among those, the least recently
// used. Counts never age, and are forgotten on eviction. There is one queue
// for each count, linked in order, so each request takes constant time.
type LFU struct {
	table
	tiers     []*tier // by queue
	floor     *tier   // has no uses and no keys, and closes the ring
	spare     []*tier
	len, size int
}

// tier is the keys with one count.
type tier struct {
	*queue
	uses        uint32
	fewer, more *tier
}

func NewLFU(size int) *LFU {
	floor := &tier{}
	floor.fewer = floor
	floor.more = floor
	return &LFU{size: size, floor: floor}
}

func (p *LFU) Request(k Key) (bool, Key) {
	if p.Knows(k) {
		p.promote(k, 1)
		return true, None
	}
	victim := None
	if p.len == p.size {
		victim = p.leastUsed()
		p.Remove(victim)
	}
	p.file(k, 1, p.floor)
	return false, victim
}

func (p *LFU) leastUsed() Key { return p.floor.more.back }

const mostUses = math.MaxUint32 - 1

func (p *LFU) promote(k Key, by int) {
	old := p.tierOf(k)
	n := int64(old.uses) + int64(by)
	uses := uint32(min(n, mostUses))
	if p.keepsPlace(old, uses) {
		old.uses = uses
		p.at(k).count = uses
		return
	}
	below := old.fewer
	p.Remove(k)
	p.file(k, uses, below)
}

// keepsPlace says whether a key is alone in its tier, and overtakes no other. A hot key mostly is.
func (p *LFU) keepsPlace(r *tier, uses uint32) bool { return r.len == 1 && !p.within(r.more, uses) }

// file looks for k's place upwards from r.
func (p *LFU) file(k Key, uses uint32, r *tier) {
	for p.within(r.more, uses) {
		r = r.more
	}
	if r.uses != uses {
		r = p.emptyQueue(uses, r)
	}
	r.push(k)
	p.at(k).count = uses
	p.len++
}

func (p *LFU) within(r *tier, uses uint32) bool { return r != p.floor && r.uses <= uses }

func (p *LFU) Remove(k Key) {
	if !p.Knows(k) {
		return
	}
	r := p.tierOf(k)
	r.remove(k)
	if r.len == 0 {
		r.fewer.more = r.more
		r.more.fewer = r.fewer
		p.spare = append(p.spare, r)
	}
	p.len--
}

func (p *LFU) tierOf(k Key) *tier { return p.tiers[p.at(k).queue-1] }

// emptyQueue links a new tier in, just above another.
func (p *LFU) emptyQueue(uses uint32, below *tier) *tier {
	var r *tier
	if last := len(p.spare) - 1; last >= 0 {
		r = p.spare[last]
		p.spare = p.spare[:last]
	} else {
		r = &tier{queue: p.newQueue("")}
		p.tiers = append(p.tiers, r)
	}
	r.uses = uses
	r.fewer, r.more = below, below.more
	below.more.fewer = r
	below.more = r
	return r
}

func (p *LFU) Len() int { return p.len }

// View joins the queues into one, with the most used first.
func (p *LFU) View() View {
	all := Queue{Name: "by uses"}
	for r := p.floor.fewer; r != p.floor; r = r.fewer {
		all.Entries = append(all.Entries, viewOf(r.queue).Queues[0].Entries...)
	}
	return View{Queues: []Queue{all}, Hand: None}
}
