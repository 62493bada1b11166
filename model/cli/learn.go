package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/stage"
	"cachelab/model/tui"
	"cachelab/sim/lang"
)

var needsLessonID = lang.Textf("a lesson's id, or words to find it by; `cachelab list` shows them")

func (g *globals) learnCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "learn ID",
		Short: "Open a lesson",
		Args:  someWords(needsLessonID),
		RunE: func(cmd *cobra.Command, args []string) error {
			return g.openScreen(cmd, func(course *chapters.Course) (tui.Start, error) {
				lesson, step, err := named(course, search.Lesson, course.Find, args)
				return tui.LessonAt(lesson, step), err
			})
		},
	}
}

func (g *globals) raceCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "race [ID]",
		Short: "Open the race lab, or one level by its id or number",
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			return g.openScreen(cmd, func(course *chapters.Course) (tui.Start, error) {
				lib, err := course.LibraryOf(chapters.Levels)
				if err != nil || len(args) == 0 {
					return tui.Races(nil), err
				}
				level, _, err := named(course, search.Level, lib.Level, args)
				return tui.Races(level), err
			})
		},
	}
}

// openScreen runs the app from wherever choose says.
func (g *globals) openScreen(cmd *cobra.Command, choose func(*chapters.Course) (tui.Start, error)) error {
	course, err := g.course()
	if err != nil {
		return err
	}
	start, err := choose(course)
	if err != nil {
		return err
	}
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return lang.Errorf("%s", g.withoutTerminal(cmd, course))
	}
	if os.Getenv("TERM") == "dumb" {
		return lang.Errorf("TERM=dumb says that this terminal cannot move its cursor; %s", g.withoutTerminal(cmd, course))
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	journal := g.journal()
	journal.Save() // to warn now, not after an hour's work
	defer func() {
		journal.Save()
		g.warn(cmd, stage.Warning(journal))
	}()
	return tui.New(ctx, course, start, tui.Options{Lang: g.lang, Theme: g.theme, NoMotion: g.noMotion, Journal: journal, Seed: rand.Uint64}).Run()
}

// withoutTerminal names the command that comes nearest in plain text.
func (g *globals) withoutTerminal(cmd *cobra.Command, course *chapters.Course) string {
	l, argument := g.lang, cmd.Flags().Arg(0)
	switch cmd.Name() {
	case "race":
		return l.T("the race lab needs a terminal; to try every order of a scenario and print the result, run `cachelab explore FILE`",
			"竞态实验室需要在终端里运行；想穷举一个场景的所有执行顺序并输出结果，请运行 `cachelab explore FILE`")
	case "sandbox":
		return fmt.Sprintf(l.T("the sandbox needs a terminal; to print a scenario's figures for each second, run `cachelab run %s --csv`",
			"沙盒需要在终端里运行；想输出一个场景每秒的指标，请运行 `cachelab run %s --csv`"), cmp.Or(argument, "FILE"))
	case "drill":
		return l.T("a drill needs a terminal; to read each problem's symptom and fix as text, run `cachelab cheatsheet`",
			"故障演练需要在终端里运行；想以文本形式查看各类故障的现象和对策，请运行 `cachelab cheatsheet`")
	case "design":
		instead := "--list"
		if argument != "" {
			instead = argument + " --json"
		}
		return fmt.Sprintf(l.T("a design round needs a terminal; for plain output, run `cachelab design %s`",
			"系统设计需要在终端里进行；想直接输出结果，请运行 `cachelab design %s`"), instead)
	case "workshop":
		return fmt.Sprintf(l.T("the workshop's screen needs a terminal; to print each verdict once, run `cachelab workshop judge %s`",
			"代码工坊的界面需要在终端里运行；想评判一次并输出结果，请运行 `cachelab workshop judge %s`"), cmp.Or(argument, "DIR"))
	case "quiz", "interview":
		revise := "cheatsheet"
		if lesson := cmd.Flag("lesson").Value.String(); lesson != "" {
			revise = "show " + lesson
		}
		return fmt.Sprintf(l.T("answering questions needs a terminal; to revise from text, run `cachelab %s`",
			"答题需要在终端里进行；想以文本形式复习，请运行 `cachelab %s`"), revise)
	}
	lesson := course.Listings()[0]
	if meant, _, err := named(course, search.Lesson, course.Listing, cmd.Flags().Args()); err == nil {
		lesson = meant
	}
	return fmt.Sprintf(l.T("this needs a terminal; to read a lesson as text, run `cachelab show %s`",
		"这个界面需要在终端里运行；想以文本形式阅读课程，请运行 `cachelab show %s`"), lesson.ID)
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
