package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/model/workshop"
	"cachelab/sim/lang"
)

func (g *globals) checkCommand() *cobra.Command {
	var only []string
	var builds bool
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Verify what the course, or a folder of your own, claims",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c := &checker{globals: g, out: cmd.OutOrStdout(), only: only, met: map[string]bool{}}
			if err := c.load(args); err != nil {
				return err
			}
			c.warnOfFolders(cmd)
			if builds && !slices.ContainsFunc(c.subject.Exercises, func(e *chapters.Exercise) bool { return c.isAskedFor(e.ID) }) {
				g.caution(cmd, lang.Textf("--exercises has no effect, since no exercise is being checked"))
			}
			if builds {
				return untilInterrupted(cmd, errInterrupted, func() error { return c.runWithWorkshop(cmd.Context()) })
			}
			return c.run(cmd.Context())
		},
	}
	cmd.Flags().StringSliceVar(&only, "only", nil, "check just these `names`, with commas between: ids of lessons (with their questions), levels, drills, briefs and exercises; briefs; quiz; cards")
	cmd.Flags().BoolVar(&builds, "exercises", false, "also build and run each exercise's Go, to prove that its start fails and its reference passes")
	return cmd
}

type checker struct {
	*globals
	out      io.Writer
	only     []string
	met      map[string]bool
	whole    *chapters.Course
	library  *chapters.Library
	subject  *chapters.Folder
	workshop string // in which exercises are built, or "" if they are not to be
	problems []error
}

func (c *checker) run(ctx context.Context) error {
	allLoaded := errors.Join(c.problems...) == nil // or a name may be in a file that did not
	runTasks(c.tasks(ctx))
	for _, name := range c.only {
		if allLoaded && !c.met[name] {
			c.problems = append(c.problems, lang.Errorf("--only: there is nothing named %q to check", name))
		}
	}
	return errors.Join(c.problems...)
}

func (c *checker) runWithWorkshop(ctx context.Context) (err error) {
	if c.workshop, err = os.MkdirTemp("", "cachelab-workshop-"); err != nil {
		return err
	}
	defer os.RemoveAll(c.workshop)
	if _, err := workshop.Init(c.workshop, nil); err != nil {
		return err
	}
	return c.run(ctx)
}

// load fails only if nothing can be checked. A file with a mistake is one more problem.
func (c *checker) load(args []string) (err error) {
	if c.whole, err = c.course(); err != nil {
		return err
	}
	var unread, unreadToo error
	if len(args) == 1 {
		c.subject, unread = c.whole.AddFolder(args[0])
	}
	if c.library, unreadToo = c.whole.Library(); len(args) == 0 {
		c.subject = &chapters.Folder{Library: *c.library}
		c.subject.Lessons, unread = c.whole.Lessons()
	}
	c.problems = []error{unread, unreadToo}
	return nil
}

// warnOfFolders is only for a teacher's: the built-in course shows some futile settings on purpose.
func (c *checker) warnOfFolders(cmd *cobra.Command) {
	for _, folder := range c.whole.Folders {
		for _, warning := range slices.Concat(folder.Unread(), folder.Warnings(c.isAskedFor)) {
			c.caution(cmd, warning.Text())
		}
	}
}

func (c *checker) wants(names ...string) bool {
	for _, name := range names {
		c.met[name] = true
	}
	return c.isAskedFor(names...)
}

func (c *checker) isAskedFor(names ...string) bool {
	return len(c.only) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(c.only, name) })
}

func (c *checker) report(summary string, found []error) {
	var failures []error
	for _, finding := range found {
		if warning, isWarning := errors.AsType[chapters.Warning](finding); isWarning {
			summary += "\n" + c.lang.T("note  ", "提醒  ") + lang.Explain(warning.Finding).In(c.lang)
		} else {
			failures = append(failures, finding)
		}
	}
	verdict := c.lang.T("ok    ", "通过  ")
	if len(failures) > 0 {
		verdict = c.lang.T("FAIL  ", "失败  ")
	}
	c.problems = append(append(c.problems, failures...), c.print(c.out, verdict+summary))
}

// verify is a task that gets a line of its own.
func (c *checker) verify(summary string, check func() []error) task {
	return func() func() {
		found := check()
		return func() { c.report(summary, found) }
	}
}

func (c *checker) tasks(ctx context.Context) (tasks []task) {
	for _, l := range c.subject.Lessons {
		if c.wants(l.ID) {
			summary := fmt.Sprintf(c.lang.T("%s: %d steps, %d runs", "%s：%d 步，%d 次运行"), l.ID, l.Length(), len(l.Runs))
			tasks = append(tasks, c.verify(summary, func() []error { return stage.Check(ctx, chapters.NewLab(l)) }))
		}
	}
	for _, l := range c.subject.Levels {
		if c.wants(l.ID) {
			summary := fmt.Sprintf(c.lang.T("race %s: par %d, %d fixes", "竞态 %s：最少 %d 步，%d 种修复"), l.ID, l.Par, len(l.Fixes))
			tasks = append(tasks, c.verify(summary, func() []error { return stage.CheckLevel(ctx, c.whole, l) }))
		}
	}
	for _, d := range c.subject.Drills {
		if c.wants(d.ID) {
			summary := fmt.Sprintf(c.lang.T("drill %s: doing nothing, %d moves, and all of them at once", "演练 %s：不处理、%d 种操作，以及全部一起执行"), d.ID, len(d.Moves))
			tasks = append(tasks, c.verify(summary, func() []error { return stage.CheckDrill(ctx, c.whole, d) }))
		}
	}
	for _, b := range c.subject.Briefs {
		if c.wants("briefs", b.ID) {
			summary := fmt.Sprintf(c.lang.T("brief %s: %d trials, on stock answers, two designs, the twist and each cheaper change", "设计题 %s：%d 项考验，检验了套路答案、两种方案、需求变更和每一处更省的改动"), b.ID, len(b.Trials))
			tasks = append(tasks, c.verify(summary, func() []error {
				return append(stage.CheckBriefFits(c.whole, b), c.whole.CheckBrief(ctx, b, c.library.Briefs)...)
			}))
		}
	}
	for _, e := range c.subject.Exercises {
		if c.wants(e.ID) {
			tasks = append(tasks, c.exerciseTask(ctx, e))
		}
	}
	tasks = append(tasks, c.questionTasks(ctx)...)
	if len(c.subject.Cards)+len(c.subject.Threads) > 0 && c.wants("cards") {
		summary := fmt.Sprintf(c.lang.T("cards: %d, and %d terms", "面试卡片：%d 张，术语 %d 条"), len(c.subject.Cards), len(c.subject.Glossary))
		tasks = append(tasks, c.verify(summary, c.checkCards))
	}
	return tasks
}

func (c *checker) exerciseTask(ctx context.Context, e *chapters.Exercise) task {
	summary := c.lang.T("exercise %s: %d trials; no code was run, which takes --exercises", "练习 %s：%d 项考验；没有运行代码，要运行请加 --exercises")
	if c.workshop != "" {
		summary = c.lang.T("exercise %s: %d trials, on its start and its reference", "练习 %s：%d 项考验，起始代码和参考答案各跑一遍")
	}
	return c.verify(fmt.Sprintf(summary, e.ID, len(e.Trials)), func() []error {
		if found := c.whole.CheckExercise(e); len(found) > 0 || c.workshop == "" {
			return found
		}
		return workshop.Prove(ctx, c.workshop, e)
	})
}

// checkedQuiz gathers what the questions' tasks find, since they are reported together.
type checkedQuiz struct {
	count, generated int
	asked            []*chapters.Asked
	found            []error
}

func (c *checker) questionTasks(ctx context.Context) (tasks []task) {
	quiz := &checkedQuiz{}
	for _, q := range c.subject.Questions {
		if c.wants("quiz", q.Lesson) {
			tasks = append(tasks, func() func() {
				asked, found := stage.CheckQuestion(ctx, c.whole, q)
				return func() { quiz.add(q, asked, found) }
			})
		}
	}
	return append(tasks, func() func() {
		return func() { c.reportQuiz(quiz) }
	})
}

func (quiz *checkedQuiz) add(q *chapters.Question, asked *chapters.Asked, found []error) {
	quiz.count++
	quiz.found = append(quiz.found, found...)
	if asked != nil {
		quiz.asked = append(quiz.asked, asked)
	}
	if q.Outcomes() > 1 {
		quiz.generated++
	}
}

func (c *checker) reportQuiz(quiz *checkedQuiz) {
	if quiz.count > 0 {
		c.report(fmt.Sprintf(c.lang.T("quiz: %d questions, %d of them generated", "测验：%d 道题，其中 %d 道随机生成"), quiz.count, quiz.generated), quiz.found)
	}
	for _, g := range stage.Guess(quiz.asked) {
		c.report(fmt.Sprintf(c.lang.T("guessing in %s: the longest option %.0f%%, the shortest %.0f%%, chance %.0f%%", "蒙题（%s）：选最长 %.0f%%，选最短 %.0f%%，随机 %.0f%%"),
			g.Lang, g.Longest, g.Shortest, g.Chance), g.Problems())
	}
}

func (c *checker) checkCards() (found []error) {
	for _, card := range c.subject.Cards {
		found = append(found, stage.CheckCard(c.whole, c.library, card)...)
	}
	for _, thread := range c.subject.Threads {
		found = append(found, stage.CheckThread(c.library, thread)...)
	}
	for _, term := range c.subject.Glossary {
		found = append(found, stage.CheckTerm(c.whole, term)...)
	}
	return found
}
