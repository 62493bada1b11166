package scene

import (
	"image"

	"cachelab/views/canvas"
)

// plan is where everything stands. Twins have the same, so that they line up.
type plan struct {
	clients, servers image.Rectangle
	clientWire       wire
	redis, db        store
	captionRow       int  // for one about Redis
	nodes            bool // Redis's room is for several nodes, each with a wire of its own
}

// store is a node on the right, with the wire that leads to it.
type store struct {
	box  image.Rectangle
	wire wire
	yard image.Rectangle // before its door, where whatever waits piles up
}

// wire has a lane out and a lane back. In a compact strip they are one.
type wire struct {
	left, right int // right is just past its end
	out, back   int // rows
}

func (w wire) length() int { return w.right - w.left }

func (w wire) lane(back bool) int {
	if back {
		return w.back
	}
	return w.out
}

func clamp(n, least, most int) int { return min(max(n, least), most) }

// redisSize is how much of the room Redis has a use for.
type redisSize int

const (
	usualRedis redisSize = iota
	lowRedis             // its rows go to the database, and what waits for it
	wideRedis            // it has many keys or long ones, and no pile at its door
)

func planFor(w, h int, size redisSize) plan {
	var p plan
	p.clients = image.Rect(0, 0, clamp(w*17/100, 13, 32), h)
	p.clientWire = wire{left: p.clients.Max.X + 1, out: (h - 1) / 2, back: (h-1)/2 + 1}
	p.clientWire.right = p.clientWire.left + clamp(w/18, 3, 10)
	p.servers = image.Rect(p.clientWire.right, 0, p.clientWire.right+clamp(w*26/100, 23, 50), h)

	left := w - clamp(w*26/100, 21, 52)
	between := 0
	if h > roomyRows {
		between = 1
	}
	redisRows := (h - between) / 2
	if size == lowRedis {
		redisRows = min(redisRows, max(4, h*3/10))
	}
	redisLeft := left
	if size == wideRedis {
		redisLeft -= max(0, left-p.servers.Max.X-18) * 4 / 5
	}
	p.redis = storeAt(image.Rect(redisLeft, 0, w, redisRows), p.servers.Max.X)
	p.db = storeAt(image.Rect(left, redisRows+between, w, h), p.servers.Max.X)
	p.captionRow = p.db.box.Min.Y - 1
	return p
}

// withNodes gives Redis the rows of a stack of nodes, as far as the database can spare them. Links take some, between the nodes.
func (p plan) withNodes(nodes, links, keyRows int) plan {
	const boxRows = 3
	w, h, from := p.db.box.Max.X, p.db.box.Max.Y, p.servers.Max.X
	most := h - boxRows
	if h > 10 {
		most--
	}
	usual := max(boxRows, h*55/100)
	rows := min(most, usual) // if they do not all have a row, some are grouped
	if each := (most - links) / nodes; each > 0 {
		each = min(each, max(2+keyRows, (usual-links)/nodes), max(boxRows+min(1, keyRows-1), (h*2/3-links)/nodes))
		if links > 0 && each == 2 { // a pair's keys are to be read, which on a border they are not
			each = 1
		}
		rows = nodes*each + links
	}
	between := 0
	if h-rows > boxRows+1 {
		between = 1
	}
	p.nodes = true
	p.redis = storeAt(image.Rect(from+clamp((w-from)/3, 14, 26), 0, w, rows), from)
	p.db = storeAt(image.Rect(p.db.box.Min.X, rows+between, w, h), from)
	p.captionRow = p.db.box.Min.Y - 1
	if between == 0 && rows < nodes*boxRows+links { // the last node has no border to spare
		p.captionRow++
	}
	return p
}

// clearWire is how much of a wire no pile may cover.
const clearWire = 5

func storeAt(box image.Rectangle, from int) store {
	s := store{box: box, wire: wire{left: from, right: box.Min.X, back: box.Max.Y - 2}}
	s.wire.out = max(box.Min.Y+1, s.wire.back-1)
	if box.Dy() < 3 {
		s.wire.out, s.wire.back = box.Min.Y, box.Max.Y-1
	}
	s.yard = image.Rect(from, box.Min.Y, box.Min.X-1, s.wire.out+1)
	return s
}

func (p painter) area(r image.Rectangle) canvas.Canvas {
	return p.c.Sub(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}
