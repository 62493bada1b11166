package scene

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

var (
	scaleOnScreen = regexp.MustCompile(`1 mark = ([0-9,]+)|[○●?◆✗·]=([0-9]+)`)
	// A glyph before a number, or before its scale, is a label and not a mark.
	labels = regexp.MustCompile(`[○●?◆✓∅!✗](=[0-9]+| ?[0-9])`)
)

// readOff counts some glyphs as a viewer would, and reads the scale that is written with them.
func readOff(c canvas.Canvas, glyphs string) (marks, scale int) {
	text := c.Render(plain)
	scale = 1
	if match := scaleOnScreen.FindStringSubmatch(text); match != nil {
		scale, _ = strconv.Atoi(strings.ReplaceAll(match[1]+match[2], ",", ""))
	}
	for line := range strings.Lines(text) {
		for _, glyph := range labels.ReplaceAllString(line, "") {
			if strings.ContainsRune(glyphs, glyph) {
				marks++
			}
		}
	}
	return marks, scale
}

func TestMarksTimesTheirScaleAreTheExactCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("many runs")
	}
	random := rand.New(rand.NewPCG(12, 1))
	checked, scaled := map[string]int{}, map[string]int{}
	for seed := range 30 {
		n := pick(random, 3, 40, 200, 777, 2500)
		text := fmt.Sprintf("{seed: %d, db: {pool: %d}, clients: {timeout: %s}, cache: {singleflight: %s}, script: [%s{read: %s, count: %d, pick: uniform%s}]}",
			seed, 1+random.IntN(12), pick(random, "off", "400ms"), pick(random, "on", "off"), pick(random, "", "", "{redis: hang}, "),
			pick(random, "1", "1..900"), n, pick(random, "", ", rate: 900"))
		s := show(t, text)
		for range 40 {
			scene := s.at(random.Float64())
			scene.Sides[0].Marks = nil // those on the wires are a sample
			w, h := room(random, scene)
			p := painterOf(scene, canvas.New(w, h), 0, lang.EN)
			check := func(what string, c canvas.Canvas, glyphs string, want int) {
				marks, scale := readOff(c, glyphs)
				if marks != (want+scale-1)/scale {
					t.Fatalf("%s at %dx%d: %d marks of %d each for %d %s\n%s", text, w, h, marks, scale, want, what, c.Render(plain))
				}
				checked[what] += min(1, want)
				scaled[what] += min(1, want, scale-1)
			}
			counts := p.Counts // of events, which the census does not touch
			clients := alone(p, func(p painter) { p.drawClients(p.area(p.clients)) })
			check("waiting", clients, "○", counts.Waiting())
			check("answered", clients, "✓", counts.Of(trace.ReadDone))
			check("failed", clients, "✗", counts.Errors())
			check("in a flight", alone(p, func(p painter) { p.drawServers(p.area(p.servers)) }), "○", counts.Followers())
			check("queued", alone(p, func(p painter) { p.drawPile(p.db, p.dbPile()) }), "●", p.Census.In(trace.InDBQueue))
			if p.redisIsLate() {
				unanswered := counts.Of(cache.RedisCall) - counts.Of(cache.RedisError, cache.RedisAbandon)
				check("at a hung Redis", alone(p, func(p painter) { p.drawPile(p.redis, p.redisPile(p.redis, []int{1})) }), "●", unanswered)
			}
		}
	}
	for _, what := range []string{"waiting", "answered", "failed", "in a flight", "queued", "at a hung Redis"} {
		if scaled[what] < 5 || checked[what]-scaled[what] < 5 {
			t.Errorf("%s was checked %d times, %d of them with a scale", what, checked[what], scaled[what])
		}
	}
}

func TestAHealthyRedisIsNeverDrawnAsLate(t *testing.T) {
	s := show(t, "{redis: {walk: 1us}, script: [{warm: 1..100}, {read: 1..100, rate: 600, for: 20s}]}")
	for share := 0.0; share < 1; share += 0.002 {
		if p := painterOf(s.at(share), canvas.New(118, 25), 0, lang.EN); p.redisIsLate() {
			t.Fatalf("at %v, with a census of %v", p.Clock, p.Census.At)
		}
	}
}

func TestAFieldDrainsAndRefills(t *testing.T) {
	s := show(t, "{cache: {ttl: 100s}, script: [{warm: 1..60}, {at: 101s, read: 1..15}]}")
	var seen []string
	for share := 0.0; share <= 1; share += 0.01 {
		p := painterOf(s.at(share), canvas.New(78, 15), 0, lang.EN)
		text := alone(p, func(p painter) { p.drawRedis(p.area(p.redis.box)) }).Render(plain)
		seen = append(seen, fmt.Sprintf("%d full, %d low, %d gone", strings.Count(text, "▆"), strings.Count(text, "▂"), strings.Count(text, "·")))
	}
	for _, want := range []string{"60 full, 0 low, 0 gone", "0 full, 60 low, 0 gone", "0 full, 0 low, 60 gone", "15 full, 0 low, 45 gone"} {
		at := slices.Index(seen, want)
		if at < 0 {
			t.Fatalf("never %q, in %q", want, slices.Compact(seen))
		}
		seen = seen[at:]
	}
}

func TestAFilterSaysWhetherItSparedTheDB(t *testing.T) {
	for holds, want := range map[string]string{"db-keys": "∅ 20 turned back", "cached-keys, warmup: 0": "20 sent on to DB"} {
		c := canvas.New(118, 25)
		show(t, "{cache: {bloom: {holds: "+holds+"}}, script: [{read: 2001..2020}]}").at(1).Draw(c, lang.EN)
		if text := c.Render(plain); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestAHotKeysShareIsOfTheGETsSent(t *testing.T) {
	c := canvas.New(118, 25)
	show(t, "{redis: {ops_per_second: 100}, script: [{warm: 1..50}, {read: 1, rate: 300, for: 1s}, {read: 2..50, rate: 100, for: 1s}]}").at(0.6).Draw(c, lang.EN)
	if text := c.Render(plain); !strings.Contains(text, "row:1 has 75%") && !strings.Contains(text, "row:1 has 74%") || !strings.Contains(text, "Redis: BUSY") {
		t.Errorf("got\n%s", text)
	}
}
