package scene

import (
	"fmt"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// server is one app server, or all those that have no room of their own.
type server struct {
	trace.Server
	first, last int // instances, from 0
}

func (s server) several() bool { return s.last > s.first }

func (s server) has(e *trace.Event) bool { return s.first <= e.Server() && e.Server() <= s.last }

func (s server) number() string {
	if s.several() {
		return fmt.Sprintf("%d-%d", s.first+1, s.last+1)
	}
	return fmt.Sprint(s.first + 1)
}

// serversIn divides the fleet among some rooms.
func (p painter) serversIn(rooms int) []server {
	all := p.now.Instances
	servers := make([]server, min(all, rooms, trace.NamedServers+1))
	for i := range servers {
		servers[i] = server{*p.Census.Servers[i], i, i}
	}
	rest := &servers[len(servers)-1]
	rest.last = all - 1
	for _, other := range p.Census.Servers[len(servers):] {
		rest.Server = rest.Plus(*other)
	}
	return servers
}

// drawServers puts a fleet in one frame, which the wires join, so that none has to cross another.
func (p painter) drawServers(c canvas.Canvas) {
	border := p.border(playback.AtServer, false)
	if p.now.Instances == 1 {
		p.drawOnlyServer(node(c, p.l.T("app server", "应用实例"), border))
		return
	}
	inside := node(c, fmt.Sprintf(p.l.T("%s app servers", "%s 个应用实例"), lang.Number(p.now.Instances)), border)
	if p.Alike {
		all := p.serversIn(1)[0]
		p.drawGates(inside, all, slices.Concat(p.gates(all)))
		return
	}
	servers := p.serversIn(inside.H)
	if len(servers) < p.now.Instances {
		servers = p.serversIn(max(2, inside.H/3))
	}
	each := inside.H / len(servers)
	for i, s := range servers {
		room := inside.Rows(i*each, each)
		name := fmt.Sprintf(p.l.T(plural(s.last-s.first+1, "server %s", "servers %s"), "实例 %s"), s.number())
		ink := canvas.Faint
		if !p.Crowd && p.Latest.Actor != 0 && s.has(p.Latest) {
			ink = canvas.Accent
		}
		trouble := p.serverTrouble(s)
		switch {
		case each >= 5:
			room = node(c.Sub(1, 1+i*each, c.W-2, each), name, ink)
		case each >= 3:
			room.Repeat(room.Text(0, 0, name+" ", canvas.Strong), 0, room.W, "┄", ink)
			room = room.Rows(1, each)
		default:
			room = room.Sub(room.Text(0, 0, s.number()+" ", canvas.Strong), 0, room.W, each)
		}
		if trouble.long != "" {
			drawFacts(room.Rows(0, 1), []fact{trouble})
			room = room.Rows(1, room.H)
		}
		before, after := p.gates(s)
		p.drawGates(room, s, slices.Concat(before, after))
	}
}

// drawOnlyServer ends each half of the read path level with its wire, if they have the room.
func (p painter) drawOnlyServer(c canvas.Canvas) {
	s := p.serversIn(1)[0]
	before, after := p.gates(s)
	split := p.redis.wire.back
	if rowsNeeded(before, 2) > split || rowsNeeded(after, 3) > c.H-split {
		p.drawGates(c, s, slices.Concat(before, after))
		return
	}
	between := 0
	if c.H-split > rowsNeeded(after, 8)+2 {
		between = 1
	}
	p.drawGates(c.Rows(0, split), s, before)
	rest := c.Rows(split+between, c.H)
	if spare := rest.H - rowsWanted(after); spare >= 2 && !p.Crowd {
		p.drawInHand(rest.Rows(0, spare-1))
		rest = rest.Rows(spare, rest.H)
	}
	p.drawGates(rest, s, after)
}

// rowsWanted is enough for all that the gates have to say, with a blank row between them.
func rowsWanted(gates []gate) int {
	rows := len(gates) - 1
	for _, g := range gates {
		rows += 1 + g.factRows + g.bodyRows
	}
	return rows
}

// rowsNeeded has a row for each gate's name, and up to so many for what it holds.
func rowsNeeded(gates []gate, forBody int) (rows int) {
	for _, g := range gates {
		rows += 1 + min(forBody, g.bodyRows)
	}
	return rows
}

func (p painter) drawGates(c canvas.Canvas, s server, gates []gate) {
	// Those that only count calls give way to those that do something.
	drop := func(node trace.Node, forBody int) {
		if rowsNeeded(gates, forBody) > c.H && len(gates) > 1 {
			gates = slices.DeleteFunc(gates, func(g gate) bool { return g.caller && g.node == node })
		}
	}
	drop(trace.Redis, 3)
	if rowsNeeded(gates, 1) > c.H {
		gates = slices.DeleteFunc(gates, func(g gate) bool { return g.hidden })
	}
	drop(trace.DB, 1)
	if len(gates) > c.H {
		drawChips(c, gates)
		return
	}
	heights, spare := shareRows(gates, c.H)
	y := 0
	for i, g := range gates {
		if g.caller && i == len(gates)-1 && p.now.Instances == 1 {
			y = c.H - heights[i]
		}
		p.drawGate(c.Rows(y, heights[i]), s, g)
		y += heights[i]
		if spare >= len(gates)-1 {
			y++
		}
	}
}

// shareRows gives each gate a row, and then more in order of use.
func shareRows(gates []gate, rows int) (heights []int, spare int) {
	heights = slices.Repeat([]int{1}, len(gates))
	spare = rows - len(gates)
	grow := func(want func(gate) int, keep int) {
		for grown := true; grown; {
			grown = false
			for i, g := range gates {
				if spare > keep && heights[i] < want(g) {
					heights[i]++
					spare--
					grown = true
				}
			}
		}
	}
	grow(func(g gate) int { return 1 + min(1, g.bodyRows) }, 0)
	grow(func(g gate) int {
		if g.caller {
			return 1
		}
		return 2 + min(4, g.bodyRows)
	}, 0)
	grow(func(g gate) int { return 2 }, 0)
	grow(func(g gate) int { return 2 + min(8, g.bodyRows) }, 0)
	grow(func(g gate) int { return 1 + g.factRows + g.bodyRows }, len(gates)-1)
	return heights, spare
}

func (p painter) drawGate(c canvas.Canvas, s server, g gate) {
	if g.hidden {
		return
	}
	active := !p.Crowd && !p.Finished && p.Latest.Actor != 0 && p.Latest.Node == g.node && s.has(p.Latest)
	ink := canvas.Plain
	if active {
		ink = canvas.Title
	}
	factRows := clamp(c.H-1-min(g.bodyRows, 3), 0, 1)
	if g.body == nil {
		factRows = c.H - 1
	} else if c.H >= 1+g.factRows+g.bodyRows {
		factRows = g.factRows
	}
	facts := g.facts
	if g.body != nil && c.H > 1 {
		facts = append(g.body(c.Rows(1+factRows, c.H)), facts...)
	} else if g.gist.long != "" {
		facts = append([]fact{g.gist}, facts...)
	}
	if factRows == 0 {
		name := parts.FirstFitting(c.W, g.name, g.short)
		if len(facts) > 0 && canvas.Width(name+" "+facts[0].long) > c.W {
			name = g.short
		}
		drawFacts(c.Sub(c.Fit(0, 0, name, ink)+1, 0, c.W, 1), facts)
		return
	}
	end := c.Fit(0, 0, parts.FirstFitting(c.W, g.name, g.short), ink)
	if word := parts.WordFor(p.Latest, p.l); active && !g.caller && end+canvas.Width(word.Text) < c.W {
		c.Right(0, word.Text, word.Ink)
	}
	drawFacts(c.Sub(min(1, c.W/24), 1, c.W, factRows), facts)
}

// drawChips is for more gates than rows: each says one thing, and those with nothing to say go last.
func drawChips(c canvas.Canvas, gates []gate) {
	var busy, idle []canvas.Span
	for _, g := range gates {
		facts := slices.DeleteFunc(append([]fact{g.gist}, g.facts...), func(f fact) bool { return f.short == "" })
		if g.hidden {
			continue
		}
		if len(facts) == 0 {
			idle = append(idle, canvas.Span{Text: g.short, Ink: canvas.Faint})
		} else {
			busy = append(busy, canvas.Span{Text: g.short + " " + facts[0].short, Ink: facts[0].ink})
		}
	}
	slices.SortStableFunc(busy, func(a, b canvas.Span) int { return urgency[b.Ink] - urgency[a.Ink] })
	lines, _ := pack(slices.Concat(busy, idle), c.W, 2)
	for y, line := range lines {
		c.Line(0, y, line)
	}
}

var urgency = map[canvas.Ink]int{canvas.Bad: 2, canvas.Warn: 1}
