package cli

import (
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cachelab/sim/lang"
	"cachelab/sim/replay"
	"cachelab/sim/replay/accesslog"
	"cachelab/sim/typed"
)

type replayFlags struct {
	replay.Options
	capacities, ttls            []string
	separator, timeUnit, target string
	header, asJSON, asCSV       bool
}

func (g *globals) replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay TRACE",
		Short: "Replay an access log, to choose an eviction policy and a size",
		Example: "  cachelab replay access.log.gz\n" +
			"  cachelab replay access.log.gz --capacity 64MB,1GB --ttl 1m,1h\n" +
			"  cachelab replay access.log.gz --bytes --hit-ratio 90%\n" +
			"  cachelab replay requests.csv --column path --policy lru,sieve --capacity 100,1000",
		Args: oneArgument(lang.Textf("a trace file, or - for standard input")),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.resolve(cmd, args[0]); err != nil {
				return err
			}
			report, err := g.replayFile(cmd, args[0], f.Options)
			if err != nil {
				return err
			}
			asides := append(report.Notes, report.Warnings...)
			switch {
			case f.asJSON:
				err = writeJSON(cmd.OutOrStdout(), report.Results())
			case f.asCSV:
				err = writeReplayCSV(cmd.OutOrStdout(), report)
			default:
				err = g.printReplay(cmd.OutOrStdout(), report)
				asides = report.Warnings
			}
			for _, aside := range asides { // last, where a long report does not push them off the screen
				g.warn(cmd, aside)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&f.Policies, "policy", nil, "`names` from "+strings.Join(replay.Policies, ",")+" (default: all)")
	flags.StringSliceVar(&f.capacities, "capacity", nil, "`sizes` in entries, such as 100,1000, or in bytes, such as 64MB,1GiB (default: a range that suits the log)")
	flags.BoolVar(&f.InBytes, "bytes", false, "count capacities in bytes")
	flags.StringVar(&f.target, "hit-ratio", "", "find the smallest capacity that reaches this hit `ratio`, such as 90%")
	flags.StringSliceVar(&f.ttls, "ttl", nil, "an entry expires this long after it was filled; several `times`, such as 1m,1h, are compared")
	flags.StringVar(&f.Name, "format", "", "the log's `format`: "+strings.Join(accesslog.Formats, ", ")+" (default: told from the log)")
	flags.StringVar(&f.Key, "column", "", "the `column` of keys: a name, a number or, in JSON, a path such as request.uri")
	flags.StringVar(&f.Size, "size-column", "", "the `column` of sizes in bytes")
	flags.StringVar(&f.Time, "time-column", "", "the `column` of times")
	flags.StringVar(&f.timeUnit, "time-unit", "", "the `unit` of times that are numbers, such as ms (default: seconds, or a finer Unix time)")
	flags.StringVar(&f.Op, "op-column", "", "the `column` of operations: a read is a request, and a write or delete removes its key")
	flags.StringVar(&f.Count, "count-column", "", "the `column` that says how many requests a row stands for")
	flags.StringVar(&f.Writes, "writes", "", "what a write does to its key: `remove` or ignore (default: ignore in a web log, or else remove)")
	flags.StringVar(&f.separator, "separator", "", "the `character` between columns (default: tab, comma, semicolon or |)")
	flags.BoolVar(&f.header, "header", false, "with a column's number: the first row is a header; --header=false if it is not")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	flags.BoolVar(&f.asCSV, "csv", false, "print CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

var tableName = regexp.MustCompile(`(?i)\.[ct]sv(\.(gz|zst|xz|bz2))?$`)

func (f *replayFlags) resolve(cmd *cobra.Command, name string) error {
	for i, policy := range f.Policies {
		f.Policies[i] = strings.ToLower(strings.TrimSpace(policy))
	}
	f.Name = strings.ToLower(strings.TrimSpace(f.Name))
	f.Tabular = tableName.MatchString(name)
	if cmd.Flags().Changed("header") {
		f.Header = &f.header
	}
	for _, step := range []func() error{f.resolveCapacities, f.resolveTimes, f.resolveTarget, f.resolveSeparator} {
		if err := step(); err != nil {
			return err
		}
	}
	return f.Check()
}

func (f *replayFlags) resolveCapacities() error {
	withUnits := 0
	for _, text := range f.capacities {
		capacity, inBytes, err := replay.ParseCapacity(text)
		if err != nil {
			return err
		}
		if inBytes {
			withUnits++
		}
		f.Capacities = append(f.Capacities, capacity)
	}
	if 0 < withUnits && withUnits < len(f.capacities) {
		return lang.Errorf("--capacity %s mixes entries and bytes; give each a unit, or none, and write no comma inside a number", strings.Join(f.capacities, ","))
	}
	f.InBytes = f.InBytes || withUnits > 0 || f.Size != "" && len(f.capacities) == 0
	return nil
}

func (f *replayFlags) resolveTimes() error {
	for _, text := range f.ttls {
		ttl, err := replay.ParseDuration(text)
		if err != nil {
			return lang.Errorf("%s: %w", lang.Same("--ttl"), err)
		}
		f.TTLs = append(f.TTLs, ttl)
	}
	if f.timeUnit == "" {
		return nil
	}
	unit, err := time.ParseDuration(f.timeUnit)
	if err != nil {
		unit, err = replay.ParseDuration("1" + f.timeUnit)
	}
	if _, number := typed.Number(f.timeUnit, typed.Count); err != nil || number == nil || unit <= 0 || unit > 24*time.Hour {
		return lang.Errorf("--time-unit is s, ms, us, ns or a length such as 100ns; not %q", f.timeUnit)
	}
	f.TimeUnit = unit
	return nil
}

func (f *replayFlags) resolveTarget() (err error) {
	if f.target == "" {
		return nil
	}
	if f.Target, err = typed.Number(f.target, typed.Fraction); err != nil || f.Target <= 0 || f.Target >= 1 {
		return lang.Errorf("--hit-ratio is above 0 and below 100%%, such as 90%% or 0.9; not %q", f.target)
	}
	return nil
}

func (f *replayFlags) resolveSeparator() error {
	separator := []rune(strings.ReplaceAll(f.separator, `\t`, "\t"))
	if len(separator) > 1 || strings.ContainsAny(f.separator, "\"\r\n") {
		return lang.Errorf(`--separator is one character other than a quote, or \t; not %q`, f.separator)
	}
	if len(separator) == 1 {
		f.Separator = separator[0]
	}
	return nil
}

func (g *globals) replayFile(cmd *cobra.Command, name string, options replay.Options) (report replay.Report, err error) {
	file := os.Stdin
	if name == "-" {
		name = "stdin"
	} else if file, err = os.Open(name); err != nil {
		return report, err
	}
	defer file.Close()
	var trace io.Reader = file
	if isTerminal(os.Stderr) && !isTerminal(file) {
		bar := g.newProgressBar(os.Stderr)
		defer bar.clear()
		trace = bar.reading(file)
		options.Progress = func(share float64) { bar.show(g.lang.T("replaying", "回放中"), share) }
	}
	if report, err = replay.Run(cmd.Context(), trace, options); err != nil {
		err = lang.Errorf("%s: %w", name, err)
	}
	return report, err
}
