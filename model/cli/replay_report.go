package cli

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"cachelab/sim/evict"
	"cachelab/sim/lang"
	"cachelab/sim/replay"
	"cachelab/sim/replay/accesslog"
	"cachelab/views/canvas"
	"cachelab/views/curves"
	"cachelab/views/parts"
)

// writeReplayCSV has the columns that JSON would.
func writeReplayCSV(w io.Writer, report replay.Report) error {
	type result = replay.Result
	type column struct {
		name   string
		wanted bool
		cell   func(result) string
	}
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	first := report.Sweeps[0]
	columns := slices.DeleteFunc([]column{
		{"policy", true, func(r result) string { return r.Policy }},
		{"capacity", true, func(r result) string { return strconv.Itoa(r.Capacity) }},
		{"requests", true, func(r result) string { return strconv.Itoa(r.Requests) }},
		{"misses", true, func(r result) string { return strconv.Itoa(r.Misses) }},
		{"hit_ratio", true, func(r result) string { return number(r.HitRatio) }},
		{"byte_hit_ratio", first.Ceiling.ByteHitRatio != nil, func(r result) string { return number(*r.ByteHitRatio) }},
		{"capacity_unit", first.InBytes, func(r result) string { return r.CapacityUnit }},
		{"ttl_seconds", first.TTL > 0, func(r result) string { return number(r.TTLSeconds) }},
		{"target_hit_ratio", report.Target > 0, func(r result) string {
			if r.Target == 0 {
				return ""
			}
			return number(r.Target)
		}},
	}, func(c column) bool { return !c.wanted })
	results := report.Results()
	rows := make([][]string, 1+len(results))
	for _, c := range columns {
		rows[0] = append(rows[0], c.name)
		for i, r := range results {
			rows[1+i] = append(rows[1+i], c.cell(r))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// replayPage is a report as text.
type replayPage struct {
	replay.Report
	lang    lang.Lang
	text    strings.Builder
	starred bool
}

func (g *globals) printReplay(w io.Writer, report replay.Report) error {
	page := &replayPage{Report: report, lang: g.lang}
	page.writeReading()
	for _, sweep := range report.Sweeps {
		page.writeSweep(sweep)
	}
	page.writeNotes()
	if err := g.print(w, page.text.String()); err != nil || len(report.Sweeps) > 1 || len(report.Sweeps[0].Capacities) < 2 {
		return err
	}
	c := canvas.New(parts.MinWidth, 19)
	curves.Chart{Sweep: report.Sweeps[0]}.Draw(c, g.lang)
	_, err := fmt.Fprintf(w, "\n%s\n", c.Render(g.theme))
	return err
}

func (p *replayPage) say(en, zh string, args ...any) {
	p.text.WriteString(fmt.Sprintf(p.lang.T(en, zh), args...) + "\n")
}

func (p *replayPage) writeReading() {
	p.say("Format: %s. First keys: %s", "格式：%s。最先读到的 key：%s", p.Format, accesslog.Listed(p.FirstKeys))
	p.say("Requests: %s. Distinct keys: %s.", "请求 %s 次，不同的 key 共 %s 个。", lang.Number(p.Requests), lang.Number(p.Keys))
	if p.KeyBytes > 0 {
		p.say("Room for every key: %s.", "全部装下需要 %s。", strings.ToUpper(humanize.Bytes(uint64(p.KeyBytes))))
	}
	if p.Span > 0 {
		p.say("Time covered: %s.", "时间跨度 %s。", replay.ShortDuration(p.Span))
	}
	if p.Removals > 0 {
		p.say("Writes and deletes: %s. Each removes its key.", "写入和删除 %s 次，每次都会移除对应的 key。", lang.Number(p.Removals))
	}
	if p.Written > 0 && (p.Format == accesslog.Monitor || p.Format == accesslog.Twitter) {
		p.say("If the writes are fills after a miss, add --writes ignore.", "如果这些写入是未命中后的回填，请加上 --writes ignore。")
	}
	if p.Skipped > 0 {
		p.say("Not replayed: %s (%s).", "未回放的操作 %s 次（%s）。", lang.Number(p.Skipped), p.MostSkipped())
	}
}

func (p *replayPage) writeSweep(s replay.Sweep) {
	switch ceiling := 100 * s.Ceiling.HitRatio; {
	case s.TTL > 0:
		p.say("\nWith a TTL of %s, no cache can pass %.2f%%.", "\nTTL 为 %s 时，命中率最高为 %.2f%%。", replay.ShortDuration(s.TTL), ceiling)
	case p.Removals > 0:
		p.say("A key misses at first and after each removal, so no cache can pass %.2f%%.", "key 首次访问和每次被移除后必然未命中，所以命中率最高为 %.2f%%。", ceiling)
	default:
		p.say("A key's first request always misses, so no cache can pass %.2f%%.", "每个 key 首次访问必然未命中，所以命中率最高为 %.2f%%。", ceiling)
	}
	if len(s.Results) > 0 {
		p.say("\nHit ratio, %%", "\n命中率（%%）")
		p.writeRatios(s, func(r replay.Result) float64 { return r.HitRatio })
	}
	if len(s.Results) > 0 && s.Ceiling.ByteHitRatio != nil {
		p.say("\nByte hit ratio, %% (at most %.2f)", "\n字节命中率（%%，最高 %.2f）", 100**s.Ceiling.ByteHitRatio)
		p.writeRatios(s, func(r replay.Result) float64 { return *r.ByteHitRatio })
	}
	if len(s.Smallest) > 0 {
		p.say("\nSmallest capacity that reaches %.6g%%", "\n命中率达到 %.6g%% 所需的最小容量", 100*p.Target)
		p.writeSmallest(s)
	}
}

// writeRatios has a row for each capacity. It stars the best online policies, unless all tie.
func (p *replayPage) writeRatios(s replay.Sweep, ratio func(replay.Result) float64) {
	table := [][]string{append([]string{p.lang.T("capacity", "容量")}, s.Policies...)}
	for i, capacity := range s.Capacities {
		worst, best := 1.0, 0.0
		for policy, name := range s.Policies {
			if name != evict.Optimum {
				worst, best = min(worst, ratio(s.At(policy, i))), max(best, ratio(s.At(policy, i)))
			}
		}
		row := []string{capacityIn(s, capacity)}
		for policy, name := range s.Policies {
			cell := percent(ratio(s.At(policy, i)))
			if name != evict.Optimum && ratio(s.At(policy, i)) == best && worst < best {
				cell += "*"
				p.starred = true
			}
			row = append(row, cell)
		}
		table = append(table, row)
	}
	p.text.WriteString(columns(table))
}

func (p *replayPage) writeSmallest(s replay.Sweep) {
	table := [][]string{{p.lang.T("policy", "策略"), p.lang.T("capacity", "容量"), p.lang.T("hit ratio, %", "命中率（%）")}}
	if s.Ceiling.ByteHitRatio != nil {
		table[0] = append(table[0], p.lang.T("byte hit ratio, %", "字节命中率（%）"))
	}
	for _, r := range s.Smallest {
		row := []string{r.Policy, capacityIn(s, r.Capacity), percent(r.HitRatio)}
		if r.ByteHitRatio != nil {
			row = append(row, percent(*r.ByteHitRatio))
		}
		table = append(table, row)
	}
	p.text.WriteString(columns(table))
}

func (p *replayPage) writeNotes() {
	if p.starred {
		p.say("* the best at that capacity", "* 该容量下最高")
	}
	if len(p.Results()) > 0 && slices.Contains(p.Sweeps[0].Policies, evict.Optimum) {
		p.say("belady knows the future: it is a limit, not a choice.", "belady 需要预知未来，只是理论上限，不参与比较。")
	}
	for _, note := range p.Notes {
		p.say("Note: %s.", "注：%s。", note.In(p.lang))
	}
}

func percent(ratio float64) string { return fmt.Sprintf("%5.2f", 100*ratio) }

func capacityIn(s replay.Sweep, capacity int) string {
	if s.InBytes {
		return replay.ShortBytes(capacity)
	}
	return lang.Number(capacity)
}
