package stage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"cachelab/chapters"
	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/views/canvas"
	"cachelab/views/rounds"
	"cachelab/views/scene"
	"cachelab/views/settings"
)

// Sketch is a design on the scene, before any request has come.
func Sketch(ctx context.Context, plan *chapters.Plan) (scene.Scene, error) {
	s, err := plan.Scenario(plan.Brief.Trials[0])
	if err != nil {
		return scene.Scene{}, err
	}
	s.Until = time.Nanosecond
	t, err := sim.Run(ctx, s, sim.Options{Record: true})
	if err != nil {
		return scene.Scene{}, err
	}
	take := newTake(&chapters.Step{}, nil, newSide(NewRun(lang.Text{}, s, t), playback.Whole(t), nil, false))
	reading := take.Reading(0)
	reading.Secret = true
	return scene.Scene{Sides: []scene.Side{{Reading: reading, Alike: true}}}, nil
}

// Designer is the third phase, with a decision at the cursor.
func (r *Round) Designer(cursor int, picture scene.Scene) rounds.Design {
	b := r.Brief()
	v := rounds.Design{Guide: r.guide(), Picture: picture, Scale: b.ScaleNote(), Notes: r.designNotes(), Choices: settings.List{Selected: cursor}}
	if r.Problem != nil {
		v.Problem = lang.Explain(r.Problem)
	} else {
		v.Bill = billOf(r.Plan.Bill)
	}
	for _, d := range b.Decisions {
		applies := b.Applies(r.Design, d)
		v.Choices.Rows = append(v.Choices.Rows, settings.Row{
			Group: d.Group, Label: d.Label, Value: b.Said(r.Design, d), Turns: applies, Idle: !applies,
			Changed: r.Last != nil && b.Said(r.Design, d) != b.Said(r.Last.Plan.Design, d),
		})
	}
	d := b.Decisions[cursor]
	if !b.Applies(r.Design, d) {
		v.Help = both("This needs “%s” first.", "要先打开“%s”。", d.Needs.Label)
		return v
	}
	v.Help, v.Chosen = d.Help, slices.Index(d.Options, b.Chosen(r.Design, d))
	for _, option := range d.Options {
		v.Options = append(v.Options, r.withPrice(d, option))
	}
	return v
}

// withPrice is an option's label, and what choosing it would do to the bill.
func (r *Round) withPrice(d *chapters.Decision, option *chapters.Alternative) lang.Text {
	other, err := r.Brief().Plan(r.Design.With(d, option))
	if err != nil || r.Plan == nil || other.Bill.Total == r.Plan.Bill.Total {
		return option.Label
	}
	more := other.Bill.Total - r.Plan.Bill.Total
	if more < 0 {
		return both("%s -%s", "%s -%s", option.Label, chapters.Money(-more))
	}
	return both("%s +%s", "%s +%s", option.Label, chapters.Money(more))
}

func (r *Round) guide() rounds.Text {
	var failed []lang.Text
	for _, o := range r.lastFailures() {
		failed = append(failed, o.Trial.Title)
	}
	switch {
	case len(failed) == 1:
		return led(rounds.Cross, both("It failed **%s**. `tab` says why.", "上次没通过“**%s**”，按 `tab` 看原因。", failed[0]))
	case len(failed) > 1:
		return led(rounds.Cross, both("It failed **%s** and %d more. `tab` says why.", "上次没通过“**%s**”和另外 %d 项，按 `tab` 看原因。", failed[0], len(failed)-1))
	case r.Last != nil && !r.Last.Passed:
		return led(rounds.Cross, both("It passed every trial, but cost too much. What can it do without?", "上次考验都通过了，但超出了预算。哪些可以不要？"))
	case r.Last != nil:
		return led(rounds.Tick, both("It passed at %s a month. Can it be done for less?", "上次已通过，每月 %s。还能更省吗？", chapters.Money(r.Last.Plan.Bill.Total)))
	}
	return inked(both("→ Choose a design within the budget. `tab` shows your notes and the goals.", "→ 在预算之内选定方案。按 `tab` 看笔记和目标。"), canvas.Plain)
}

func costOf(label lang.Text, amount float64, ink canvas.Ink) rounds.Cost {
	return rounds.Cost{Label: label, Amount: amount, Said: chapters.Money(amount), Ink: ink}
}

var (
	yourDesign = lang.Text{EN: "Your design", ZH: "你的方案"}
	theBudget  = lang.Text{EN: "The budget", ZH: "预算"}
	cheapest   = lang.Text{EN: "Cheapest known", ZH: "已知最省"}
)

func billOf(bill chapters.Bill) rounds.Bill {
	v := rounds.Bill{Total: costOf(yourDesign, bill.Total, canvas.Good), Budget: costOf(theBudget, bill.Budget, canvas.Faint), Caveat: chapters.MadeUpPrices}
	if !bill.InBudget() {
		v.Total.Ink = canvas.Bad
	}
	for _, item := range bill.Items {
		v.Items = append(v.Items, costOf(item.Label, item.Cost, canvas.Plain))
	}
	slices.SortStableFunc(v.Items, func(a, b rounds.Cost) int { return cmp.Compare(b.Amount, a.Amount) })
	return v
}
