package cli

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"cachelab/sim/lang"
	"cachelab/sim/trace"
	"cachelab/views/parts"
)

// sides names the runs of a comparison, in every format.
var sides = [...]string{"a", "b"}

func (g *globals) resultsText(runs []parts.Run) (text string) {
	var rows [][]string
	row := func(name string, cell func(side int) string) {
		rows = append(rows, []string{name})
		for side := range runs {
			rows[len(rows)-1] = append(rows[len(rows)-1], cell(side))
		}
	}
	if len(runs) > 1 {
		text = fmt.Sprintf("a: %s\nb: %s\n\n", runs[0].Label.In(g.lang), runs[1].Label.In(g.lang))
		row("", func(side int) string { return sides[side] })
	}
	for _, metric := range runs[0].Trace.Metrics() {
		if !runs[0].Trace.Results.Concerns(metric.Name) && !runs[len(runs)-1].Trace.Results.Concerns(metric.Name) {
			continue
		}
		row(runs[0].MetricName(metric.Name, g.lang), func(side int) string {
			if own, measured := trace.Find(runs[side].Trace.Metrics(), metric.Name); measured {
				return parts.MetricValue(own)
			}
			return "-"
		})
	}
	if runs[0].Trace.Results.TraceHash == "" {
		return text + columns(rows)
	}
	row(g.lang.T("trace hash", "轨迹哈希"), func(side int) string { return runs[side].Trace.Results.TraceHash })
	return text + columns(rows) + g.lang.T("Latencies are in simulated time.\n", "耗时为模拟时间。\n")
}

func writeResults(w io.Writer, runs []parts.Run) error {
	if len(runs) == 1 {
		return writeJSON(w, runs[0].Trace.Report())
	}
	return writeJSON(w, map[string]trace.Report{sides[0]: runs[0].Trace.Report(), sides[1]: runs[1].Trace.Report()})
}

// writeSeries writes each second as it ends, so that a long run needs no memory for them.
func (g *globals) writeSeries(cmd *cobra.Command, code cacheCode, runs []parts.Run) error {
	series := runs[0].Scenario.Subject().Seconds
	if len(series) == 0 {
		return lang.Errorf("a rig has no series by the second; leave out --csv")
	}
	out := csv.NewWriter(cmd.OutOrStdout())
	_ = out.Write(append([]string{"run", "second"}, series...)) // the writer keeps its first error for the end
	for side, run := range runs {
		_, err := g.run(cmd, code, run.Scenario, func(second trace.Second) {
			record := []string{sides[side], strconv.Itoa(int(second.At.Seconds()))}
			for _, m := range second.Metrics() {
				record = append(record, strconv.FormatFloat(m.Value, 'f', -1, 64))
			}
			_ = out.Write(record)
		})
		if out.Flush(); err != nil {
			return err
		}
	}
	return out.Error()
}
