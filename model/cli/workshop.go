package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/model/study"
	"cachelab/model/tui"
	"cachelab/model/workshop"
	"cachelab/sim/lang"
)

var needsWorkshop = lang.Textf("the workshop's folder")

func (g *globals) workshopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "workshop [DIR]",
		Short: "Write the cache yourself, in Go, and have each save judged",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return g.openScreen(cmd, func(course *chapters.Course) (tui.Start, error) {
				_, err := course.LibraryOf(chapters.Exercises)
				return tui.Workshop(cmd.Flags().Arg(0)), err
			})
		},
	}
	cmd.AddCommand(g.workshopInitCommand(), g.workshopJudgeCommand())
	return cmd
}

func (g *globals) workshopInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Write the exercises as a Go module; it never changes a file that is there",
		Args:  oneArgument(needsWorkshop),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, lib, err := g.library(chapters.Exercises)
			if err != nil {
				return err
			}
			added, err := workshop.Init(args[0], lib.Exercises)
			if err != nil {
				return err
			}
			g.journal().RememberWorkshop(args[0])
			return g.print(cmd.OutOrStdout(), fmt.Sprintf(g.lang.T(
				"Files added to %[2]s: %[1]d. Open it in your editor, and run: cachelab workshop\n",
				"已在 %[2]s 里添加 %[1]d 个文件。用编辑器打开它，然后运行：cachelab workshop\n"), len(added), args[0]))
		},
	}
}

// judged is an item of `workshop judge --json`. The names are a public format.
type judged struct {
	ID     string `json:"id"`
	Passed bool   `json:"passed"`
	Reason string `json:"reason"`
}

func (g *globals) workshopJudgeCommand() *cobra.Command {
	var only []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "judge DIR",
		Short: "Judge the exercises once, and exit 1 unless all have passed",
		Args:  oneArgument(needsWorkshop),
		RunE: func(cmd *cobra.Command, args []string) error {
			exercises, err := g.exercises(only)
			if err != nil {
				return err
			}
			return untilInterrupted(cmd, errInterrupted, func() error { return g.judge(cmd, args[0], exercises, asJSON) })
		},
	}
	cmd.Flags().StringSliceVar(&only, "only", nil, "judge just these `exercises`, with commas between")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (g *globals) judge(cmd *cobra.Command, dir string, exercises []*chapters.Exercise, asJSON bool) (err error) {
	all, failed := []judged{}, 0
	for _, e := range exercises {
		built := sync.OnceFunc(g.showBuilding())
		verdict, err := workshop.Judge(cmd.Context(), filepath.Join(dir, e.ID), e, built)
		built()
		if err != nil {
			return err
		}
		all = append(all, judged{e.ID, verdict.Passed(), verdict.Reason(g.lang)})
		if verdict.Passed() {
			g.journal().AddToExercise(study.ExercisePassed, e.ID)
		} else {
			failed++
		}
		if asJSON {
			continue
		}
		if o := verdict.Failed(); o != nil {
			showOutput(lastLines(o.Output))
		}
		if err := g.print(cmd.OutOrStdout(), all[len(all)-1].text()); err != nil {
			return err
		}
	}
	g.warn(cmd, stage.Warning(g.journal()))
	if asJSON {
		err = writeJSON(cmd.OutOrStdout(), all)
	}
	if err == nil && failed > 0 {
		return lang.Errorf("%d of %d exercises have not passed", failed, len(all))
	}
	return err
}

func (j judged) text() string {
	mark := "✗"
	if j.Passed {
		mark = "✓"
	}
	return fmt.Sprintf("%s %s\n    %s\n", mark, j.ID, strings.ReplaceAll(j.Reason, "\n", "\n    "))
}

// exercises is all of them, if none is named.
func (g *globals) exercises(ids []string) (named []*chapters.Exercise, err error) {
	_, lib, err := g.library(chapters.Exercises)
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		return lib.Exercises, nil
	}
	for _, id := range ids {
		e, err := lib.Exercise(id)
		if err != nil {
			return nil, err
		}
		named = append(named, e)
	}
	return named, nil
}
