package scale

import (
	"context"
	"slices"
	"sort"
	"time"

	"cachelab/sim/rig"
	"cachelab/sim/setting"
	"cachelab/sim/trace"
)

// Server is a modelled Redis, on which one client's job works on a big hash while others send small GETs.
type Server struct {
	Command string
	Waiting int           // GETs
	Queue   []trace.Point // the most that waited, in each slice of the run so far
	// The share of each slice that went on the job: of the main thread, the background one, and the link.
	Main, Background, Link []float64
	Length                 time.Duration // of the whole run
}

func (Server) Snapshot() {}

const (
	// TimeSlices is how finely a Server's history is kept.
	TimeSlices     = 240
	slicesPerFrame = 10
	slowLogAbove   = 10 * time.Millisecond // Redis's default
	delayedAbove   = time.Millisecond
)

type bigKeySettings struct {
	command                         string
	fields, buckets, count          int
	pipeline, lazyExpire            bool
	rate, fieldBytes, linkMB        int
	perField, perCommand, roundTrip time.Duration
	seed                            uint64
}

var BigKeyKind = rig.Register(rig.Kind[Server]{
	Name:     "big-key",
	Events:   []string{"start", "tick", "sent", "ran"},
	Measures: []string{"gets", "delayed", "longest_wait_ms", "commands", "thread_ms", "job_ms", "reply_mb", "link_ms", "freed", "slow_log"},
	Pictures: []string{"thread"},
	Read: func(o *setting.Options) rig.Play[Server] {
		const us = time.Microsecond
		var c bigKeySettings
		c.command = o.OneOf("command", "hgetall", "hget", "hscan", "del", "unlink", "expire").
			Means("hgetall", "HGETALL", "HGETALL").
			Means("hget", "HGET", "HGET").
			Means("hscan", "HSCAN", "HSCAN").
			Means("del", "DEL", "DEL").
			Means("unlink", "UNLINK", "UNLINK").
			Means("expire", "its TTL ends", "TTL 到期").
			Label("Command", "命令").Help("How the hash is read or removed", "怎么读取或删除这个 Hash")
		c.fields = o.Int("fields", 500_000, 1, 5_000_000, "1000", "10000", "100000", "500000", "2000000").
			Needs(c.command != "hget", "command: hgetall", "hscan", "del", "unlink", "expire").
			Label("Fields", "字段数").Help("Fields in the hash", "Hash 里的字段数")
		c.count = o.Int("count", 10, 10, 5_000_000, "10", "100", "1000", "10000", "100000").
			Needs(c.command == "hscan", "command: hscan").
			Label("Fields per HSCAN", "每次 HSCAN 的字段数").Help("HSCAN's COUNT: about how many fields each call returns", "HSCAN 的 COUNT：每次调用大约返回多少个字段")
		c.buckets = o.Int("buckets", 1, 1, 10_000, "1", "10", "100", "1000").
			Needs(c.command != "hget", "command: hgetall", "hscan", "del", "unlink", "expire").
			Label("Buckets", "分桶数").Help("Keys that the hash is split into, each with its own command", "把 Hash 拆成多少个 key，每个 key 一条命令")
		c.pipeline = o.Bool("pipeline", false).
			Needs(c.command != "hget" && c.command != "hscan", "command: hgetall", "del", "unlink", "expire").Needs(c.buckets > 1, "buckets > 1").
			Label("Pipeline", "Pipeline").Help("Sends every bucket's command at once; HSCAN cannot", "一次发出所有桶的命令；HSCAN 做不到")
		c.lazyExpire = o.Bool("lazy_expire", false).
			Needs(c.command == "expire", "command: expire").
			Label("Lazy freeing on expiry", "过期后异步释放").Help("lazyfree-lazy-expire: frees an expired key in the background", "lazyfree-lazy-expire：过期的 key 交给后台释放")
		c.rate = o.Int("rate", 10_000, 100, 40_000, "1000", "10000", "40000").
			Label("Others' GETs a second", "其他客户端的 QPS").Help("Other clients' GETs a second, at random times", "其他客户端每秒的 GET 次数，随机到达")
		c.perField = o.Duration("per_field", us/2, us/100, 10*us, "100ns", "500ns", "1us").
			Label("Time per field", "每个字段的耗时").Help("Assumed: the thread's time to read or free one field", "假设值：线程读取或释放一个字段的耗时")
		c.perCommand = o.Duration("per_command", 10*us, us, 20*us, "2us", "10us", "20us").
			Label("Time per command", "每条命令的耗时").Help("Assumed: the thread's time for any command, before its fields", "假设值：每条命令的固定耗时")
		c.roundTrip = o.Duration("round_trip", 200*us, 0, 100*time.Millisecond, "100us", "200us", "1ms").
			Label("Round trip", "往返耗时").Help("Assumed: from one reply to the job's next command", "假设值：从一次回复到任务的下一条命令")
		c.fieldBytes = o.Int("field_bytes", 160, 1, 10_000, "20", "160", "1000").In("B").
			Needs(c.reads(), "command: hgetall", "hget", "hscan").
			Label("Bytes per field", "每个字段的字节数").Help("Bytes in the reply for each field", "每个字段在回复里占多少字节")
		c.linkMB = o.Int("link_mb", 125, 1, 100_000, "125", "1250").In("MB").
			Needs(c.reads(), "command: hgetall", "hget", "hscan").
			Label("Bandwidth, MB/s", "带宽（MB/s）").Help("The network link in MB a second; 125 is one gigabit", "网卡每秒传多少 MB；125 即千兆")
		c.seed = o.Seed()
		if c.buckets > c.fields {
			o.Written("buckets").Fail("is more than fields")
		}
		return c.play
	},
})

func (c bigKeySettings) play(ctx context.Context, tape *rig.Tape[Server]) error {
	s, err := c.serve()
	if err != nil {
		return err
	}
	var job []span
	for _, t := range s.job {
		job = append(job, t.span)
	}
	whole := Server{
		Command: c.command, Length: s.end, Queue: s.queue(),
		Main: busyShares(job, s.end), Background: busyShares(s.freeing, s.end), Link: busyShares(s.sends, s.end),
	}
	// "ran" is just before the job gives the thread up for the last time, when the queue is longest.
	events := map[time.Duration]string{0: "start", jobStart: "sent", job[len(job)-1].to - 1: "ran"}
	times := []time.Duration{0, jobStart, job[len(job)-1].to - 1}
	for i := slicesPerFrame; i <= TimeSlices; i += slicesPerFrame {
		if at := s.end * time.Duration(i) / TimeSlices; events[at] == "" {
			events[at], times = "tick", append(times, at)
		}
	}
	slices.Sort(times)
	for _, at := range times {
		c.measure(tape, s, at)
		past, frame := int(at*TimeSlices/s.end), whole
		frame.Waiting = s.waiting(at)
		frame.Queue = append(whole.Queue[:past:past], trace.Point{At: at, Value: frame.Waiting})
		frame.Main, frame.Background, frame.Link = whole.Main[:past], whole.Background[:past], whole.Link[:past]
		tape.Show(at, events[at], frame)
	}
	return ctx.Err()
}

func (s schedule) arrivedBy(at time.Duration) int {
	return sort.Search(len(s.gets), func(i int) bool { return s.gets[i].arrived > at })
}

func (s schedule) waiting(at time.Duration) int {
	return s.arrivedBy(at) - sort.Search(len(s.gets), func(i int) bool { return s.gets[i].from > at })
}

func (s schedule) queue() []trace.Point {
	points := make([]trace.Point, TimeSlices)
	for i := range points {
		points[i].At = s.end * time.Duration(i) / TimeSlices
		points[i].Value = s.waiting(points[i].At)
	}
	begun := 0
	for i, get := range s.gets {
		for begun <= i && s.gets[begun].from <= get.arrived {
			begun++
		}
		point := &points[get.arrived*TimeSlices/s.end]
		point.Value = max(point.Value, i+1-begun)
	}
	return points
}

// busyShares is how much of each slice of a run some spans cover.
func busyShares(spans []span, end time.Duration) []float64 {
	shares := make([]float64, TimeSlices)
	for _, busy := range spans {
		for i := busy.from * TimeSlices / end; i <= busy.to*TimeSlices/end; i++ {
			from, to := end*i/TimeSlices, end*(i+1)/TimeSlices
			shares[i] += float64(max(0, min(busy.to, to)-max(busy.from, from))) / float64(to-from)
		}
	}
	return shares
}

// measure counts what has happened by some time, and the waits so far of those still in the queue.
func (c bigKeySettings) measure(tape *rig.Tape[Server], s schedule, at time.Duration) {
	var longest, onThread, onLink time.Duration
	gets, delayed, commands, slow := s.gets[:s.arrivedBy(at)], 0, 0, 0
	for _, get := range gets {
		wait := span{get.arrived, get.from}.upTo(at)
		if longest = max(longest, wait); wait > delayedAbove {
			delayed++
		}
	}
	for _, t := range s.job {
		if onThread += t.upTo(at); c.command == "expire" {
			continue // the server's own work, which is no command
		}
		if t.arrived <= at {
			commands++
		}
		if t.to <= at && t.length() > slowLogAbove {
			slow++
		}
	}
	for _, send := range s.sends {
		onLink += send.upTo(at)
	}
	tape.Set("gets", float64(len(gets)))
	tape.Set("delayed", float64(delayed))
	tape.Set("longest_wait_ms", millis(longest))
	tape.Set("commands", float64(commands))
	tape.Set("thread_ms", millis(onThread))
	tape.Set("job_ms", millis(span{jobStart, s.jobEnd}.upTo(at)))
	tape.Set("reply_mb", onLink.Seconds()*float64(c.linkMB))
	tape.Set("link_ms", millis(onLink))
	tape.Set("freed", float64(c.freedBy(s, at)))
	tape.Set("slow_log", float64(slow))
}

// freedBy counts fields, at the pace of whichever thread frees them.
func (c bigKeySettings) freedBy(s schedule, at time.Duration) int {
	if c.reads() {
		return 0
	}
	var work time.Duration
	for _, t := range s.job {
		work += span{t.from + c.perCommand, t.to}.upTo(at)
	}
	for _, busy := range s.freeing {
		work += busy.upTo(at)
	}
	return int(work / c.perField)
}
