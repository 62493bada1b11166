package scale

import "cachelab/sim/cache"

// SlotCount is Redis Cluster's.
const SlotCount = cache.Slots

// Slots is Redis Cluster's table of the node that serves each slot.
type Slots [SlotCount]Node

func newSlots(nodes []Node) *Slots {
	var table Slots
	for slot := range table {
		table[slot] = nodes[slot*len(nodes)/SlotCount]
	}
	return &table
}

func (table *Slots) Owner(key string) Node {
	return table[cache.Slot(key)]
}

// rebalanced gives a new node its share, from the lowest slots of each of the others.
func (table *Slots) rebalanced(others int, joiner Node) *Slots {
	after, held := *table, map[Node]int{}
	for _, node := range table {
		held[node]++
	}
	for slot, node := range table {
		if held[node] > SlotCount/(others+1) {
			after[slot] = joiner
			held[node]--
		}
	}
	return &after
}
