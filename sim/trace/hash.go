package trace

import (
	"time"

	"cachelab/sim/cache"
)

// The hash is FNV-1a a word at a time, with a shift to carry high bits down.
// hash/fnv takes bytes through an interface, several times slower.
const fnvOffset, fnvPrime = 14695981039346656037, 1099511628211

func (r *Recorder) mixEvent(at time.Duration, actor *Actor, kind int, e *cache.Event) {
	r.mix(uint64(at))
	r.mix(uint64(kind))
	r.mixText(e.Key)
	r.mixText(e.Value)
	if actor != nil {
		r.mix(uint64(actor.ID)<<16 | uint64(actor.Instance))
	}
	if e.Step != cache.RedisHit && e.Step != cache.RedisNull { // their TTL is looked up only for playback
		r.mix(uint64(e.TTL))
	}
}

func (r *Recorder) mix(word uint64) {
	r.hash = (r.hash ^ word) * fnvPrime
	r.hash ^= r.hash >> 32
}

func (r *Recorder) mixText(s string) {
	word := uint64(len(s))
	for i := range len(s) {
		if word = word<<8 | uint64(s[i]); i%7 == 6 {
			r.mix(word)
			word = 0
		}
	}
	r.mix(word)
}
