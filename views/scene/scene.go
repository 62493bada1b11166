// Package scene is the picture of requests flowing through the system: the
// clients, the app servers with their gates, Redis and the database. It draws a
// playback.Moment and nothing else. Wires carry a sample of the requests; every
// crowd, pile and figure comes from the census, which counts them all.
package scene

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Scene is one run, or a run and its twin on one clock and one scale.
type Scene struct {
	Sides []Side
	Score []string // the results on the scoreboard; with none, there is no row for it
}

// Side is one run's picture.
type Side struct {
	parts.Reading
	Caption Caption // the zero one is none
	Alike   bool    // nothing has set the servers apart yet, so one is drawn for them all
}

// Caption is a few words on the border of the part that they are about.
type Caption struct {
	Text    lang.Text
	Spot    playback.Spot
	Errand  trace.Errand // readers or writers, if it is about the clients
	Written bool         // by a teacher, who is told if it does not fit
}

const (
	// LeastWidth is the narrowest that a scene can be.
	LeastWidth = 76

	stripRows = 6  // of a system, at its most compact
	roomyRows = 12 // from here on nothing has to be left out
)

// LeastHeight is that of a compact strip for each side.
func (s Scene) LeastHeight() int { return s.height(stripRows) }

// RoomyHeight is enough to draw each side in full.
func (s Scene) RoomyHeight() int { return s.height(roomyRows) }

func (s Scene) height(systemRows int) int { return len(s.Sides)*(s.scoreRows()+systemRows) + 1 }

func (s Scene) scoreRows() int { return min(1, len(s.Score)) }

// Draw fills c. Its last row is the legend.
func (s Scene) Draw(c canvas.Canvas, l lang.Lang) {
	if c.W < LeastWidth || c.H < s.LeastHeight() {
		c.Overflow()
		return
	}
	key := legend{}
	keys := s.keys()
	for n := range s.Sides {
		score, p := s.lay(c, n, keys, l)
		p.draw()
		key.takeIn(p) // before there are any words but ours
		p.drawCaption()
		s.drawScore(score, n, l)
	}
	key.draw(s.drawModelled(c.Rows(c.H-1, 1), key, l), l)
}

// drawModelled says what of Redis's nodes is not real, in as many words as the legend leaves room for. It returns the rest of the row.
func (s Scene) drawModelled(c canvas.Canvas, key legend, l lang.Lang) canvas.Canvas {
	if !slices.ContainsFunc(s.Sides, func(side Side) bool { return side.Census.Redis.Shards != nil }) {
		return c
	}
	note := parts.FirstFitting(c.W-key.briefWidth(l)-2,
		l.T("timing, elections and eviction are modelled", "耗时、选举和淘汰是模拟的"), l.T("timing is modelled", "耗时是模拟的"), l.T("modelled", "模拟"))
	return c.Sub(0, 0, c.Right(0, note, canvas.Faint)-2, 1)
}

// lay gives the nth side its share of c: a row for its score, and a painter for the rest.
func (s Scene) lay(c canvas.Canvas, n int, k keys, l lang.Lang) (score canvas.Canvas, p painter) {
	between := 0
	if c.H > s.RoomyHeight() || c.H%2 == 0 { // twins have a row to spare
		between = 1
	}
	each := (c.H - 1 + between) / len(s.Sides)
	area := c.Rows(n*each, each-between)
	p = painter{Side: s.Sides[n], c: area.Rows(s.scoreRows(), area.H), l: l, now: s.Sides[n].present(), keys: k}
	p.plan = planFor(p.c.W, p.c.H, s.redisSize(k))
	if nodes, links := s.redisNodes(); nodes > 1 {
		keyRows := len(k.inRedis)
		if keyRows > fewKeys { // a field makes do with any room
			keyRows = 1
		}
		p.plan = p.withNodes(nodes, links, max(1, keyRows))
	}
	if p.isCluster() && p.Highlight != nil {
		p.captionRow = p.captionRowFor(p.Highlight.Event.Shard)
	}
	return area.Rows(0, s.scoreRows()), p
}

func (s Scene) redisSize(k keys) redisSize {
	side := s.Sides[0]
	most := side.Extent
	crowd := max(most.Places[trace.InDBQueue], most.Places[trace.InFlight], most.Places[trace.BehindLock], most.Load)
	switch {
	case side.Live || most.RedisHangs || side.Scenario.Redis.Blocks():
		return usualRedis
	case len(k.inRedis) <= 2 && crowd > 10:
		return lowRedis
	case len(k.inRedis) > fewKeys || slices.ContainsFunc(k.inRedis, func(key string) bool { return len(key) > 12 }):
		return wideRedis
	}
	return usualRedis
}

// redisNodes is the most that any side has to stack: its shards, or a primary with a link to its replica or disk.
func (s Scene) redisNodes() (nodes, links int) {
	for _, side := range s.Sides {
		redis := side.present().Redis
		nodes = max(nodes, min(redis.Shards, mostBerths))
		if redis.Shards <= 1 && (redis.Replicas > 0 || redis.Persists()) {
			nodes, links = max(nodes, 2), 1
		}
	}
	return nodes, links
}

// present is the scenario with the settings that are in force. A live run's already is.
func (s Side) present() *scenario.Scenario {
	if s.Live {
		return s.Scenario
	}
	return s.Scenario.At(s.Census.At)
}

// painter draws one side.
type painter struct {
	Side
	plan
	c    canvas.Canvas
	l    lang.Lang
	now  *scenario.Scenario
	keys keys
}

func (p painter) draw() {
	p.drawClients(p.area(p.clients))
	p.drawServers(p.area(p.servers))
	p.drawRedis(p.area(p.redis.box))
	p.drawDB(p.area(p.db.box))
	p.drawWires()
}

// border is the ink of a node's box.
func (p painter) border(spot playback.Spot, inTrouble bool) canvas.Ink {
	switch {
	case inTrouble:
		return canvas.Bad
	case p.Caption.Spot == spot:
		return canvas.Accent
	}
	return canvas.Faint
}

// node draws a titled box, and returns what is inside it.
func node(c canvas.Canvas, title string, border canvas.Ink) canvas.Canvas {
	ink := canvas.Strong
	if border == canvas.Bad {
		ink = canvas.Bad
	}
	inside := c.Box(false, border)
	c.Inset(1, 0).Fit(0, 0, " "+title+" ", ink)
	return inside.Inset(1, 0)
}
