package cli

import (
	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/tui"
	"cachelab/sim/sandbox"
	"cachelab/sim/scenario"
)

func (g *globals) sandboxCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sandbox [FILE]",
		Short: "Steer a live run: change settings and inject faults",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return g.openScreen(cmd, func(*chapters.Course) (tui.Start, error) {
				if len(args) == 0 {
					return tui.Sandbox(nil), nil
				}
				s, err := new(scenarioFlags).read(cmd, args[0])
				if err != nil {
					return nil, err
				}
				if _, err := (sandbox.Tape{Base: s}).Scenario(); err != nil {
					return nil, err
				}
				g.warnOfScenarios(cmd, scenario.Use{Scenario: s, Steered: true})
				return tui.Sandbox(s), nil
			})
		},
	}
}

func (g *globals) drillCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "drill [ID]",
		Short: "Open the incident drills, or one by its id or number",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			return g.openScreen(cmd, func(course *chapters.Course) (tui.Start, error) {
				lib, err := course.LibraryOf(chapters.Drills)
				if err != nil || len(args) == 0 {
					return tui.Drills(nil), err
				}
				drill, _, err := named(course, search.Drill, lib.Drill, args)
				return tui.Drills(drill), err
			})
		},
	}
}
