package stage

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/instruments"
	"cachelab/views/lanes"
	"cachelab/views/lessons"
	"cachelab/views/parts"
)

// Handout is a lab's whole lesson as Markdown, with its measured results, and then the code of some exercises.
func Handout(ctx context.Context, lab *chapters.Lab, l lang.Lang, exercises ...*chapters.Exercise) (string, error) {
	lesson, h := lab.Lesson, &handout{l: l}
	h.paragraph("# " + inline(lesson.Label()+" "+lesson.Title.In(l)))
	h.prose(lesson.Question)
	for n := range lesson.Steps {
		ready, err := lab.Prepare(ctx, n)
		if err != nil {
			return "", err
		}
		h.step(n, ready)
	}
	if interview := lesson.Interview; interview != nil {
		h.exchanges(InterviewTitle, interview.Exchange)
		h.exchanges(FollowUpsTitle, interview.FollowUps...)
	}
	h.paragraph("## " + l.T("Measured results", "实测结果"))
	var tables []instruments.Table // one for each kind of run
	for _, run := range lesson.Runs {
		t, err := lab.Trace(ctx, run)
		if err != nil {
			return "", err
		}
		row := NewRun(lang.Same(run.Label.In(l)+stepsUsing(lesson, run, l)), run.Scenario, t)
		columns := slices.Concat(row.Exhibit.Workload, row.Exhibit.Summary)
		i := slices.IndexFunc(tables, func(t instruments.Table) bool { return slices.Equal(t.Columns, columns) })
		if i < 0 {
			i, tables = len(tables), append(tables, instruments.Table{Columns: columns})
		}
		tables[i].Rows = append(tables[i].Rows, row)
	}
	for _, table := range tables {
		h.table(table.Cells(parts.Reading{}, l))
		if caveat := table.Rows[0].Exhibit.Caveat.In(l); caveat != "" {
			h.paragraph(caveat)
		}
	}
	for _, e := range exercises {
		h.takeAway(e)
	}
	return strings.TrimSuffix(h.String(), "\n"), nil
}

// stepsUsing tells apart runs that have the same label.
func stepsUsing(lesson *chapters.Lesson, run *chapters.Run, l lang.Lang) string {
	var steps []string
	for n, step := range lesson.Steps {
		if step.Run == run || slices.Contains(step.Show.Runs, run) || step.Goal != nil && slices.Contains(step.Goal.Runs(), run) {
			steps = append(steps, strconv.Itoa(n+1))
		}
	}
	if len(steps) == 0 {
		return ""
	}
	return fmt.Sprintf(l.T(" (step %s)", "（第 %s 步）"), strings.Join(steps, l.T(", ", "、")))
}

type handout struct {
	strings.Builder
	l lang.Lang
}

func (h *handout) paragraph(text string) { h.WriteString(text + "\n\n") }

func (h *handout) prose(text lang.Text) {
	for paragraph := range strings.SplitSeq(text.In(h.l), "\n") {
		if paragraph = inline(paragraph); paragraph != "" {
			h.paragraph(blockMark.ReplaceAllString(paragraph, `$1\$2`))
		}
	}
}

func (h *handout) step(n int, ready *chapters.ReadyStep) {
	l := h.l
	h.paragraph(fmt.Sprintf(l.T("## Step %d", "## 第 %d 步"), n+1))
	if ready.Question != nil {
		h.question(Question(ready, 0))
	}
	var take Take
	if ready.Step.Goal != nil {
		take = h.turn(ready)
	} else {
		take = NewTake(ready)
	}
	if ready.Step.Ask {
		var settings []scenario.Setting // the questions lean on a picture that a handout lacks
		for _, s := range take.Run.Scenario.Settings() {
			settings = append(settings, AsTyped(s))
		}
		h.paragraph(l.T("The run: ", "本次运行：") + h.changes(settings))
		for _, ask := range take.Timeline.Asks() {
			h.question(*take.Ask(ask, 0))
		}
	}
	h.prose(ready.Text)
	switch instrument := take.Instrument.(type) {
	case instruments.Table:
		h.table(instrument.Cells(parts.Reading{}, l))
	case lanes.Instrument:
		h.table(instrument.Cells(take.Reading(take.Timeline.Length), l))
	}
}

// turn goes through the answers that fail, and returns the take of the solution.
func (h *handout) turn(ready *chapters.ReadyStep) Take {
	l, goal := h.l, ready.Step.Goal
	h.paragraph(l.T("**Your turn.** ", "**动手试试**：") + inline(ready.Task.In(l)))
	for i, choice := range ready.Choices {
		fmt.Fprintf(h, "%d. %s\n", i+1, inline(choice.In(l)))
	}
	if len(ready.Choices) > 0 {
		h.WriteString("\n")
	}
	answer := func(a *lessons.Attempt) string {
		if len(ready.Choices) > 0 {
			return inline(a.Chosen.In(l))
		}
		return h.changes(a.Changes)
	}
	for _, run := range goal.Runs() {
		if tried := verdictOn(ready, run); !tried.Attempt.Reached {
			h.paragraph(fmt.Sprintf(l.T("Not this: %s. %s", "这样不行：%s。%s"), answer(tried.Attempt), inline(tried.Attempt.Text.In(l))))
		}
	}
	solved, take := Solved(ready)
	h.paragraph(l.T("A solution: ", "参考解法：") + answer(solved.Attempt))
	return take
}

func (h *handout) changes(changes []scenario.Setting) string {
	var said []string
	for _, c := range changes {
		said = append(said, c.Label.In(h.l)+" → "+c.Said().In(h.l))
	}
	return inline(strings.Join(said, h.l.T("; ", "；")))
}

func (h *handout) question(q lessons.Question) {
	l := h.l
	h.paragraph(l.T("**Predict.** ", "**猜一猜**：") + inline(q.Text.In(l)))
	for i, option := range q.Options {
		fmt.Fprintf(h, "%d. %s\n", i+1, inline(option.In(l)))
	}
	h.paragraph("\n" + l.T("The answer: ", "答案：") + inline(q.Options[q.Answer].In(l)))
}

func (h *handout) exchanges(title lang.Text, exchanges ...chapters.Exchange) {
	if len(exchanges) > 0 {
		h.paragraph("## " + title.In(h.l))
	}
	for _, exchange := range exchanges {
		h.paragraph("### " + inline(exchange.Question.In(h.l)))
		h.prose(exchange.Answer)
	}
}

func (h *handout) table(cells [][]string) {
	for i, row := range cells {
		for _, cell := range row {
			h.WriteString("| " + strings.ReplaceAll(inline(cell), "|", `\|`) + " ")
		}
		h.WriteString("|\n")
		if i == 0 {
			h.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	h.WriteString("\n")
}

var (
	// Code and bold are a lesson's only marks. All else that Markdown would act on is escaped.
	inlineMark = regexp.MustCompile("`[^`]+`|\\*\\*|[\\\\`*<>\\[\\]&~]|\\b_|_\\b")
	blockMark  = regexp.MustCompile(`^(\d*)([-+#=]|[.)] )`)
)

func inline(text string) string {
	return inlineMark.ReplaceAllStringFunc(strings.Join(strings.Fields(text), " "), func(mark string) string {
		if len(mark) > 1 {
			return mark
		}
		return `\` + mark
	})
}
