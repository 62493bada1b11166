package cli

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/model/study"
	"cachelab/sim/lang"
)

// progressed is `progress --json`. The names are a public format.
type progressed struct {
	Answers   int                       `json:"answers"`
	Due       int                       `json:"due"`
	Mistakes  int                       `json:"mistakes"`
	Lessons   []string                  `json:"lessons"`
	Steps     map[string]string         `json:"steps"`
	Levels    map[string]int            `json:"levels"`
	Drills    map[string]int            `json:"drills"`
	Cards     map[string]int            `json:"cards"`
	Exercises map[string]study.Exercise `json:"exercises"`
	Rounds    map[string]study.Round    `json:"rounds"`
	Briefs    map[string]int            `json:"briefs"`
	Twists    map[string]int            `json:"twists"`
	Mastery   map[string]study.Tally    `json:"mastery"`
	Language  string                    `json:"language"`
	Route     string                    `json:"route"`
	File      study.File                `json:"file"`
	Damaged   []int                     `json:"damaged_lines"`
}

func (g *globals) progressCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "progress",
		Short: "Show what you have done",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			j := g.journal()
			course, lib, err := g.library(chapters.AllParts...)
			if err = errors.Join(err, j.Problem); err != nil {
				return err
			}
			g.warn(cmd, stage.Damage(string(j.File), j.Damaged))
			p := progressed{
				Answers: j.Answers, Due: len(j.Due(lib.Questions, j.Now())), Mistakes: len(j.Mistakes(lib.Questions)),
				Lessons: append([]string{}, slices.Sorted(maps.Keys(j.Lessons))...), Steps: j.Steps, Levels: j.Levels, Drills: j.Drills, Cards: j.Cards,
				Exercises: j.Exercises, Rounds: j.Rounds, Briefs: j.Briefs, Twists: j.Twists,
				Mastery: j.Mastery(course, lib), Language: j.Language, Route: j.Route, File: j.File, Damaged: append([]int{}, j.Damaged...),
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), p)
			}
			return g.print(cmd.OutOrStdout(), g.progressText(p, course)+"\n"+g.standing(j, course, lib))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.AddCommand(g.exportCommand(), g.importCommand(), g.resetCommand())
	return cmd
}

func (g *globals) progressText(p progressed, course *chapters.Course) string {
	l := g.lang
	rows := [][]string{{l.T("Topic", "主题"), l.T("Lessons done", "已学课程"), l.T("Mastery", "掌握")}}
	for _, topic := range course.Topics {
		done := slices.DeleteFunc(slices.Clone(topic.Lessons), func(l *chapters.Listing) bool { return !slices.Contains(p.Lessons, l.ID) })
		if m := p.Mastery[topic.ID]; m.Of+len(topic.Lessons) > 0 {
			rows = append(rows, []string{topic.Title.In(l), fmt.Sprintf("%d/%d", len(done), len(topic.Lessons)), fmt.Sprintf("%d/%d", m.Right, m.Of)})
		}
	}
	return columns(rows)
}

func (g *globals) standing(j *study.Journal, course *chapters.Course, lib *chapters.Library) string {
	text := stage.Standing(j.Progress, course, lib, j.Now()).In(g.lang) + "\n"
	weak := slices.DeleteFunc(study.ToStudy(j.Marks(course, lib), course), func(id string) bool { return strings.HasPrefix(id, study.CardPrefix) })
	if len(weak) > 0 {
		text += g.lang.T("Study next: ", "接下来学：") + "cachelab learn " + weak[0] + "\n"
	}
	return text + g.lang.T("Saved in ", "保存在 ") + string(j.File)
}

// onFile makes a command's work out of work on the user's progress file.
func onFile(do func(cmd *cobra.Command, args []string, file study.File) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		file, err := study.UsersFile()
		if err != nil {
			return err
		}
		return do(cmd, args, file)
	}
}

func (g *globals) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "export",
		Short:   "Print your progress, to import on another machine",
		Example: "  cachelab progress export > mine.jsonl",
		Args:    cobra.NoArgs,
		RunE: onFile(func(cmd *cobra.Command, _ []string, file study.File) error {
			lines, damaged, err := file.Export()
			if err == nil {
				g.warn(cmd, stage.Damage(string(file), damaged))
				_, err = fmt.Fprint(cmd.OutOrStdout(), escapeControls(lines))
			}
			return err
		}),
	}
}

func (g *globals) importCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Merge exported progress into yours",
		Args:  oneArgument(lang.Textf("a file that `cachelab progress export` printed, or - for standard input")),
		RunE: onFile(func(cmd *cobra.Command, args []string, file study.File) error {
			name, input, err := openInput(cmd, args[0])
			if err != nil {
				return err
			}
			defer input.Close()
			result, err := file.Import(name, input)
			if err != nil {
				return err
			}
			g.warn(cmd, stage.Damage(name, result.Damaged))
			if result.Strange > 0 {
				g.warn(cmd, lang.Each(func(l lang.Lang) string {
					return fmt.Sprintf(l.T("Records of a kind that this cachelab does not know: %d. They are kept, but count for nothing.", "有 %d 条记录的类型无法识别：已保留，但不计入进度。"), result.Strange)
				}))
			}
			return g.print(cmd.OutOrStdout(), fmt.Sprintf(g.lang.T("Records added: %d. Already here: %d.", "新增 %d 条记录，已有 %d 条。"), result.Added, result.Known))
		}),
	}
}

func (g *globals) resetCommand() *cobra.Command {
	var agreed bool
	cmd := &cobra.Command{
		Use:   "reset",
		Short: "Start again, keeping a backup",
		Args:  cobra.NoArgs,
		RunE: onFile(func(cmd *cobra.Command, _ []string, file study.File) error {
			if _, err := os.Stat(string(file)); os.IsNotExist(err) {
				return g.print(cmd.OutOrStdout(), g.lang.T("There is no progress to reset.", "还没有任何学习记录。"))
			}
			if !agreed {
				fmt.Fprint(cmd.ErrOrStderr(), g.lang.T("Start again from nothing? A backup is kept. [y/N] ", "要清空学习记录吗？会保留一份备份。[y/N] "))
				reply, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
				if !slices.Contains([]string{"y", "yes", "是"}, strings.ToLower(strings.TrimSpace(width.Fold.String(reply)))) {
					return lang.Errorf("nothing was reset; answer y, or pass --yes")
				}
			}
			backup, err := file.Reset(g.journal().Now())
			if err != nil {
				return err
			}
			return g.print(cmd.OutOrStdout(), fmt.Sprintf(g.lang.T("Reset. To undo it: cachelab progress import \"%s\"", "已清空。想恢复，请运行：cachelab progress import \"%s\""), backup))
		}),
	}
	cmd.Flags().BoolVar(&agreed, "yes", false, "do not ask")
	return cmd
}
