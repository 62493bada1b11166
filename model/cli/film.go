package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cachelab/model/stage"
	"cachelab/sim/lang"
	"cachelab/views/film"
	"cachelab/views/parts"
)

type filmFlags struct{ step, size, output string }

var filmSizes = lang.Textf("from %dx%d to %dx%d", parts.MinWidth, parts.MinHeight, film.MaxWidth, film.MaxHeight)

func (g *globals) filmCommand() *cobra.Command {
	var f filmFlags
	cmd := &cobra.Command{
		Use:   "film LESSON -o FILE",
		Short: "Record a lesson, or one step, as an animated SVG or an asciicast",
		Example: "  cachelab film breakdown --step 2 -o stampede.svg\n" +
			"  cachelab film avalanche --size 100x30 --lang zh -o avalanche.cast",
		Args: someWords(needsLessonID),
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := g.planFilm(cmd, args, f)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), interruptions...)
			defer stop()
			err = g.writeFilm(ctx, plan, f.output)
			switch {
			case err != nil && ctx.Err() != nil:
				return lang.Errorf("interrupted; %s was not written", f.output)
			case errors.Is(err, film.ErrTooLong):
				return lang.Errorf("%w; film one --step at a time", err)
			case errors.Is(err, film.ErrTooLarge):
				return lang.Errorf("%w; film one --step at a time, or at a smaller --size", err)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.step, "step", "", "only the step of this `number`, counting from 1 (default: the whole lesson)")
	flags.StringVar(&f.size, "size", "120x36", "`COLUMNSxROWS`, "+filmSizes.EN)
	flags.StringVarP(&f.output, "output", "o", "", "the `file` to write, ending in .svg or .cast")
	return cmd
}

func (g *globals) planFilm(cmd *cobra.Command, words []string, f filmFlags) (plan stage.Film, err error) {
	lesson, err := g.lesson(words)
	if err != nil {
		return plan, err
	}
	plan = stage.Film{Lesson: lesson, Until: lesson.Length(), Lang: g.lang, NoMotion: g.noMotion}
	if cmd.Flags().Changed("step") {
		step, err := strconv.Atoi(f.step)
		if err != nil || step < 1 || step > lesson.Length() {
			return plan, lang.Errorf("--step is from 1 to %d for %s, not %q", lesson.Length(), lesson.ID, f.step)
		}
		plan.From, plan.Until = step-1, step
	}
	plan.Width, plan.Height, err = parseFilmSize(f.size)
	return plan, err
}

func parseFilmSize(size string) (width, height int, err error) {
	columns, rows, _ := strings.Cut(strings.ToLower(size), "x")
	width, badWidth := strconv.Atoi(columns)
	height, badHeight := strconv.Atoi(rows)
	if errors.Is(errors.Join(badWidth, badHeight), strconv.ErrSyntax) {
		return 0, 0, lang.Errorf("--size is COLUMNSxROWS, such as 120x36, not %q", size)
	}
	if width < parts.MinWidth || height < parts.MinHeight || width > film.MaxWidth || height > film.MaxHeight {
		return 0, 0, lang.Errorf("--size is %s, not %q", filmSizes, size)
	}
	return width, height, nil
}

func (g *globals) writeFilm(ctx context.Context, plan stage.Film, path string) error {
	if path == "" {
		return lang.Errorf("film needs a file to write: -o FILE.svg or -o FILE.cast")
	}
	file, err := newDestination(path)
	if err != nil {
		return err
	}
	encode, known := film.Formats[strings.ToLower(filepath.Ext(path))]
	if !known {
		return lang.Errorf("cannot write %s: a film's name ends in .svg or .cast", path)
	}
	if isTerminal(os.Stderr) {
		bar := g.newProgressBar(os.Stderr)
		defer bar.clear()
		plan.Progress = func(share float64) { bar.show(g.lang.T("filming", "录制中"), share) }
	}
	content, err := encode(plan.Frames(ctx), film.Options{
		Title: plan.Lesson.Title.In(g.lang), Width: plan.Width, Height: plan.Height,
		Background: g.background, ASCII: g.ascii, NoColour: os.Getenv("NO_COLOR") != "",
	})
	if err != nil {
		return err
	}
	return file.replace(content)
}
