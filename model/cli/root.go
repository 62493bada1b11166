// Package cli is the commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/study"
	"cachelab/model/tui"
	"cachelab/sim/ballast"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
)

// Main runs the command line, and returns the exit status.
func Main() int {
	g := &globals{journal: sync.OnceValue(openJournal), line: os.Args[1:]}
	root := g.newRoot()
	root.SetArgs(g.line.masked())
	if err := root.ExecuteContext(context.Background()); err != nil {
		message := lang.Explain(adviseOnURL(err)).In(g.language())
		for line := range strings.SplitSeq(strings.TrimSpace(message), "\n") {
			fmt.Fprintln(os.Stderr, "cachelab: "+canvas.Clean(line))
		}
		if errors.As(err, &undecided{}) {
			return 2
		}
		return 1
	}
	return 0
}

// globals is the flags that every command takes, and what follows from them.
type globals struct {
	langFlag, themeFlag, courseDir string
	ascii, noMotion                bool

	line       commandLine
	lang       lang.Lang
	background canvas.Background
	theme      *canvas.Theme
	journal    func() *study.Journal
}

func (g *globals) newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:               "cachelab",
		Short:             "Learn caching by watching a real cache run",
		Version:           version(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: g.prepare,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return g.openScreen(cmd, func(*chapters.Course) (tui.Start, error) { return nil, nil })
		},
	}
	flags := root.PersistentFlags()
	flags.StringVar(&g.langFlag, "lang", "", "en or zh (default: your saved choice, then the locale)")
	flags.StringVar(&g.themeFlag, "theme", "", "dark or light (default: from COLORFGBG, or colours that suit both)")
	flags.BoolVar(&g.ascii, "ascii", false, "draw with ASCII only")
	flags.BoolVar(&g.noMotion, "no-motion", false, "show each step's end state, with no animation")
	flags.StringVar(&g.courseDir, "course", "", "add your own lessons and practice from this `folder`")
	root.AddCommand(g.learnCommand(), g.raceCommand(), g.exploreCommand(), g.listCommand(), g.showCommand(), g.runCommand(), g.checkCommand())
	root.AddCommand(g.quizCommand(), g.interviewCommand(), g.glossaryCommand(), g.cheatSheetCommand(), g.progressCommand())
	root.AddCommand(g.sandboxCommand(), g.drillCommand(), g.designCommand(), g.replayCommand(), g.loadCommand(), g.filmCommand(), g.searchCommand())
	root.AddCommand(g.workshopCommand(), g.localRedisCommand())
	g.addCompletion(root)
	g.addChineseHelp(root)
	return root
}

func version() string {
	const release = "0.1.0"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.7s)", release, setting.Value)
			}
		}
	}
	return release
}

func (g *globals) prepare(cmd *cobra.Command, _ []string) error {
	if cmd.Name() == cobra.ShellCompRequestCmd && g.language() == lang.ZH {
		translateCompletions(cmd.Root())
	}
	return g.resolve()
}

func (g *globals) resolve() error {
	if _, known := lang.Parse(g.langFlag); !known && g.langFlag != "" {
		return lang.Errorf("--lang is en or zh, not %q", g.langFlag)
	}
	g.lang = g.language()
	background, ok := map[string]canvas.Background{
		"dark": canvas.Dark, "light": canvas.Light, "": canvas.BackgroundOf(os.Getenv("COLORFGBG")),
	}[g.themeFlag]
	if !ok {
		return lang.Errorf("--theme is dark or light, not %q", g.themeFlag)
	}
	g.background = background
	// Not the default renderer, which was made while TERM said dumb.
	g.theme = canvas.NewTheme(lipgloss.NewRenderer(os.Stdout), background, g.ascii)
	return nil
}

// course is the built-in one, with what --course adds.
func (g *globals) course() (*chapters.Course, error) {
	ballast.Keep(32) // collecting would otherwise be a third of the work of reading and checking the course
	course, err := chapters.BuiltIn()
	if err != nil || g.courseDir == "" {
		return course, err
	}
	_, err = course.AddFolder(g.courseDir)
	return course, err
}

func (g *globals) library(parts ...chapters.Part) (*chapters.Course, *chapters.Library, error) {
	course, err := g.course()
	if err != nil {
		return nil, nil, err
	}
	lib, err := course.LibraryOf(parts...)
	return course, lib, err
}

func openJournal() *study.Journal {
	file, err := study.UsersFile()
	if err != nil {
		j := study.NewJournal()
		j.Problem = err
		return j
	}
	return study.Open(file)
}

func (g *globals) lesson(words []string) (*chapters.Lesson, error) {
	course, err := g.course()
	if err != nil {
		return nil, err
	}
	lesson, _, err := named(course, search.Lesson, course.Find, words)
	return lesson, err
}

// someWords wants at least one argument, and says what it is if it is missing.
func someWords(missing lang.Text) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return lang.Errorf("%s needs %s", cmd.Name(), missing)
		}
		return nil
	}
}

// oneArgument wants exactly one.
func oneArgument(missing lang.Text) cobra.PositionalArgs {
	return cobra.MatchAll(someWords(missing), cobra.ExactArgs(1))
}
