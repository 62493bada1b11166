package cli

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"cachelab/model/workshop"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/races"
)

// explored is `explore --json`. The names are a public format; null means undecided.
type explored struct {
	Schedules      *big.Int          `json:"schedules"`
	EndsStale      *bool             `json:"ends_stale"`
	Property       scenario.Property `json:"property"`
	Broken         *bool             `json:"broken"`
	Counterexample []string          `json:"counterexample"`
	Shortest       *bool             `json:"shortest"`
	Stuck          *bool             `json:"stuck"`
	Deadlock       []string          `json:"deadlock"`
	Replays        int               `json:"replays"`
	States         int               `json:"states"`
}

// undecided is the one error that exits 2.
type undecided struct{ budget int }

func (u undecided) Error() string { return u.Text().EN }

func (u undecided) Text() lang.Text {
	return lang.Textf("undecided within the budget of %s steps and %d requests; use fewer requests, or raise --budget",
		lang.Number(u.budget), explore.MaxActors)
}

func (g *globals) exploreCommand() *cobra.Command {
	var input scenarioFlags
	var budget int
	var first bool
	cmd := &cobra.Command{
		Use:   "explore FILE",
		Short: "Try every order of a scenario's reads and writes",
		Args:  oneArgument(needsScenario),
		RunE: func(cmd *cobra.Command, args []string) error {
			if budget < 1 {
				return lang.Errorf("--budget is a number of steps, at least 1, not %d", budget)
			}
			s, err := input.read(cmd, args[0])
			if err != nil {
				return err
			}
			g.warnOfScenarios(cmd, scenario.Use{Scenario: s, Explored: true})
			code, err := g.cacheCode(cmd)
			if err != nil {
				return err
			}
			defer code.close()
			if codeFolder(cmd) != "" && !cmd.Flags().Changed("budget") {
				budget = workshop.DefaultBudget
			}
			report, done := g.progressLine()
			result, err := code.search(cmd.Context(), s, explore.Options{Budget: budget, First: first, Progress: report})
			done()
			if err == nil {
				err = g.printExplored(cmd, code, s, result, input.asJSON)
			}
			if err == nil && !result.Decided {
				return undecided{budget}
			}
			return err
		},
	}
	input.addTo(cmd)
	addCodeFlag(cmd)
	cmd.Flags().IntVar(&budget, "budget", explore.DefaultBudget, "give up after this many `steps` of the cache code")
	cmd.Flags().BoolVar(&first, "first", false, "stop at a shortest counterexample, without counting the orders")
	return cmd
}

func (g *globals) printExplored(cmd *cobra.Command, code cacheCode, s *scenario.Scenario, r explore.Result, asJSON bool) (err error) {
	// One order can show that a thing happens, and only all of them that it does not.
	known := func(happens bool) *bool {
		if happens || r.Counted() {
			return &happens
		}
		return nil
	}
	out := explored{
		Schedules: r.Schedules, Property: s.Explore.Property, Replays: r.Replays, States: r.States,
		EndsStale: known(r.EndsStale), Broken: known(r.Broken), Stuck: known(r.Stuck),
	}
	if r.Broken || r.Stuck {
		out.Shortest = &r.Shortest
	}
	inWords := func(moves []string) ([]string, error) {
		if len(moves) == 0 {
			return []string{}, nil
		}
		return code.steps(cmd.Context(), s, moves)
	}
	if out.Counterexample, err = inWords(r.Counterexample); err != nil {
		return err
	}
	if out.Deadlock, err = inWords(r.Deadlock); err != nil {
		return err
	}
	if asJSON {
		return writeJSON(cmd.OutOrStdout(), out)
	}
	var text strings.Builder
	fmt.Fprintln(&text, races.Conclusion(s, r, g.lang))
	steps := out.Counterexample
	if !r.Broken {
		steps = out.Deadlock
	}
	for i, step := range steps {
		fmt.Fprintf(&text, "%3d. %s\n", i+1, step)
	}
	return g.print(cmd.OutOrStdout(), text.String())
}
