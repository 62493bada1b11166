package scenario

import (
	"math"
	"strconv"
	"strings"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/drive"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// State is what a fault line does to Redis, the database or the broadcast.
type State string

const (
	Up    State = "up"
	Down  State = "down"
	Hang  State = "hang"
	Flaky State = "flaky"
	Flush State = "flush"

	ReadOnly State = "readonly"
	Crash    State = "crash"
	Isolate  State = "isolate"
	Migrate  State = "migrate"
)

// Pick is how traffic chooses among its ids.
type Pick string

const (
	InOrder Pick = "order"
	Uniform Pick = "uniform"
	Zipf    Pick = "zipf"
)

// PausePoint is where a read stalls.
type PausePoint string

const (
	AfterQuery PausePoint = "query"
	AfterRedis PausePoint = "redis"
	Frozen     PausePoint = "frozen" // after the query, and its background jobs stop too
)

// Line is one item of the script.
type Line struct {
	At     time.Duration
	Action Action
	SetUp  bool // for the explorer: it happens first, and is no actor

	First, Last int64 // the ids, or places in Keys
	Keys        []string
	Count       int64   // requests
	Endless     bool    // it goes on for as long as the run does; Count is up to until
	Rate        float64 // requests a second; 0 is all at once
	Pick        Pick
	Skew        float64
	Instance    int // from 1; 0 is round robin, or for a fault, all
	Pause       time.Duration
	PauseAt     PausePoint
	Timeout     time.Duration // after which a read's caller gives up
	Bypass      bool          // a write goes to the database and tells no cache

	Orders []drive.Order // of a listing
	Page   int
	To     int64 // the folder of a move or copy

	State     State
	Fails, Of int // while flaky
	Shard     int // from 1; 0 is all
	Move      backend.Move

	Change  *Change
	Command backend.Command

	Source *yamldoc.Node
	kind   actionKind
}

func (l *Line) IsTraffic() bool { return l.kind.reads || l.kind.writes }
func (l *Line) IsRead() bool    { return l.kind.reads }

// IDs is the size of the line's range.
func (l *Line) IDs() int64 { return l.Last - l.First + 1 }

// Time is when the line's nth request arrives, counting from 0.
func (l *Line) Time(n int64) time.Duration {
	if l.Rate == 0 {
		return l.At
	}
	return l.At + time.Duration(math.Round(float64(n)*1e9/l.Rate))
}

// Has says whether the line has an nth request.
func (l *Line) Has(n int64) bool { return l.Endless || n < l.Count }

// SentBefore is how many of the line's requests arrive before t.
func (l *Line) SentBefore(t time.Duration) int64 {
	switch {
	case t <= l.At:
		return 0
	case l.Rate == 0, !l.Endless && l.Time(l.Count-1) < t:
		return l.Count
	}
	// Start just short, and settle it by Time's own rounding.
	n := max(0, int64((t-l.At).Seconds()*l.Rate)-2)
	for n <= MaxRequests && l.Time(n) < t {
		n++
	}
	return n
}

func decodeScript(v yamldoc.Value, s *Scenario, instances int) []Line {
	var script []Line
	for _, item := range v.Items() {
		line := decodeLine(item, instances, s.Until)
		if script = append(script, line); s.Cache.Disabled && (line.kind.onDrive || line.kind.onTextKeys) {
			item.Fail("%s needs the cache; set cache.enabled to true", line.Action)
		}
	}
	if len(script) == 0 {
		v.Fail("there is nothing to run; add a line such as script: [{read: 1}]")
	}
	return script
}

func decodeLine(v yamldoc.Value, instances int, until time.Duration) Line {
	v.Only(lineKeys...)
	line := Line{At: v.Get("at").Duration(0, 0, MaxTime), kind: decodeAction(v), Source: v.Node()}
	line.Action, line.SetUp = line.kind.action, v.Get("setup").Bool(false)
	subject := v.Get(string(line.Action))
	switch {
	case line.IsTraffic():
		decodeTraffic(v, subject, &line)
		line.Instance = decodeInstance(v.Get("instance"), instances)
		if line.Endless && until == 0 {
			v.Get("for").Fail("ever needs an end; add one at the top of the file, such as until: 60s")
		} else if line.Endless && v.Err() == nil {
			line.Count = max(1, line.SentBefore(until))
		}
	case line.Action == ChangeSettings: // it needs the whole script, and is read after it
	case line.Action == Console:
		var err error
		if line.Command, err = backend.ParseCommand(subject.Text("")); err != nil {
			subject.Fail("%v", err)
		}
	case line.Action == Warm:
		line.First, line.Last = decodeIDs(subject)
	case line.Action == Restart:
		line.Instance = decodeInstance(subject, instances)
	case line.Action == SetRedis:
		decodeRedisFault(v, &line, instances)
	default:
		line.Instance = decodeInstance(v.Get("instance"), instances)
		line.State = State(subject.OneOf("", string(Down), string(Up)))
	}
	return line
}

func decodeInstance(v yamldoc.Value, instances int) int {
	instance := int(v.Int(0, 1, MaxInstances))
	if instance > instances {
		v.Fail("there is no instance %d; set instances to at least that", instance)
	}
	return instance
}

func decodeTraffic(v, subject yamldoc.Value, line *Line) {
	if line.kind.onTextKeys {
		line.Keys = decodeKeys(subject)
		line.Last = int64(max(len(line.Keys), 1)) - 1
	} else {
		line.First, line.Last = decodeIDs(subject)
	}
	switch line.Action {
	case List:
		line.Orders, line.Page = decodeOrders(v), int(v.Get("page").Int(1, 1, MaxDriveEntries))
	case Move, Copy:
		line.To = v.Need("to").Int(1, 1, maxCount)
	}
	decodePace(v, line)
	decodePick(v, line)
	line.Pause = v.Get("pause").Duration(0, 0, MaxLatency)
	line.PauseAt = PausePoint(v.Get("pause_at").OneOf(string(AfterQuery), string(AfterQuery), string(AfterRedis), string(Frozen)))
	line.Timeout, _ = setting.ReadDurationOrOff(v.Get("timeout"), MaxLatency)
	line.Bypass = v.Get("bypass").Bool(false)
}

func decodeKeys(v yamldoc.Value) []string {
	var keys []string
	for _, item := range v.OneOrMany() {
		key := item.Text("")
		if keys = append(keys, key); key == "" || len(key) > MaxKeyBytes {
			item.Fail("needs a key of 1 to %d bytes", MaxKeyBytes)
		}
	}
	if len(keys) == 0 {
		v.Fail("needs a key, or a list of keys")
	}
	return keys
}

func decodeIDs(v yamldoc.Value) (first, last int64) {
	advise := func() { v.Fail("needs an id or a range of ids, such as 7 or 1..1000") }
	if v.IsMap() || v.IsList() || v.IsEmpty() {
		advise()
	}
	from, to, isRange := strings.Cut(strings.ReplaceAll(v.Text(""), "_", ""), "..")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
	last, lastErr := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
	switch {
	case firstErr != nil || lastErr != nil:
		advise()
	case first > last:
		v.Fail("the range runs backwards; write %d..%d", last, first)
	case first < -maxID || last > maxID:
		v.Fail("an id is past the limit of %d either side of zero", int64(maxID))
	default:
		return first, last
	}
	return 1, 1
}

// decodePace settles count and rate from any two of count, rate and for.
func decodePace(v yamldoc.Value, line *Line) {
	count, rate, span := v.Get("count"), v.Get("rate"), v.Get("for")
	line.Count = count.Int(line.IDs()*int64(max(1, len(line.Orders))), 1, MaxRequests)
	line.Rate = rate.Float(0, 1e-6, 1e9)
	if span.Text("") == "ever" {
		if line.Endless = true; count.Present() || !rate.Present() {
			span.Fail("ever needs a rate beside it, and no count")
		}
		return
	}
	seconds := span.Duration(time.Second, time.Microsecond, MaxTime).Seconds()
	switch {
	case count.Present() && rate.Present() && span.Present():
		count.Fail("rate and for already decide the count; remove one of the three")
	case rate.Present() && span.Present():
		// Shaved, so that 0.1 a second for 30s is 3 and not 4.
		line.Count = int64(math.Ceil(line.Rate * seconds * (1 - 1e-12)))
	case span.Present():
		line.Rate = float64(line.Count) / seconds
	case rate.Present() && float64(line.Count)/line.Rate > MaxTime.Seconds():
		rate.Fail("would take longer than the limit of %s; raise the rate", yamldoc.FormatDuration(MaxTime))
	}
}

func decodePick(v yamldoc.Value, line *Line) {
	line.Pick = Pick(v.Get("pick").OneOf(string(InOrder), string(InOrder), string(Uniform), string(Zipf)))
	line.Skew = v.Get("skew").Float(1, 0, 10)
	if v.Get("skew").Present() && line.Pick != Zipf {
		v.Get("skew").Fail("needs pick: zipf beside it")
	}
}
