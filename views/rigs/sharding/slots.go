package sharding

import (
	"fmt"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/rig/scale"
	"cachelab/views/canvas"
)

const slotLabel, slotFoot = 6, 3 // columns before the table, and rows after it

// slotGrid is the finest table of slots that fits. Its sides are powers of two, so that its cells are equal.
func slotGrid(c canvas.Canvas) (columns, perCell int) {
	columns, rows := 16, 8
	for 2*columns <= c.W-slotLabel {
		columns *= 2
	}
	for 2*rows <= c.H-slotFoot {
		rows *= 2
	}
	return columns, max(1, scale.SlotCount/(columns*rows))
}

func drawSlotTable(c canvas.Canvas, s scale.Shards, table *scale.Slots, l lang.Lang) {
	columns, perCell := slotGrid(c)
	cells := scale.SlotCount / perCell
	followed := -1
	if s.Following >= 0 {
		k, y := s.Lookups[s.Following], cells/columns+1
		followed = cache.Slot(k.Key) / perCell
		c.Fit(0, y, fmt.Sprintf(l.T("● %s: slot %d", "● %s：槽 %d"), k.Key, cache.Slot(k.Key)), canvas.Strong)
		c.Line(2, y+1, lookupRoute(k, l))
	}
	for i := range cells {
		x, y, node := slotLabel+i%columns, i/columns, table[i*perCell+perCell/2]
		if i%columns == 0 {
			c.Sub(0, y, slotLabel-1, 1).Right(0, fmt.Sprint(i*perCell), canvas.Faint)
		}
		if s.Nodes[node-'A'].Dead {
			c.Repeat(x, y, 1, "✗", canvas.Bad)
		} else {
			c.Repeat(x, y, 1, node.String(), nodeInk(node))
		}
	}
	if followed >= 0 {
		mark := "●"
		if columns >= 64 { // one cell among so many is lost
			mark = " ● "
		}
		c.Text(slotLabel+followed%columns-canvas.Width(mark)/2, followed/columns, mark, canvas.Callout)
	}
}
