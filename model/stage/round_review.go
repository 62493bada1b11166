package stage

import (
	"fmt"
	"slices"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/rounds"
)

// sizingLesson is for an estimate that was out.
const sizingLesson = "locality"

// reviewer writes one page of a review, and numbers the lessons that it links to.
type reviewer struct {
	*chapters.Review
	round   *Round
	lessons []string
}

// reviewSections come in pairs, which share a page in a wide window. The last stands alone.
var reviewSections = []struct {
	tab   lang.Text
	write func(*reviewer) rounds.Blocks
}{
	{lang.Text{EN: "Result", ZH: "结果"}, (*reviewer).result},
	{lang.Text{EN: "Cost", ZH: "成本"}, (*reviewer).cost},
	{lang.Text{EN: "Choices", ZH: "方案"}, (*reviewer).choices},
	{lang.Text{EN: "Protections", ZH: "防护"}, (*reviewer).protections},
	{lang.Text{EN: "Questions", ZH: "提问"}, (*reviewer).questions},
	{lang.Text{EN: "Estimates", ZH: "估算"}, (*reviewer).estimates},
	{lang.Text{EN: "Model answer", ZH: "参考回答"}, (*reviewer).modelAnswer},
}

// ReviewPage is some sections of a review.
type ReviewPage struct {
	rounds.Sheet
	Lessons []string // by their numbers on the page
}

// IsLast says that no section follows.
func (p ReviewPage) IsLast() bool { return p.Tab+len(p.Columns) == len(p.Tabs) }

// ReviewPage is the one that has a section, in a window of some width.
func (r *Round) ReviewPage(review *chapters.Review, section, width int) ReviewPage {
	each := 1
	if rounds.IsWide(width) {
		each = 2
	}
	w := &reviewer{Review: review, round: r}
	page := ReviewPage{Sheet: rounds.Sheet{Tab: section / each * each}}
	for i, s := range reviewSections {
		if page.Tabs = append(page.Tabs, s.tab); i/each == section/each {
			page.Columns = append(page.Columns, s.write(w))
		}
	}
	page.Lessons = w.lessons
	switch {
	case page.IsLast():
		page.Next = both("`S` saves your design as Markdown. `enter` ends the round.", "按 `S` 把你的方案存成 Markdown，按 `enter` 结束。")
	case len(w.lessons) > 0:
		page.Next = both("A number opens its lesson, and `esc` comes back. `enter` turns the page.", "按数字键去看对应的课，按 `esc` 回来。按 `enter` 翻页。")
	default:
		page.Next = both("`enter` turns the page.", "按 `enter` 翻页。")
	}
	return page
}

// Judging stands in for the pages while the trials run.
func Judging(progress float64) rounds.Sheet {
	return rounds.Sheet{Columns: []rounds.Blocks{{judging(progress)}}}
}

// Reviewing stands in for them after that, until they are ready.
func Reviewing(progress float64) rounds.Sheet {
	of := lang.Text{EN: "Running your design without each protection", ZH: "正在逐个去掉防护，重跑你的方案"}
	return rounds.Sheet{Columns: []rounds.Blocks{{rounds.Progress{Of: of, Share: progress}}}}
}

// link is nothing if there is no such lesson. Past the last digit it gives the command.
func (w *reviewer) link(id string) rounds.Blocks {
	const digits = 9
	if !w.round.HasLesson(id) {
		return nil
	}
	if !slices.Contains(w.lessons, id) && len(w.lessons) < digits {
		w.lessons = append(w.lessons, id)
	}
	says := both("Lesson: %s", "课程：%s", w.round.lessonTitle(id))
	n := slices.Index(w.lessons, id)
	if n < 0 {
		return rounds.Blocks{under(both("%s (`cachelab learn %s`)", "%s（`cachelab learn %s`）", says, id), canvas.Plain)}
	}
	return rounds.Blocks{rounds.Text{Lead: canvas.Span{Text: fmt.Sprintf("  [%d] ", n+1), Ink: canvas.Accent}, Says: says, Ink: canvas.Accent}}
}

func (w *reviewer) result() rounds.Blocks {
	var failed, passed rounds.Blocks
	if bill := w.Plan.Bill; !bill.InBudget() {
		over := both("**%s**: %s a month, against %s", "**%s**：每月 %s，上限是 %s", theBudget, chapters.Money(bill.Total), chapters.Money(bill.Budget))
		failed = append(rounds.Blocks{led(rounds.Cross, over)}, w.link(chapters.BudgetLesson)...)
	}
	for _, o := range w.Outcomes {
		if o.Passed {
			passed = append(passed, led(rounds.Tick, o.Trial.Title))
			continue
		}
		failed = append(failed, failure(o), under(o.Trial.Hint, canvas.Warn))
		failed = append(failed, w.link(o.Trial.Lesson)...)
	}
	return apart(rounds.Blocks{designVerdict(w.Judgement), w.tallies()}, failed, passed)
}

// tallies is the other sections, a line each.
func (w *reviewer) tallies() rounds.Block {
	b := w.round.Original
	matter := len(b.Missed(nil))
	near := slices.DeleteFunc(slices.Clone(w.Estimates), func(e chapters.ReviewedEstimate) bool { return !e.Close })
	earned := slices.DeleteFunc(slices.Clone(w.Protections), func(p chapters.ReviewedProtection) bool { return !p.Earned })
	row := func(label, value lang.Text) []rounds.Text {
		return []rounds.Text{under(label, canvas.Faint), {Says: value}}
	}
	table := rounds.Table{
		row(both("Cost", "成本"), both("**%s** a month; the cheapest known is %s", "每月 **%s**，已知最省的是 %s", chapters.Money(w.Plan.Bill.Total), chapters.Money(w.Par.Bill.Total))),
		row(both("Questions", "提问"), both("**%d of the %d** that mattered", "%[2]d 个关键问题问到了 **%[1]d 个**", matter-len(w.Missed), matter)),
		row(both("Estimates", "估算"), both("**%d of %d** within a factor of two", "%[2]d 道里有 **%[1]d 道**误差在两倍以内", len(near), len(w.Estimates))),
	}
	if len(w.Protections) > 0 {
		table = slices.Insert(table, 1, row(both("Protections", "防护"), both("**%d of %d** earned a place", "%[2]d 项里有 **%[1]d 项**真正起了作用", len(earned), len(w.Protections))))
	}
	return table
}

func (w *reviewer) cost() rounds.Blocks {
	mine, par := billOf(w.Plan.Bill), costOf(cheapest, w.Par.Bill.Total, canvas.Accent)
	remark := both("The cheapest design known passes for %s less.", "已知最省的方案每月少花 %s，也能通过。", chapters.Money(mine.Total.Amount-par.Amount))
	switch {
	case mine.Total.Amount > par.Amount:
	case !w.Passed:
		remark = both("A low bill counts only once every trial passes.", "考验没有全部通过，省下的钱就不算数。")
	case mine.Total.Amount == par.Amount:
		remark = both("No design that passes is known to cost less.", "能通过的方案里，还没有比这更省的。")
	default:
		remark = both("You beat the cheapest design known.", "你比已知最省的方案还省。")
	}
	table := rounds.Table{columnHeads(lang.Text{}, yourDesign, cheapest)}
	var ids []string
	for _, item := range slices.Concat(w.Plan.Bill.Items, w.Par.Bill.Items) {
		if !slices.Contains(ids, item.ID) {
			ids = append(ids, item.ID)
			table = append(table, compared(item.Label, charged(w.Plan.Bill, item.ID), charged(w.Par.Bill, item.ID)))
		}
	}
	return apart(
		titled("Your cost beside the cheapest known", "你的成本和已知最省的方案", rounds.Blocks{rounds.Costs{mine.Total, par, mine.Budget}}),
		rounds.Blocks{inked(both("%s %s", "%s%s", remark, chapters.MadeUpPrices), canvas.Plain)}, rounds.Blocks{table},
	)
}

func charged(bill chapters.Bill, id string) lang.Text {
	for _, item := range bill.Items {
		if item.ID == id {
			return lang.Same(chapters.Money(item.Cost))
		}
	}
	return dash
}

// compared marks a row in which the learner's differs.
func compared(label, mine, par lang.Text) []rounds.Text {
	if mine == par {
		return []rounds.Text{under(label, canvas.Faint), inked(mine, canvas.Faint), inked(par, canvas.Faint)}
	}
	return []rounds.Text{led(canvas.Span{Text: "* ", Ink: canvas.Warn}, label), inked(mine, canvas.Strong), inked(par, canvas.Accent)}
}

func (w *reviewer) choices() rounds.Blocks {
	b := w.Plan.Brief
	table := rounds.Table{columnHeads(lang.Text{}, yourDesign, cheapest)}
	for _, d := range b.Decisions {
		table = append(table, compared(d.Label, b.Said(w.Plan.Design, d), b.Said(w.Par.Design, d)))
	}
	return titled("Your choices beside the cheapest known (* differs)", "你的选择和已知最省的方案（* 表示不同）", rounds.Blocks{table})
}

func (w *reviewer) protections() rounds.Blocks {
	all := rounds.Blocks{subheading("Your design was run without each protection", "逐个去掉防护，再跑一遍你的方案")}
	if len(w.Protections) == 0 {
		return append(all, inked(both("You chose none.", "你没有选任何防护。"), canvas.Plain))
	}
	for _, p := range w.Protections {
		all = append(all, led(rounds.Mark(p.Earned), both("**%s**: %s", "**%s**：%s", p.Decision.Label, p.Verdict())))
		if !p.Earned {
			all = append(all, w.link(p.Decision.Lesson)...)
		}
	}
	return all
}

func (w *reviewer) questions() rounds.Blocks {
	var missed, useful, idle rounds.Blocks
	for _, q := range w.Missed {
		missed = append(missed, led(rounds.Cross, q.Text), under(q.Answer, canvas.Plain), under(q.Why, canvas.Warn))
		missed = append(missed, w.link(w.lessonFor(q))...)
	}
	for _, q := range w.round.heard() {
		if q.Matters {
			useful = append(useful, led(rounds.Tick, q.Text), under(q.Why, canvas.Faint))
		} else {
			idle = append(idle, led(rounds.Bullet, q.Text), under(q.Why, canvas.Faint))
		}
	}
	return apart(titled("You should have asked", "该问却没问的", missed), titled("These could have waited", "可以不问的", idle), titled("These were worth asking", "问得好的", useful))
}

// lessonFor is that of the first trial which a question warns of, or else the one on sizing.
func (w *reviewer) lessonFor(q *chapters.Clarification) string {
	for _, t := range w.round.Original.Trials {
		if slices.Contains(t.WarnedBy, q) {
			return t.Lesson
		}
	}
	return sizingLesson
}

var measuredHead = lang.Text{EN: "Measured", ZH: "实测"}

func (w *reviewer) estimates() rounds.Blocks {
	table := w.round.estimateTable(-1)
	table[0] = append(table[0], columnHeads(measuredHead)...)
	var how, sums rounds.Blocks
	for i, e := range w.Estimates {
		row := append(table[i+1], inked(dash, canvas.Plain))
		if !e.Answered {
			row[0].Lead, row[1].Says, row[2] = rounds.Cross, dash, inked(e.Say(e.Value), canvas.Strong)
		}
		if e.MeasuredAs != (lang.Text{}) {
			row[3].Says = e.Say(e.Measured)
			how = append(how, rounds.Text{Lead: rounds.Bullet, Says: both("%s: %s", "%s：%s", e.Label, e.MeasuredAs), Ink: canvas.Faint})
		}
		if table[i+1] = row; !e.Close {
			sums = append(sums, led(rounds.Cross, both("**%s**: %s", "**%s**：%s", e.Label, e.Worked)))
		}
	}
	if len(sums) > 0 {
		sums = append(sums, w.link(sizingLesson)...)
	}
	if len(how) > 0 {
		how = slices.Insert(how, 0, rounds.Block(inked(both("Measured without the twist, and scaled back up:", "实测按变更前的需求运行，已换算回真实规模："), canvas.Faint)))
	}
	return apart(titled("Your estimates beside what was measured", "你的估算和实测值", rounds.Blocks{table}), sums, how)
}

func (w *reviewer) modelAnswer() rounds.Blocks {
	b := w.round.Original
	return apart(
		titled("In an interview: about three minutes", "面试怎么答：约三分钟", rounds.Blocks{inked(b.Answer, canvas.Plain)}),
		titled("And to the twist", "需求变更之后", rounds.Blocks{rounds.Quoted(b.Twist.Text), inked(b.Twist.Answer, canvas.Plain)}),
	)
}
