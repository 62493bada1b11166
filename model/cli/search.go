package cli

import (
	"errors"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/tui"
	"cachelab/sim/lang"
)

// found is a result in `search --json`. The names are a public format.
type found struct {
	Kind  search.Kind `json:"kind"`
	ID    string      `json:"id"`
	Title string      `json:"title"`
	Step  int         `json:"step,omitempty"`
}

func (g *globals) searchCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "search WORDS",
		Short: "Find lessons, levels, drills, briefs, exercises, cards and terms, in either language",
		Args:  someWords(lang.Textf("some words to look for, such as `cachelab search hot key`")),
		RunE: func(cmd *cobra.Command, args []string) error {
			course, err := g.course()
			if err == nil {
				err = readWhole(course)
			}
			if err != nil {
				return err
			}
			index, words := tui.Index(cmd.Context(), course), strings.Join(args, " ")
			results := index.Find(words)
			if asJSON {
				all := []found{}
				for _, r := range results {
					all = append(all, found{r.Kind, r.ID, r.Title.In(g.lang), r.Step})
				}
				return writeJSON(cmd.OutOrStdout(), all)
			} else if len(results) == 0 {
				g.warn(cmd, index.Advice(words))
				return nil
			}
			return g.print(cmd.OutOrStdout(), resultTable(results).In(g.lang))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// readWhole parses on every core, since parsing is most of the time that a search takes.
func readWhole(course *chapters.Course) error {
	var all errgroup.Group
	all.SetLimit(runtime.GOMAXPROCS(0))
	all.Go(func() error {
		_, err := course.LibraryOf(search.Parts...)
		return err
	})
	for _, listing := range course.Listings() {
		all.Go(func() error {
			_, err := listing.Open()
			return err
		})
	}
	return all.Wait()
}

func resultTable(results []search.Result) lang.Text {
	return lang.Each(func(l lang.Lang) string {
		var rows [][]string
		for _, r := range results {
			rows = append(rows, []string{r.Kind.Name().In(l), r.ID, r.Heading(l)})
		}
		return strings.TrimSpace(columns(rows))
	})
}

// named finds what a command's arguments name: by its id or number, or else as search would.
func named[T any](course *chapters.Course, kind search.Kind, byID func(string) (*T, error), args []string) (thing *T, step int, err error) {
	words := strings.Join(args, " ")
	thing, unknown := byID(words)
	if unknown == nil {
		return thing, 0, nil
	}
	if err := readWhole(course); err != nil {
		return nil, 0, err
	}
	index, err := search.New(course, nil)
	if err != nil {
		return nil, 0, err
	}
	candidates, isClear := index.Meant(kind, words)
	if !isClear {
		return nil, 0, unclear(index, kind, words, candidates, unknown)
	}
	thing, err = byID(candidates[0].ID)
	return thing, candidates[0].Step, err
}

// unclear lists the candidates, and what else there is if the best answer is of another kind.
func unclear(index *search.Index, kind search.Kind, words string, candidates []search.Result, unknown error) error {
	const mostCandidates, mostOthers = 8, 3
	problem := unknown
	if len(candidates) > 0 {
		best := candidates[:min(len(candidates), mostCandidates)]
		problem = lang.Errorf("%q does not single out one %s; give one of these ids:\n%s", words, kind.Name(), resultTable(best))
	}
	var others []search.Result
	for _, r := range index.Find(words) {
		if r.Kind == kind || len(others) == mostOthers || !r.IsNamed() {
			break
		}
		others = append(others, r)
	}
	if len(others) == 0 {
		return problem
	}
	return errors.Join(problem, lang.Errorf("to open one of these, press / in the app:\n%s", resultTable(others)))
}
