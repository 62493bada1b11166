package scene

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// anySystem has every kind of gate and fault between its outcomes.
func anySystem(random *rand.Rand) string {
	design := pick(random, "ttl: 1s", "design: textbook", "design: hardened", "enabled: off", "lock: on, l1: on", "write: write-behind, serialize: on",
		"design: hardened, lock: on, serialize: on, write: write-behind", "write: change-log, null_ttl: 1s", "singleflight: on, load_limit: {concurrent: 2}")
	ids := pick(random, "1", "0..2", "1..6", "1..1200")
	return fmt.Sprintf(`{instances: %d, db: {pool: %s, replica_lag: %s}, clients: {timeout: %s, retries: %s}, rate_limit: %s, cache: {%s}, script: [
		{warm: 1..500}, {read: %s, count: %d, for: 2s, pick: uniform}, {at: 300ms, write: %[8]s, count: 5, for: 1s, pause: 50ms},
		{at: 500ms, redis: %[10]s}, {at: 1.2s, redis: up}, {at: 1.3s, db: down}, {at: 1.4s, db: up}, {at: 1.5s, restart: 1}, {at: 1.6s, read: %[8]s, count: %[9]d}]}`,
		pick(random, 1, 1, 1, 2, 3, 4, 5, 9, 1000), pick(random, "off", "4", "100"), pick(random, "off", "200ms"), pick(random, "off", "300ms"), pick(random, "off", "1"),
		pick(random, "off", "off", "{per_second: 50}"), design+", bloom: "+pick(random, "off", "{expected: 2000}"),
		ids, pick(random, 2, 30, 600), pick(random, "down", "hang", "flush"))
}

// anyNodes has every topology of Redis, and every fault of its nodes.
func anyNodes(random *rand.Rand) string {
	nodes, faults := pick(random, "replicas: 1", "replicas: 2, wait: 50ms", "snapshot_every: 300ms", "aof: everysec, max_keys: 40"), ""
	shards := pick(random, 1, 1, 2, 3, 5, 64)
	if strings.Contains(nodes, "replicas") {
		nodes += ", replica_lag: 100ms"
		faults = ", {at: 1.1s, redis: isolate, instance: 1}, {at: 1.8s, redis: up}"
	}
	if shards > 1 {
		faults += ", {at: 200ms, redis: migrate, slots: 0..3000, shard: 2, for: 1s}"
	}
	return fmt.Sprintf(`{instances: %d, db: {pool: 4}, cache: {%s}, redis: {shards: %d, failover_after: 300ms, timeout: 100ms, %s}, script: [
		{warm: %s}, {read: %[5]s, count: %d, for: 2s, pick: uniform}, {at: 300ms, write: %[5]s, count: 9, for: 1.5s},
		{at: 100ms, redis: %[7]s, instance: 2}, {at: 200ms, redis: up}, {at: 500ms, redis: crash, shard: %[3]d}%[8]s]}`,
		pick(random, 2, 3, 9), pick(random, "ttl: 1s", "lock: on", "design: hardened"), shards, nodes,
		pick(random, "1", "1..3", "1..8", "1..300"), pick(random, 4, 30, 400), pick(random, "down", "hang", "readonly"), faults)
}

// shown keeps the runs of eachFrame, which several tests look at.
var shown = map[string]showing{}

// eachFrame draws seeded systems, alone and as twins, at many sizes and moments, in both languages.
func eachFrame(t *testing.T, look func(where string, scene Scene, c canvas.Canvas, l lang.Lang)) {
	if testing.Short() {
		t.Skip("many runs")
	}
	random := rand.New(rand.NewPCG(12, 2))
	for i := range 54 {
		system := anySystem
		if i >= 30 {
			system = anyNodes
		}
		systems := []string{system(random)}
		if random.IntN(3) == 0 {
			systems = append(systems, system(random))
		}
		key := strings.Join(systems, "\n")
		if _, made := shown[key]; !made {
			shown[key] = show(t, systems...)
		}
		s := shown[key]
		for range 25 {
			scene, l := s.at(random.Float64()), pick(random, lang.All...)
			c := canvas.New(room(random, scene))
			scene.Draw(c, l)
			look(fmt.Sprintf("%q at %dx%d:\n%s", systems, c.W, c.H, c.Render(plain)), scene, c, l)
		}
	}
}

func TestNothingOverlapsOrOverflows(t *testing.T) {
	eachFrame(t, func(where string, scene Scene, c canvas.Canvas, l lang.Lang) {
		if c.Overflowed() || strings.Contains(c.Render(plain), "…") {
			t.Fatalf("something is cut off (overflowed: %v) in %s", c.Overflowed(), where)
		}
		if text := c.Render(ascii); l == lang.EN && strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Fatalf("--ascii shows\n%s", text)
		}
		for n := range scene.Sides {
			p := painterOf(scene, c, n, l)
			owners := map[image.Point]string{}
			under := grid(alone(p, painter.draw))
			for y, row := range grid(alone(p, func(p painter) { p.draw(); p.drawCaption() })) {
				for x, glyph := range row {
					onTheDB := p.nodes && y == p.captionRow && y == p.db.box.Min.Y                 // a strip has no row to spare
					if glyph != under[y][x] && !onTheDB && !strings.Contains("└─┘", under[y][x]) { // a caption may lie on a border
						t.Fatalf("the caption covers %q in %s", under[y][x], where)
					}
				}
			}
			for name, part := range map[string]func(painter){
				"clients": func(p painter) { p.drawClients(p.area(p.clients)) },
				"servers": func(p painter) { p.drawServers(p.area(p.servers)) },
				"Redis":   func(p painter) { p.drawRedis(p.area(p.redis.box)) },
				"the DB":  func(p painter) { p.drawDB(p.area(p.db.box)) },
				"wires":   painter.drawWires,
			} {
				for y, row := range grid(alone(p, part)) {
					for x, glyph := range row {
						at := image.Pt(x, y)
						if glyph != "" && owners[at] != "" {
							t.Fatalf("%s and %s meet at %v in %s", name, owners[at], at, where)
						} else if glyph != "" {
							owners[at] = name
						}
					}
				}
			}
		}
	})
}

// Every cell that a moving mark changes is part of a wire that touches the servers.
func TestNothingTravelsOffAWireOrBetweenRedisAndTheDB(t *testing.T) {
	moved := 0
	eachFrame(t, func(where string, scene Scene, c canvas.Canvas, l lang.Lang) {
		for n := range scene.Sides {
			p := painterOf(scene, c, n, l)
			p.Caption = Caption{}
			with := grid(alone(p, painter.draw))
			still := *p.Moment
			still.Marks = nil
			p.Moment = &still
			without := grid(alone(p, painter.draw))
			for y, row := range with {
				for x, glyph := range row {
					if glyph == without[y][x] {
						continue
					}
					moved++
					edge := p.servers.Max.X
					if x < edge {
						edge = p.servers.Min.X - 1
					}
					inAStore := image.Pt(x, y).In(p.redis.box.Union(p.db.box)) && x >= p.db.box.Min.X
					scaleOnWire := p.nodes && without[y][edge+1] == "="
					if inAStore || !scaleOnWire && !strings.Contains("─┄◂▸", without[y][edge]) || without[y][edge] == "" {
						t.Fatalf("%q at %d,%d is on no wire of the servers, in %s", glyph, x, y, where)
					}
				}
			}
			for y := p.redis.box.Max.Y; y < p.db.box.Min.Y; y++ {
				if between := strings.Join(with[y][p.db.box.Min.X:], ""); between != "" {
					t.Fatalf("%q stands between Redis and the DB in %s", between, where)
				}
			}
		}
	})
	if moved < 1000 {
		t.Errorf("only %d cells moved", moved)
	}
}

func TestNothingComesOutOfARedisThatIsDown(t *testing.T) {
	s := show(t, "script: [{warm: 1}, {read: 1, rate: 300, for: 2s}, {at: 1s, redis: down}]")
	before := 0
	for share := 0.0; share < 1; share += 0.005 {
		p := painterOf(s.at(share), canvas.New(118, 25), 0, lang.EN)
		answers := strings.Count(strings.Join(grid(alone(p, painter.drawWires))[p.redis.wire.back][p.redis.wire.left:], ""), answered.glyph)
		if !p.Census.Redis.Faults.Has(trace.RedisDown) {
			before += answers
		} else if answers > 0 {
			t.Fatalf("%d answers at %v", answers, p.Clock)
		}
	}
	if before == 0 {
		t.Error("nothing came out while it was up, either")
	}
}

func TestRedisTitleIsNeverCutOff(t *testing.T) {
	s := show(t, "{db: {rows: 12000}, script: [{warm: 1..2000}, {at: 1s, read: 1}, {at: 2s, warm: 1..12000}, {at: 3s, read: 1}]}")
	for _, l := range lang.All {
		for share := 0.0; share <= 1; share += 0.125 {
			c := canvas.New(78, 15)
			s.at(share).Draw(c, l)
			if text := c.Render(plain); strings.Contains(text, "…") {
				t.Fatal(text)
			}
		}
	}
}

func TestAFullLegendKeepsGlyphsApartFromTheirNames(t *testing.T) {
	key := legend{}
	for _, s := range []*sign{read, queued, write, miss, waiting, answered, stale, failed, lifeLeft, dead, empty} {
		key[s] = true
	}
	c := canvas.New(78, 1)
	key.draw(c, lang.EN)
	if text := c.Render(ascii); !strings.Contains(text, "* read ** queue w write m miss") {
		t.Error(text)
	}
}

func TestEachSignHasItsOwnGlyphAndIsInTheLegend(t *testing.T) {
	meanings := map[rune]string{}
	for _, s := range legendOrder {
		if s == queued {
			continue // it is a read
		}
		for _, glyph := range s.glyph + ascii.Print(s.glyph) {
			if other, taken := meanings[glyph]; taken && other != s.name.EN {
				t.Errorf("%c is both %q and %q", glyph, other, s.name.EN)
			}
			meanings[glyph] = s.name.EN
		}
	}
	eachFrame(t, func(where string, scene Scene, c canvas.Canvas, _ lang.Lang) {
		text := c.Render(plain)
		key := text[strings.LastIndex(text, "\n"):]
		for cargo := range playback.CargoCount {
			if glyph := signs[cargo].glyph; strings.Contains(text, glyph) && !strings.Contains(key, glyph) {
				t.Fatalf("the legend lacks %s in %s", glyph, where)
			}
		}
	})
}
