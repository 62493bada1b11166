package cli

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/model/study"
	"cachelab/model/tui"
	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// paperFlags are what a quiz and a mock interview both take.
type paperFlags struct {
	study.Request
	seed int64
}

func (f *paperFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Lesson, "lesson", "", "only the lesson with this `id`")
	cmd.Flags().StringVar(&f.Topic, "topic", "", "only the topic with this `id`")
	cmd.Flags().IntVar(&f.Count, "count", 0, "at most this many questions")
	cmd.Flags().Int64Var(&f.seed, "seed", 0, "the same questions for everyone who gives this `number`")
	cmd.MarkFlagsMutuallyExclusive("lesson", "topic")
}

func (f *paperFlags) request(cmd *cobra.Command, course *chapters.Course) (study.Request, error) {
	r := f.Request
	if r.Seed, r.Shared = rand.Uint64(), cmd.Flags().Changed("seed"); r.Shared {
		r.Seed = uint64(f.seed)
	}
	if cmd.Flags().Changed("count") && r.Count < 1 {
		return r, lang.Errorf("--count is at least 1, not %d", r.Count)
	}
	if r.Lesson != "" {
		listing, err := course.Listing(r.Lesson)
		if err != nil {
			return r, err
		}
		r.Lesson = listing.ID
	} else if r.Topic != "" {
		_, err := course.Topic(r.Topic)
		return r, err
	}
	return r, nil
}

func (g *globals) quizCommand() *cobra.Command {
	var flags paperFlags
	var mode string
	cmd := &cobra.Command{
		Use:   "quiz",
		Short: "Take a quiz",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return g.openScreen(cmd, func(course *chapters.Course) (tui.Start, error) {
				r, err := flags.request(cmd, course)
				switch r.Mode = study.Mode(mode); {
				case !slices.Contains(study.Modes, mode):
					err = lang.Errorf("there is no mode %q; %s", mode, yamldoc.Suggest(mode, study.Modes))
				case r.Shared && (r.Mode == study.Review || r.Mode == study.Mistakes):
					err = lang.Errorf("--seed gives everyone the same paper, but what is due or was wrong differs between learners; leave one out")
				}
				return tui.Quiz(r), err
			})
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&mode, "mode", study.Modes[0], strings.Join(study.Modes, ", "))
	return cmd
}

func (g *globals) interviewCommand() *cobra.Command {
	var flags paperFlags
	var allowed time.Duration
	cmd := &cobra.Command{
		Use:     "interview [THREAD]",
		Short:   "Sit a timed mock interview, or the self-test, and mark yourself",
		Example: "  cachelab interview\n  cachelab interview consistency\n  cachelab interview self-test",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return g.openScreen(cmd, func(course *chapters.Course) (tui.Start, error) {
				r, err := flags.request(cmd, course)
				if err == nil && len(args) == 1 {
					r.Thread = args[0]
					lib, _ := course.LibraryOf(chapters.Threads) // the app reports a file that did not load
					_, err = lib.Thread(r.Thread)
				}
				if allowed < time.Second || allowed > time.Hour {
					err = lang.Errorf("--time is from 1s to 1h, not %s", allowed)
				}
				return tui.Interview(r, allowed), err
			})
		},
	}
	flags.addTo(cmd)
	cmd.Flags().DurationVar(&allowed, "time", tui.AnswerTime, "for each answer")
	return cmd
}

func (g *globals) glossaryCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "glossary [WORD]",
		Short: "Print the glossary as Markdown, or the terms that have a word in them",
		RunE: func(cmd *cobra.Command, args []string) error {
			_, lib, err := g.library(chapters.Reference)
			if err != nil {
				return err
			}
			word := strings.Join(args, " ")
			terms := slices.DeleteFunc(slices.Clone(lib.Glossary), func(t chapters.Term) bool { return !t.Name.Has(word) })
			if len(terms) == 0 {
				return lang.Errorf("no term has %q in it; `cachelab glossary` prints them all", word)
			}
			return g.print(cmd.OutOrStdout(), stage.Glossary(terms, g.lang))
		},
	}
}

func (g *globals) cheatSheetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cheatsheet",
		Short: "Print the course on one page, with a checklist, as Markdown",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, lib, err := g.library(chapters.Reference)
			if err != nil {
				return err
			}
			return g.print(cmd.OutOrStdout(), stage.CheatSheet(lib.CheatSheet, g.lang))
		},
	}
}
