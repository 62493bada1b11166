package replay

import (
	"slices"
	"strings"
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/lang"
	"cachelab/sim/replay/accesslog"
)

// Policies is every policy that can be replayed.
var Policies = append(slices.Clone(evict.Online), evict.Optimum)

// Options says what to replay a log through: each policy, at each capacity, with each TTL.
type Options struct {
	accesslog.Format
	Policies   []string // if empty, all that have a form for the other options
	Capacities []int    // if empty, and there is no Target, a range that suits the log
	InBytes    bool     // capacities are bytes, not entries
	TTLs       []time.Duration
	Target     float64 // a hit ratio to find each policy's smallest capacity for, or 0
	// Progress, if set, is told what share of the runs is done, once the log
	// has been read. It is called from several goroutines.
	Progress func(share float64)
}

// Check finds a mistake in the options, before any log is read.
func (o Options) Check() error {
	for _, name := range o.Policies {
		if !slices.Contains(Policies, name) {
			return lang.Errorf("unknown policy %q; choose from %s", name, strings.Join(Policies, ", "))
		}
		if !o.allows(name) {
			return lang.Errorf("%s; choose from %s", o.noForm([]string{name}), strings.Join(o.allowed(), ", "))
		}
	}
	if err := o.checkCapacities(); err != nil {
		return err
	}
	if len(o.TTLs) > MaxTTLs {
		return lang.Errorf("%d TTLs are over the limit of %d", len(o.TTLs), MaxTTLs)
	}
	for _, ttl := range o.TTLs {
		if ttl <= 0 || ttl > MaxTTL {
			return lang.Errorf("a TTL is more than 0 and at most 10 years, not %s; for none, leave out --ttl", ttl)
		}
	}
	return o.Format.Check()
}

func (o Options) checkCapacities() error {
	if len(o.Capacities) > MaxCapacities {
		return lang.Errorf("%d capacities are over the limit of %d", len(o.Capacities), MaxCapacities)
	}
	if len(o.Capacities)*len(o.TTLs) > MaxCapacities {
		return lang.Errorf("%d capacities times %d TTLs are over the limit of %d", len(o.Capacities), len(o.TTLs), MaxCapacities)
	}
	for _, capacity := range o.Capacities {
		if o.InBytes && (capacity < 1 || capacity > MaxByteCapacity) {
			return lang.Errorf("a capacity in bytes is from 1B to 1PB")
		}
		if !o.InBytes && (capacity < 1 || capacity > MaxCapacity) {
			return lang.Errorf("a capacity is from 1 to %d entries, not %d", MaxCapacity, capacity)
		}
	}
	return nil
}

// allows says whether a policy has a defined form under these options. With a TTL, when an entry was
// filled matters as well as when it is next used, so Belady's rule is no longer the best.
func (o Options) allows(policy string) bool {
	if o.InBytes {
		return slices.Contains(evict.SizeAware, policy)
	}
	return policy != evict.Optimum || len(o.TTLs) == 0
}

func (o Options) allowed() []string {
	return slices.DeleteFunc(slices.Clone(Policies), func(name string) bool { return !o.allows(name) })
}

func (o Options) noForm(policies []string) lang.Text {
	if o.InBytes {
		return lang.Textf("there is no defined form of %s with sizes in bytes", strings.Join(policies, ", "))
	}
	return lang.Textf("there is no defined form of %s with a TTL", strings.Join(policies, ", "))
}

// tidied has each policy, capacity and TTL once, and no list empty that has a default.
func (o Options) tidied() Options {
	var policies []string
	for _, name := range o.Policies {
		if !slices.Contains(policies, name) {
			policies = append(policies, name)
		}
	}
	if len(policies) == 0 {
		policies = o.allowed()
	}
	o.Policies = policies
	o.NeedSizes = o.InBytes
	o.NeedTimes = len(o.TTLs) > 0
	o.Capacities = slices.Compact(slices.Sorted(slices.Values(o.Capacities)))
	o.TTLs = slices.Compact(slices.Sorted(slices.Values(o.TTLs)))
	if !o.NeedTimes {
		o.TTLs = []time.Duration{0}
	}
	return o
}

// capacitiesUpTo is the last few of 1, 2, 5, 10, 20... up to the room that every key needs.
func capacitiesUpTo(room int) []int {
	const most = 9
	var capacities []int
	for power := 1; power <= room; power *= 10 {
		for _, capacity := range []int{power, 2 * power, 5 * power} {
			if capacity <= room {
				capacities = append(capacities, capacity)
			}
		}
	}
	return capacities[max(0, len(capacities)-most):]
}
