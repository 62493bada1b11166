package stage

import (
	"slices"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
	"cachelab/views/rounds"
)

// heard is the questions that were asked, in the brief's order.
func (r *Round) heard() []*chapters.Clarification {
	return slices.DeleteFunc(slices.Clone(r.Original.Questions), func(q *chapters.Clarification) bool { return !r.HasAsked(q.ID) })
}

// AsksLeft is how many more questions there is time for.
func (r *Round) AsksLeft() int { return max(0, r.Original.Asks-len(r.heard())) }

// Ask is the first phase, with a question at the cursor.
func (r *Round) Ask(cursor int) rounds.Ask {
	b, left := r.Original, r.AsksLeft()
	v := rounds.Ask{Pitch: b.Pitch, Cursor: cursor, Notes: r.answerNotes(nil)}
	v.Allowance = both("**What do you ask?** Time for %d of these; **%d left**.", "**你要问什么？**时间只够问 %d 个，**还剩 %d 个**。", b.Asks, left)
	v.Next = both("`enter` asks. What you do not ask, you will have to guess. `n` goes on.", "按 `enter` 提问，没问到的只能靠猜。问完按 `n` 继续。")
	if left == 0 {
		v.Next = both("That is all the time for questions. `enter` goes on to the estimates.", "提问时间到。按 `enter` 开始估算。")
	}
	for i, q := range b.Questions {
		option := parts.Option{Box: " ", Text: q.Text}
		switch {
		case r.HasAsked(q.ID):
			option.Box, option.Ink = "✓", canvas.Good
			if i == cursor {
				v.Answer = q.Answer
			}
		case left == 0:
			option.Ink = canvas.Faint
		case i == cursor:
			option.Ink = canvas.Title
		}
		v.Questions = append(v.Questions, option)
	}
	return v
}

// Estimate is the nth, with what is being typed for it.
func (r *Round) Estimate(n int, field *parts.Field, echo lang.Text) rounds.Estimate {
	all := r.Original.Estimates
	e := all[n]
	v := rounds.Estimate{Notes: r.answerNotes(e.Needs), All: r.estimateTable(n)}
	v.Question = rounds.Blocks{inked(both("**Estimate %d of %d.** %s", "**估算 %d/%d：**%s", n+1, len(all), e.Text), canvas.Plain)}
	if r.HasSettled(e.ID) {
		v.Below = rounds.Blocks{rounds.Gap, r.estimateVerdict(e), under(e.Worked, canvas.Plain)}
		if v.Next = both("`enter` goes on to the next estimate.", "按 `enter` 做下一道估算。"); n == len(all)-1 {
			v.Next = both("`enter` goes on to the design.", "按 `enter` 开始设计。")
		}
		return v
	}
	v.Field, v.Echo = field, echo
	v.Next = both("Type a round number, and `enter`. Within a factor of two is right.", "输入一个大概的数，按 `enter`。误差在两倍以内就算对。")
	if unasked := e.Unasked(r.Asked); len(unasked) > 0 {
		warning := both("You must guess, since you did not ask: “%s”", "只能猜了，因为你没有问：“%s”", unasked[0].Text)
		if r.AsksLeft() > 0 {
			warning = both("This needs a figure that you have not asked for. `p` goes back to ask.", "这道题要用的数据你还没问到。按 `p` 可以回去问。")
		}
		v.Below = rounds.Blocks{rounds.Text{Lead: canvas.Span{Text: "! ", Ink: canvas.Warn}, Says: warning, Ink: canvas.Warn}}
	}
	return v
}

func (r *Round) estimateVerdict(e *chapters.Estimate) rounds.Text {
	answer, answered := r.Estimates[e.ID]
	if !answered {
		return under(both("It is **%s**.", "答案是 **%s**。", e.Say(e.Value)), canvas.Plain)
	}
	verdict, ink := both("Close enough.", "够准了。"), canvas.Good
	if !e.Accepts(answer) {
		verdict, ink = howFarOut(answer, e.Value), canvas.Warn
	}
	says := both("%s You said %s, and it is %s.", "%s你估的是 %s，算出来是 %s。", verdict, e.Say(answer), e.Say(e.Value))
	return rounds.Text{Lead: rounds.Mark(e.Accepts(answer)), Says: says, Ink: ink}
}

func howFarOut(answer, value float64) lang.Text {
	const worthSaying = 1e4
	switch {
	case answer > value*worthSaying:
		return both("Far too high.", "高得太多了。")
	case answer > value:
		return both("%s times too high.", "估高了，是实际的 %s 倍。", chapters.Spoken(answer/value))
	case answer < value/worthSaying:
		return both("Far too low.", "低得太多了。")
	}
	return both("%s times too low.", "估低了，实际是它的 %s 倍。", chapters.Spoken(value/answer))
}

var (
	yoursHead     = lang.Text{EN: "You said", ZH: "你的估算"}
	workedOutHead = lang.Text{EN: "Worked out", ZH: "算出来"}
	dash          = lang.Same("-")
)

// estimateTable gives away only those that are settled.
func (r *Round) estimateTable(current int) rounds.Table {
	table := rounds.Table{columnHeads(lang.Text{}, yoursHead, workedOutHead)}
	for i, e := range r.Original.Estimates {
		row := []rounds.Text{led(rounds.Pending, e.Label), {}, {}}
		if answer, answered := r.Estimates[e.ID]; answered {
			row[0].Lead, row[1].Says = rounds.Mark(e.Accepts(answer)), e.Say(answer)
		} else if r.HasSettled(e.ID) {
			row[0].Lead, row[1].Says = rounds.Cross, dash
		}
		if r.HasSettled(e.ID) {
			row[2] = inked(e.Say(e.Value), canvas.Strong)
		}
		if i == current {
			row[0].Ink = canvas.Title
		}
		table = append(table, row)
	}
	return table
}
