package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// emptyMarker is how the marker for an empty value is written, to tell it from the empty string.
const emptyMarker = "<empty>"

// shelf is what one cache holds: a few keys as rows, or many as a field of cells.
type shelf struct {
	painter
	names       []string
	copyOf      func(key string) trace.Copy
	ttl         time.Duration // a full bar, unless a copy was given more
	grace       time.Duration // the end of a copy's life, in which it is overdue
	hot         string        // a key to pick out of the field
	lazy        bool          // it frees an expired copy only when that is next read
	unreachable bool
	secondary   bool // it is a replica or a disk
	asMany      int  // if set, it is a field, laid out as for this many keys
}

func (s shelf) rowsWanted(width int) int {
	if len(s.names) <= 2*fewKeys {
		return max(1, len(s.names))
	}
	return max(2, marksFor(len(s.names), width)+1)
}

// gist is the value of the only key.
func (s shelf) gist() fact {
	if len(s.names) != 1 {
		return fact{}
	}
	value := s.value(s.names[0], s.copyOf(s.names[0]))
	return fact{value.Text, value.Text, value.Ink}
}

// draw returns a note if a cell has to stand for several keys.
func (s shelf) draw(c canvas.Canvas) []fact {
	switch {
	case c.H == 0 || c.W == 0:
	case s.asMany > 0:
		return s.drawField(c)
	case len(s.names) <= min(c.H, fewKeys) && s.nodes && c.W < s.nameWidth()+leastDetails:
		s.drawValues(c)
	case len(s.names) <= c.H:
		s.drawRows(c)
	case len(s.names) <= 4*c.H && len(s.names) <= c.H*((c.W+2)/(s.nameWidth()+rowDetails+2)):
		s.drawColumns(c)
	case len(s.names) <= fewKeys:
		s.drawValues(c)
	default:
		return s.drawField(c)
	}
	return nil
}

func (s shelf) ink(ink canvas.Ink) canvas.Ink {
	if s.unreachable && ink != canvas.Bad {
		return canvas.Faint
	}
	return ink
}

func (s shelf) value(key string, held trace.Copy) canvas.Span {
	switch {
	case held.Value == "":
		return canvas.Span{Text: "-", Ink: canvas.Faint}
	case s.Holdings.Stale(key, held):
		return canvas.Span{Text: stale.glyph + parts.Row(held.Value), Ink: stale.ink}
	case held.Value == cache.Null:
		return canvas.Span{Text: notFound.glyph + parts.Row(held.Value), Ink: s.ink(notFound.ink)}
	case held.Value == cache.Empty:
		return canvas.Span{Text: emptyMarker, Ink: s.ink(canvas.Good)}
	case isLock(key):
		return canvas.Span{Text: held.Value, Ink: s.ink(canvas.Write)}
	case s.overdue(held), held.Value == trace.Blank, s.Holdings.Ahead(key, held):
		return canvas.Span{Text: parts.Row(held.Value), Ink: s.ink(canvas.Warn)}
	}
	return canvas.Span{Text: parts.Row(held.Value), Ink: s.ink(canvas.Good)}
}

func (s shelf) overdue(held trace.Copy) bool { return s.grace > 0 && held.Expires-s.Clock <= s.grace }

// explained adds to a value the word for its colour.
func (s shelf) explained(key string, held trace.Copy, value string) string {
	switch {
	case s.Holdings.Stale(key, held):
		return value + " " + stale.name.In(s.l)
	case isLock(key):
		return fmt.Sprintf(s.l.T("request %s's", "请求 %s 持有"), value)
	case s.Holdings.Ahead(key, held):
		return value + s.l.T(" not in DB", " 未落库")
	case held.Value == trace.Blank:
		return value + s.l.T(" looks like a miss", " 像是未命中")
	case held.Value == cache.Empty:
		return value + s.l.T(" marker", " 标记")
	case s.overdue(held):
		return value + s.l.T(" overdue", " 逻辑过期")
	}
	return value
}

func (s shelf) share(held trace.Copy) float64 {
	life := held.Expires - held.Since
	if isToken := strings.HasPrefix(held.Value, "#"); !isToken && held.Cause != cache.LockAcquire && held.Cause != cache.LockRenew && held.Value != cache.Null {
		life = max(life, s.ttl)
	}
	return float64(held.Expires-s.Clock) / float64(max(life, 1))
}

// rowDetails is the least that follows a key's name: its value and its time left.
const rowDetails = 10

// leastDetails is the same, where the time left may be left out.
const leastDetails = 8

func (s shelf) nameWidth() (width int) {
	for _, key := range s.names {
		width = max(width, canvas.Width(key))
	}
	return width
}

func (s shelf) drawColumns(c canvas.Canvas) {
	columns := marksFor(len(s.names), c.H)
	width, rows := (c.W+2)/columns, marksFor(len(s.names), columns)
	for i, names := range slices.Collect(slices.Chunk(s.names, rows)) {
		s.names = names
		s.drawRows(c.Sub(i*width, 0, width-2, len(names)))
	}
}

// drawRows gives each key's bar a row of its own, if there is room.
func (s shelf) drawRows(c canvas.Canvas) {
	each := min(c.H/max(1, len(s.names)), 3)
	nameWidth := min(s.nameWidth(), c.W-leastDetails)
	for i, key := range s.names {
		row, held := c.Rows(i*each, each), s.copyOf(key)
		row.Text(0, 0, tail(key, nameWidth), s.ink(canvas.Plain))
		rest := row.Sub(nameWidth+1, 0, c.W, 1)
		if held.Value == "" {
			s.drawGone(rest, row.Rows(1, min(1, each-1)), held)
			continue
		}
		value := s.value(key, held)
		room := rest.W
		if each == 1 {
			room -= 5 // for the time left
		}
		end := rest.Fit(0, 0, parts.FirstFitting(room, s.explained(key, held, value.Text), value.Text), value.Ink)
		life := row.Rows(1, 1)
		if each == 1 { // a bar keeps its length, or else gives way, so that it never seems to shrink
			const valueWidth = 4
			life = rest.Sub(valueWidth, 0, c.W, 1)
			if end >= valueWidth {
				life = rest.Sub(max(end+1, rest.W-5), 0, c.W, 1)
			}
		}
		s.drawLife(life, held, value.Ink)
	}
}

// tail keeps the end of a long key, which is what tells it from the others.
func tail(key string, width int) string {
	if canvas.Width(key) <= width {
		return key
	}
	runes := []rune(key)
	for len(runes) > 0 && canvas.Width(string(runes)) >= width {
		runes = runes[1:]
	}
	return "…" + string(runes)
}

func (s shelf) drawLife(c canvas.Canvas, held trace.Copy, ink canvas.Ink) {
	if held.Expires >= trace.Forever {
		return
	}
	left := parts.Countdown(held.Expires - s.Clock)
	if short := held.Expires - s.Clock; short < time.Second {
		left = parts.Brief(short.Truncate(time.Millisecond))
	}
	if len(left) > c.W {
		return
	}
	c.Right(0, left, s.ink(canvas.Plain))
	if track := c.W - max(len(left), 4) - 1; track >= 3 {
		c.Repeat(0, 0, track, "▁", canvas.Faint)
		c.Repeat(0, 0, int(math.Ceil(s.share(held)*float64(track))), "▆", ink)
	}
}

func (s shelf) drawGone(beside, below canvas.Canvas, held trace.Copy) {
	why := map[trace.Kind]string{
		trace.RedisExpire: s.l.T("expired", "已过期"), cache.L1Miss: s.l.T("expired", "已过期"),
		cache.RedisDelete: s.l.T("deleted", "已删除"), cache.L1Delete: s.l.T("deleted", "已删除"),
		cache.L1Evict: s.l.T("evicted", "已淘汰"), cache.LockRelease: s.l.T("free", "已释放"),
		trace.RedisFlush: s.l.T("lost", "已丢失"), trace.ServerRestart: s.l.T("lost", "已丢失"),
		trace.RedisForget: s.l.T("lost", "已丢失"), trace.RedisEvict: s.l.T("evicted", "已淘汰"),
		trace.RedisWait: s.l.T("deleted", "已删除"), trace.RedisUnheard: s.l.T("deleted", "已删除"),
	}[held.Cause]
	if why == "" {
		never := s.l.T("not cached", "未缓存")
		if s.secondary {
			never = s.l.T("no copy", "没有")
		}
		beside.Text(0, 0, parts.FirstFitting(beside.W, never, "-"), canvas.Faint)
		return
	}
	beside.Text(0, 0, parts.FirstFitting(beside.W, why, "-"), canvas.Warn)
	if held.Cause != cache.L1Miss { // which is only when it was noticed
		below.Fit(0, 0, fmt.Sprintf(s.l.T("at %s", "于 %s"), parts.Clock(held.Since)), canvas.Faint)
	}
}

// drawValues is for a few keys with no room for a row each.
func (s shelf) drawValues(c canvas.Canvas) {
	var facts []fact
	for _, key := range s.names {
		value := s.value(key, s.copyOf(key))
		short := key + " " + value.Text
		if isLock(key) {
			short = s.l.T("lock ", "锁 ") + value.Text
		} else if len(s.keys.inDB) > 1 {
			short = key[strings.LastIndex(key, ":")+1:] + ":" + value.Text
		}
		facts = append(facts, fact{key + " " + value.Text, short, value.Ink})
	}
	shown := 0
	for y, line := range factLines(facts, c.W, c.H) {
		if y < c.H {
			shown += (len(line) + 1) / 2
		}
	}
	if s.nodes && shown < len(facts) {
		s.drawBareValues(c)
		return
	}
	drawFacts(c, facts)
}

// bareValue is the columns that a value has when there are none for its key.
const bareValue = 4

// drawBareValues ends at the right, so that a key's copies on two nodes stand one above the other.
func (s shelf) drawBareValues(c canvas.Canvas) {
	left := c.W + 1 - bareValue*len(s.names)
	if left < 0 {
		s.drawField(c)
		return
	}
	for i, key := range s.names {
		value := s.value(key, s.copyOf(key))
		if canvas.Width(value.Text) >= bareValue {
			value = s.cell(key, s.copyOf(key))
		}
		c.Sub(left+i*bareValue, 0, bareValue-1, 1).Right(0, value.Text, value.Ink)
	}
}

// drawField has a cell for each key, or for every nth. A cell is always one real key.
func (s shelf) drawField(c canvas.Canvas) []fact {
	most := max(len(s.names), s.asMany)
	every := marksFor(most, c.W*c.H)
	cells := marksFor(len(s.names), every)
	width := 1
	for width < 4 && marksFor(most, every) <= c.W/(width+1)*c.H {
		width++
	}
	across := c.W / width
	for i := range cells {
		key := s.names[i*every]
		cell := s.cell(key, s.copyOf(key))
		repeats := 1
		if strings.Contains(lifeGlyphs, cell.Text) {
			repeats = max(1, width-1)
		}
		c.Repeat(i%across*width, i/across, repeats, cell.Text, cell.Ink)
	}
	if every *= s.keys.stride; every > 1 {
		return []fact{{fmt.Sprintf(s.l.T("1 key in %d is drawn", "每 %d 个画 1 个"), every), fmt.Sprintf(s.l.T("1/%d drawn", "画 1/%d"), every), canvas.Faint}}
	}
	return nil
}

const lifeGlyphs = "▁▂▃▄▅▆"

func (s shelf) cell(key string, held trace.Copy) canvas.Span {
	show := func(what *sign) canvas.Span {
		return canvas.Span{Text: what.glyph, Ink: s.ink(what.ink)}
	}
	switch {
	case held.Value == "" && s.lazy && held.Cause == trace.RedisExpire:
		return show(dead)
	case held.Value == "":
		return show(empty)
	case s.Holdings.Stale(key, held):
		return show(stale)
	case held.Value == cache.Null:
		return show(notFound)
	}
	cell := show(lifeLeft)
	if key == s.hot || s.overdue(held) {
		cell.Ink = s.ink(canvas.Warn)
	}
	// The root gives a key's last seconds, which matter most, more of the six heights.
	cell.Text = parts.Eighths[clamp(int(math.Ceil(6*math.Sqrt(s.share(held)))), 1, 6)]
	return cell
}
