package stage

import (
	"context"
	"slices"
	"time"

	"cachelab/chapters"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/views/canvas"
	"cachelab/views/lessons"
	"cachelab/views/parts"
	"cachelab/views/races"
	"cachelab/views/rounds"
)

// Showing is one trial of a design, ready to play.
type Showing struct {
	chapters.Outcome
	Take     Take           // if it was run; its verdict comes at its end
	Schedule races.Schedule // if it was explored; it has no position if the explorer cannot follow the design
}

// Show runs a trial for the screen.
func Show(ctx context.Context, plan *chapters.Plan, t *chapters.DesignTrial) (*Showing, error) {
	o, err := plan.Play(ctx, t)
	if err != nil {
		return nil, err
	}
	s := &Showing{Outcome: o}
	if !t.Explored {
		run := NewRun(plan.Brief.ScaleNote(), o.Scenario, o.Trace)
		s.Take = newTake(&chapters.Step{Score: t.Score()}, nil, newSide(run, playback.Whole(o.Trace), nil, true)).Awaiting(len(o.Trace.Events))
		return s, nil
	}
	moves := o.Explored.Witness()
	if o.Passed { // any order will do, to show the design at work
		moves, err = explore.Follow(o.Scenario, nil, o.Scenario)
	}
	if err == nil && moves != nil {
		s.Schedule, err = Schedule(o.Scenario, moves)
	}
	return s, err
}

func goalsOf(t *chapters.DesignTrial) (goals rounds.Goals) {
	if t.Explored {
		return rounds.Goals{{Label: chapters.ExploredGoal, Wanted: "0"}}
	}
	for _, goal := range t.Goals {
		goals = append(goals, lessons.Aim{Label: goal.Label, Wanted: goal.Wanted()})
	}
	return goals
}

func standingsOf(o chapters.Outcome) (goals rounds.Goals) {
	for _, standing := range o.Standings {
		goals = append(goals, lessons.Aim(standing))
	}
	return goals
}

// TrialHeading places the nth trial among the others.
func (r *Round) TrialHeading(n int) parts.Heading {
	trials := r.Brief().Trials
	return parts.Heading{Title: trials[n].Title, Step: n, Steps: len(trials)}
}

// Preparing stands in for the nth trial until it can play.
func (r *Round) Preparing(n int, waited time.Duration) rounds.Order {
	v := rounds.Order{Heading: r.TrialHeading(n)}
	if waited >= Blink {
		v.Status = both("running for %.1fs", "已运行 %.1f 秒", waited.Seconds())
		v.Voice = r.Forecast(r.Brief().Trials[n])
	}
	return v
}

// Forecast is the voice while a trial plays.
func (r *Round) Forecast(t *chapters.DesignTrial) rounds.Blocks {
	return slices.Concat(rounds.Blocks{goalsOf(t), inked(t.Story, canvas.Plain)}, r.surprise(t))
}

func (r *Round) surprise(t *chapters.DesignTrial) rounds.Blocks {
	if t.Foreseen(r.Asked) || r.Twisted {
		return nil
	}
	return rounds.Blocks{inked(both("You would have known, had you asked: “%s”", "当初问一句就知道了：“%s”", t.WarnedBy[0].Text), canvas.Warn)}
}

// Finding is the voice once it has played.
func (r *Round) Finding(o chapters.Outcome) rounds.Blocks {
	if o.Trial.Explored {
		return r.exploredFinding(o)
	}
	if o.Passed {
		return rounds.Blocks{standingsOf(o), inked(o.Trial.Story, canvas.Plain), inked(both("✓ Passed.", "✓ 通过。"), canvas.Good)}
	}
	return slices.Concat(rounds.Blocks{standingsOf(o), inked(both("✗ Failed. %s", "✗ 没通过。%s", o.Trial.Hint), canvas.Warn)}, r.lessonKey(o.Trial.Lesson))
}

func (r *Round) exploredFinding(o chapters.Outcome) rounds.Blocks {
	conclusion := both("✗ Failed: %s.", "✗ 没通过：%s。", o.Shortfall())
	if o.Passed || o.Explored.Witness() != nil {
		conclusion = lang.Each(func(l lang.Lang) string { return races.Conclusion(o.Scenario, o.Explored, l) })
	}
	if o.Passed {
		return rounds.Blocks{inked(conclusion, canvas.Good)}
	}
	return slices.Concat(rounds.Blocks{inked(conclusion, canvas.Bad), inked(o.Trial.Hint, canvas.Warn)}, r.lessonKey(o.Trial.Lesson))
}

func (r *Round) lessonKey(id string) rounds.Blocks {
	if !r.HasLesson(id) {
		return nil
	}
	return rounds.Blocks{inked(both("`w` opens the lesson “%s”, and `esc` comes back.", "按 `w` 去看“%s”这一课，按 `esc` 回来。", r.lessonTitle(id)), canvas.Faint)}
}

// Order is the nth trial, which was explored, with some of its moves shown.
func (r *Round) Order(n int, o chapters.Outcome, schedule races.Schedule) rounds.Order {
	v := rounds.Order{Heading: r.TrialHeading(n), Schedule: schedule, Above: rounds.Blocks{inked(o.Trial.Story, canvas.Plain)}, Voice: r.Finding(o)}
	if schedule.Position == nil {
		return v
	}
	if v.Status = both("move %d of %d", "第 %d/%d 步", schedule.Shown, len(schedule.Ends)); o.Passed {
		v.Status = both("one order, %s", "其中一种顺序，%s", v.Status)
	}
	if schedule.Shown < len(schedule.Ends) {
		tried := inked(both("The explorer tries every order in which these steps can happen.", "这些步骤的每一种先后顺序都要试一遍。"), canvas.Plain)
		v.Voice = slices.Concat(rounds.Blocks{goalsOf(o.Trial), tried}, r.surprise(o.Trial))
	}
	return v
}

func judging(share float64) rounds.Progress {
	return rounds.Progress{Of: lang.Text{EN: "Running the trials", ZH: "正在进行考验"}, Share: share}
}

// designVerdict is a judgement in a line.
func designVerdict(j *chapters.Judgement) rounds.Text {
	bill, all := j.Plan.Bill, len(j.Outcomes)
	cost := both("within the budget", "没超预算")
	if !bill.InBudget() {
		cost = both("%s over the budget", "超预算 %s", chapters.Money(bill.Total-bill.Budget))
	}
	says := both("Not yet: %d of %d trials passed, %s.", "还不行：%[2]d 项考验通过了 %[1]d 项，%[3]s。", all-len(j.Failures()), all, cost)
	if j.Passed {
		return rounds.Text{Lead: rounds.Tick, Says: both("Your design passes every trial, %s.", "你的方案通过了全部考验，%s。", cost), Ink: canvas.Good}
	}
	return rounds.Text{Lead: rounds.Cross, Says: says, Ink: canvas.Bad}
}

// Board is the trials and then the budget, with one of them at the cursor. Until they are judged it shows progress.
func (r *Round) Board(cursor int, progress float64) rounds.Board {
	b, j := r.Brief(), r.Judgement()
	v := rounds.Board{Verdict: judging(progress), Cursor: cursor}
	for n, t := range b.Trials {
		row := rounds.BoardRow{Mark: rounds.Pending, Title: t.Title, Goals: goalsOf(t)}
		if j != nil {
			row = trialRow(j.Outcomes[n])
		}
		v.Rows = append(v.Rows, row)
	}
	bill := r.Plan.Bill
	goal := lessons.Aim{Label: both("a month", "每月"), Got: chapters.Money(bill.Total), Wanted: "≤ " + chapters.Money(bill.Budget), Met: bill.InBudget()}
	remark := both("%s a month, of %s", "每月 %s，预算 %s", goal.Got, chapters.Money(bill.Budget))
	v.Rows = append(v.Rows, rounds.BoardRow{Mark: rounds.Mark(goal.Met), Title: theBudget, Remark: remark, Goals: rounds.Goals{goal}})
	if cursor == len(b.Trials) {
		v.Advice = r.budgetAdvice()
	} else {
		v.Story = rounds.Blocks{inked(storyOf(b.Trials[cursor]), canvas.Plain)}
		if j != nil {
			v.Advice = r.advice(j.Outcomes[cursor])
		}
	}
	for _, d := range b.Decisions {
		v.Design = append(v.Design, []rounds.Text{inked(d.Label, canvas.Faint), {Says: b.Said(r.Design, d)}})
	}
	if j != nil {
		v.Verdict, v.Next = designVerdict(j), r.afterTrials(j.Passed)
	}
	return v
}

func trialRow(o chapters.Outcome) rounds.BoardRow {
	row := rounds.BoardRow{Mark: rounds.Mark(o.Passed), Title: o.Trial.Title, Goals: standingsOf(o)}
	var missed []lang.Text
	for _, standing := range o.Standings {
		if !standing.Met {
			missed = append(missed, standing.Label)
		}
	}
	if row.Remark = listed(missed); len(missed) > 2 {
		row.Remark = both("%d goals missed", "%d 项指标未达标", len(missed))
	}
	return row
}

func (r *Round) advice(o chapters.Outcome) rounds.Blocks {
	switch {
	case o.Trial.Explored:
		return r.Finding(o)
	case o.Passed:
		return nil
	}
	return append(rounds.Blocks{inked(o.Trial.Hint, canvas.Warn)}, r.lessonKey(o.Trial.Lesson)...)
}

// failure is a trial that was failed, and the goals that it missed.
func failure(o chapters.Outcome) rounds.Blocks {
	title := rounds.Text{Lead: rounds.Cross, Says: o.Trial.Title, Ink: canvas.Strong}
	if o.Trial.Explored && o.Explored.Witness() == nil {
		return rounds.Blocks{title, under(o.Shortfall(), canvas.Plain)}
	}
	return rounds.Blocks{title, rounds.Under{Block: slices.DeleteFunc(standingsOf(o), func(goal lessons.Aim) bool { return goal.Met })}}
}

func (r *Round) budgetAdvice() rounds.Blocks {
	const mostItems = 5
	bill := billOf(r.Plan.Bill)
	detail := rounds.Blocks{
		inked(both("**What costs most.** %s", "**钱主要花在哪里。**%s", chapters.MadeUpPrices), canvas.Plain),
		rounds.Costs(bill.Items[:min(mostItems, len(bill.Items))]),
	}
	if r.Plan.Bill.InBudget() {
		return detail
	}
	return append(detail, r.lessonKey(chapters.BudgetLesson)...)
}

func (r *Round) afterTrials(passed bool) lang.Text {
	switch {
	case passed && r.Twisted:
		return both("`enter` goes on to the review. `p` goes back, to try for less.", "按 `enter` 复盘。想再省一点，按 `p` 回去改。")
	case passed:
		return both("`enter` goes on: the interviewer has news. `p` goes back, to try for less.", "按 `enter` 继续，面试官还有话说。想再省一点，按 `p` 回去改。")
	case r.Twisted:
		return both("`enter` revises the design. `n` leaves it as it is, and goes to the review.", "按 `enter` 修改方案。不想改了，按 `n` 直接复盘。")
	}
	return both("`enter` revises the design. `n` leaves it as it is, and goes on.", "按 `enter` 修改方案。不想改了，按 `n` 继续。")
}

// Twist is what has changed, and how the design stands with that, for a window of some width.
func (r *Round) Twist(progress float64, width int) rounds.Sheet {
	before, after := r.Original, r.Original.Twist.Brief
	news := rounds.Blocks{subheading("The interviewer changes one thing.", "面试官改了一个需求。"), rounds.Quoted(before.Twist.Text)}
	var changes rounds.Blocks
	for _, t := range after.Trials {
		if old := before.Trial(t.ID); old == nil || t.Twisted || t.Story != old.Story || !slices.Equal(goalsOf(t), goalsOf(old)) {
			changes = append(changes, trialNote(t)...)
		}
	}
	if after.Budget != before.Budget {
		changes = append(changes, led(rounds.Bullet, both("**The budget** goes from %s to %s a month.", "**预算**从每月 %s 变成 %s。", chapters.Money(before.Budget), chapters.Money(after.Budget))))
	}
	changes = titled("What is different", "有什么不同", changes)
	standing, next := r.standingAtTwist(progress)
	v := rounds.Sheet{Columns: []rounds.Blocks{apart(news, standing, changes)}, Next: next}
	if rounds.IsWide(width) {
		v.Columns = []rounds.Blocks{apart(news, changes), standing}
	}
	return v
}

func (r *Round) standingAtTwist(progress float64) (standing rounds.Blocks, next lang.Text) {
	standing = rounds.Blocks{subheading("Your design, as it stands", "你现在的方案")}
	j := r.Judgement()
	switch {
	case r.Problem != nil:
		return append(standing, rounds.Text{Lead: rounds.Cross, Says: lang.Explain(r.Problem), Ink: canvas.Bad}), both("`enter` revises the design.", "按 `enter` 修改方案。")
	case j == nil:
		return append(standing, judging(progress)), lang.Text{}
	case j.Passed:
		return append(standing, inked(both("✓ It meets this too, as it is.", "✓ 不用改也能满足新需求。"), canvas.Good)),
			both("`enter` shows it hold. `n` goes to the design, to try for less.", "按 `enter` 看它怎么扛住。想再省一点，按 `n` 去改方案。")
	}
	standing = append(standing, designVerdict(j))
	for _, o := range j.Failures() {
		standing = append(standing, rounds.Under{Block: failure(o)})
	}
	return standing, both("`enter` shows what happens. `n` goes straight to the design.", "按 `enter` 看看会发生什么，按 `n` 直接改方案。")
}
