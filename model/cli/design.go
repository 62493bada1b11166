package cli

import (
	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/tui"
	"cachelab/sim/lang"
)

type designFlags struct {
	scenarioFlags
	list, solution, twist bool
}

func (g *globals) designCommand() *cobra.Command {
	var f designFlags
	cmd := &cobra.Command{
		Use:   "design [ID]",
		Short: "Design the cache for a brief, and put it on trial",
		Example: "  cachelab design\n  cachelab design product-page\n" +
			"  cachelab design product-page --set cache.ttl=1m --set cache.jitter=100%\n" +
			"  cachelab design product-page --solution --json",
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !f.asJSON && !f.list && !f.solution && !f.twist && len(f.settings) == 0 {
				return g.openRounds(cmd, args)
			}
			course, lib, err := g.library(chapters.Briefs)
			switch {
			case err != nil:
				return err
			case f.list && len(args) > 0:
				return lang.Errorf("--list lists every brief, so it takes no id")
			case f.list:
				return g.listBriefs(cmd, lib.Briefs, f.asJSON)
			case len(args) == 0:
				return lang.Errorf("%s needs %s", cmd.Name(), lang.Textf("the id of a brief; --list shows them"))
			}
			brief, _, err := named(course, search.Brief, lib.Brief, args)
			if err != nil {
				return err
			}
			return g.judgeDesign(cmd, brief, f)
		},
	}
	f.addTo(cmd)
	cmd.Flags().BoolVar(&f.list, "list", false, "list the briefs")
	cmd.Flags().BoolVar(&f.solution, "solution", false, "judge the cheapest design known, and print its settings")
	cmd.Flags().BoolVar(&f.twist, "twist", false, "judge against the brief as its twist leaves it")
	cmd.MarkFlagsMutuallyExclusive("list", "solution", "set")
	cmd.MarkFlagsMutuallyExclusive("list", "twist")
	return cmd
}

func (g *globals) openRounds(cmd *cobra.Command, args []string) error {
	return g.openScreen(cmd, func(course *chapters.Course) (tui.Start, error) {
		lib, err := course.LibraryOf(chapters.Briefs)
		if err != nil || len(args) == 0 {
			return tui.Rounds(nil), err
		}
		brief, _, err := named(course, search.Brief, lib.Brief, args)
		return tui.Rounds(brief), err
	})
}
