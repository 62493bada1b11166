package cli

import (
	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/parts"
)

// caution is for something that was accepted, and may not do what was meant.
func (g *globals) caution(cmd *cobra.Command, what lang.Text) {
	g.warn(cmd, lang.Textf("warning: %s", what))
}

func (g *globals) warnOfDesigns(cmd *cobra.Command, designs []parts.Run) {
	var uses []scenario.Use
	for _, design := range designs {
		uses = append(uses, scenario.Use{Scenario: design.Scenario})
	}
	g.warnOfScenarios(cmd, uses...)
	if len(designs) == 2 && designs[0].Scenario.SameAs(designs[1].Scenario) {
		g.caution(cmd, lang.Textf("%s is the same scenario as %s, so there is nothing to compare", designs[1].Label, designs[0].Label))
	}
}

// warnOfPlan leaves what the brief itself sets to check.
func (g *globals) warnOfPlan(cmd *cobra.Command, plan *chapters.Plan) {
	for _, warning := range scenario.Warnings(plan.Uses()...) {
		if warning.Line == 0 {
			g.caution(cmd, warning.Text())
		}
	}
}

func (g *globals) warnOfScenarios(cmd *cobra.Command, uses ...scenario.Use) {
	for _, warning := range scenario.Warnings(uses...) {
		g.caution(cmd, warning.Text())
	}
}
