package cli

import (
	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/stage"
)

func (g *globals) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Print a lesson as Markdown, with its measured results",
		Args:  someWords(needsLessonID),
		RunE: func(cmd *cobra.Command, args []string) error {
			course, lib, err := g.library(chapters.Exercises)
			if err != nil {
				return err
			}
			lesson, _, err := named(course, search.Lesson, course.Find, args)
			if err != nil {
				return err
			}
			lab := chapters.NewLab(lesson)
			lab.Unwatched = true
			handout, err := stage.Handout(cmd.Context(), lab, g.lang, stage.ExercisesOf(lesson, lib)...)
			if err != nil {
				return err
			}
			return g.print(cmd.OutOrStdout(), handout)
		},
	}
}
