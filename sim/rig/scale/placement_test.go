package scale

import (
	"fmt"
	"slices"
	"testing"
)

func TestARingMovesOnlyTheChangedNodesKeys(t *testing.T) {
	for seed := range uint64(40) {
		nodes, points := nodesUpTo(2+int(seed%7)), 1+int(seed*seed%50)
		changed := nodes[int(seed)%len(nodes)]
		with := newRing(nodes, points, seed)
		without := newRing(slices.DeleteFunc(slices.Clone(nodes), func(n Node) bool { return n == changed }), points, seed)
		for i := range 500 {
			key := fmt.Sprint("k", i)
			// Unsigned subtraction is the clockwise distance.
			nearest := slices.MinFunc(with, func(a, b Point) int { return int(int64(a.At-Hash(key)) - int64(b.At-Hash(key))) })
			if owner := with.Owner(key); owner != nearest.Node || owner != changed && owner != without.Owner(key) {
				t.Fatalf("seed %d: %s is on %s, nearest to %s, and without %s on %s", seed, key, owner, nearest.Node, changed, without.Owner(key))
			}
		}
	}
}

func TestRebalancingOnlyFillsTheNewNode(t *testing.T) {
	for count := 2; count <= mostNodes; count++ {
		before, joiner, held := newSlots(nodesUpTo(count)), Node('A'+count), map[Node]int{}
		for slot, node := range before.rebalanced(count, joiner) {
			if held[node]++; node != joiner && node != before[slot] {
				t.Fatalf("slot %d went from %s to %s", slot, before[slot], node)
			}
		}
		for _, node := range nodesUpTo(count + 1) {
			if fair := SlotCount / (count + 1); held[node] < fair || held[node] > fair+count {
				t.Errorf("%s has %d slots, among %d nodes", node, held[node], count+1)
			}
		}
	}
}
