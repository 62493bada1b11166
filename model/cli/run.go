package cli

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cachelab/model/stage"
	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/parts"
)

func (g *globals) runCommand() *cobra.Command {
	var input scenarioFlags
	var versus []string
	var asCSV bool
	cmd := &cobra.Command{
		Use:   "run FILE [OTHER]",
		Short: "Run a scenario and print its results, or compare two",
		Example: "  echo 'script: [{read: 1, count: 200}]' | cachelab run - --set cache.singleflight=true\n" +
			"  cachelab run outage.yaml --versus cache.design=hardened",
		Args: func(cmd *cobra.Command, args []string) error {
			return errors.Join(oneArgument(needsScenario)(cmd, args[:min(1, len(args))]), cobra.MaximumNArgs(2)(cmd, args))
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			designs, err := input.readDesigns(cmd, args, versus)
			if err != nil {
				return err
			}
			g.warnOfDesigns(cmd, designs)
			code, err := g.cacheCode(cmd)
			if err != nil {
				return err
			}
			defer code.close()
			if asCSV {
				return g.writeSeries(cmd, code, designs)
			}
			for i := range designs {
				if designs[i].Trace, err = g.run(cmd, code, designs[i].Scenario, nil); err != nil {
					return err
				}
			}
			if input.asJSON {
				return writeResults(cmd.OutOrStdout(), designs)
			}
			return g.print(cmd.OutOrStdout(), g.resultsText(designs))
		},
	}
	input.addTo(cmd)
	g.addRedisFlag(cmd)
	addCodeFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive(codeFlag, "redis")
	cmd.Flags().StringArrayVar(&versus, "versus", nil, "also run it with this `key=value`, and print both; may be repeated")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print a row for each second, as CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

func (g *globals) run(cmd *cobra.Command, code cacheCode, s *scenario.Scenario, onSecond func(trace.Second)) (*trace.Trace, error) {
	report, done := g.progressLine()
	defer done()
	return code.run(cmd.Context(), s, sim.Options{Progress: report, OnSecond: onSecond, Redis: redisOf(cmd)})
}

var needsScenario = lang.Textf("a scenario file, or - for standard input")

// scenarioFlags are those of every command that takes a scenario.
type scenarioFlags struct {
	asJSON   bool
	settings []string
}

func (f *scenarioFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
	cmd.Flags().StringArrayVar(&f.settings, "set", nil, "override a `key=value`, such as cache.singleflight=true; may be repeated")
}

func parseOverrides(flag string, settings []string) (overrides []scenario.Override, err error) {
	for _, setting := range settings {
		override, err := scenario.ParseOverride(flag+" "+setting, setting)
		if err != nil {
			return nil, err
		}
		overrides = append(overrides, override)
	}
	return overrides, nil
}

// readDesigns returns one run to make or, to compare, two.
func (f *scenarioFlags) readDesigns(cmd *cobra.Command, files, versus []string) (designs []parts.Run, err error) {
	for _, name := range files {
		s, err := f.read(cmd, name)
		if err != nil {
			return nil, err
		}
		designs = append(designs, stage.NewRun(lang.Same(name), s, nil))
	}
	if len(versus) > 0 {
		overrides, err := parseOverrides("--versus", versus)
		if err != nil {
			return nil, err
		}
		other, err := designs[len(designs)-1].Scenario.With(overrides...)
		if err != nil {
			return nil, err
		}
		if other, err = forCode(cmd, other); err != nil {
			return nil, err
		}
		label := lang.Same(strings.Join(slices.Concat(files[len(files)-1:], versus), " "))
		designs = append(designs[:1], stage.NewRun(label, other, nil))
	}
	if designs[0].Scenario.Subject().Name != designs[len(designs)-1].Scenario.Subject().Name {
		return nil, lang.Errorf("the two measure different things; compare two caches, or two runs of one rig")
	}
	return designs, nil
}

func (f *scenarioFlags) read(cmd *cobra.Command, name string) (*scenario.Scenario, error) {
	overrides, err := parseOverrides("--set", f.settings)
	if err != nil {
		return nil, err
	}
	name, file, err := openInput(cmd, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s, err := scenario.Read(name, file, overrides...)
	if err != nil || cmd.Name() == "run" && codeFolder(cmd) == "" {
		return s, err
	}
	if err := s.NeedCache(cmd.Name()); err != nil {
		return nil, lang.Errorf("%s %w", name, err)
	}
	return forCode(cmd, s)
}

// openInput takes - for standard input, and returns what to call the file.
func openInput(cmd *cobra.Command, name string) (string, io.ReadCloser, error) {
	if name == "-" {
		return "stdin", io.NopCloser(cmd.InOrStdin()), nil
	}
	file, err := os.Open(name)
	return name, file, err
}

// progressLine shows a long run's progress, if there is a terminal to show it on.
func (g *globals) progressLine() (report func(share float64), done func()) {
	if !isTerminal(os.Stderr) {
		return nil, func() {}
	}
	bar := g.newProgressBar(os.Stderr)
	return func(share float64) { bar.show(g.lang.T("running", "运行中"), share) }, bar.clear
}
