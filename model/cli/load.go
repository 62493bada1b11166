package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"cachelab/model/load"
	"cachelab/sim/backend"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/parts"
)

func (g *globals) loadCommand() *cobra.Command {
	var input scenarioFlags
	cmd := &cobra.Command{
		Use:     "load FILE",
		Short:   "Run a scenario on real goroutines and the wall clock, beside the simulation",
		Example: "  echo 'script: [{read: 1..100, rate: 500, for: 2s}]' | cachelab load -",
		Args:    oneArgument(needsScenario),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := input.read(cmd, args[0])
			if err != nil {
				return err
			}
			g.warnOfScenarios(cmd, scenario.Use{Scenario: s})
			options, bar := load.Options{Redis: redisOf(cmd)}, g.newProgressBar(os.Stderr)
			if isTerminal(os.Stderr) {
				options.Simulating = func(share float64) { bar.show(g.lang.T("simulating", "模拟中"), share) }
				options.Measuring = func(share float64) { bar.show(g.lang.T("measuring", "实测中"), share) }
			}
			report, err := load.Run(cmd.Context(), s, options)
			if bar.clear(); err != nil {
				return err
			}
			if input.asJSON {
				return writeJSON(cmd.OutOrStdout(), loadJSONOf(report, options.Redis))
			}
			return g.print(cmd.OutOrStdout(), g.loadText(report, options.Redis))
		},
	}
	input.addTo(cmd)
	g.addRedisFlag(cmd)
	return cmd
}

// loadJSON is a public format.
type loadJSON struct {
	Measured  unhashed      `json:"measured"`
	Simulated trace.Results `json:"simulated"`
	Redis     string        `json:"redis"`
	Took      float64       `json:"took_ms"`
	Late      float64       `json:"late_ms"`
}

// unhashed is Results without trace_hash, which the empty field hides.
type unhashed struct {
	trace.Results
	TraceHash string `json:"trace_hash,omitempty"`
}

func loadJSONOf(report *load.Report, at *backend.Address) loadJSON {
	milliseconds := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	out := loadJSON{unhashed{Results: report.Measured}, report.Simulated, "embedded", milliseconds(report.Took), milliseconds(report.Late)}
	if at != nil {
		out.Redis = at.String()
	}
	return out
}

func (g *globals) loadText(report *load.Report, at *backend.Address) string {
	t := g.lang.T
	rows := [][]string{{"", t("measured", "实测"), t("simulated", "模拟")}}
	simulated := report.Simulated.Metrics()
	for i, measured := range report.Measured.Metrics() {
		if !report.Measured.Concerns(measured.Name) {
			continue
		}
		rows = append(rows, []string{parts.MetricName(measured.Name, g.lang), parts.MetricValue(measured), parts.MetricValue(simulated[i])})
	}
	server := t("the embedded Redis", "内嵌 Redis")
	if at != nil {
		server = fmt.Sprintf(t("the Redis at %s", "%s 上的 Redis"), at)
	}
	return columns(rows) + fmt.Sprintf(t(
		"Measured over %s on real goroutines, with %s.\n"+
			"The database, redis.latency and faults are modelled, as real waits.\n"+
			"Requests began up to %s late, which their latency includes.\n",
		"用真实的 goroutine 实测了 %s，连接：%s。\n"+
			"数据库、redis.latency 和故障仍是模拟的，但等待的是真实时间。\n"+
			"请求最多比计划晚 %s 发出，这段时间已计入耗时。\n"),
		report.Took.Round(time.Millisecond), server, report.Late.Round(10*time.Microsecond))
}
