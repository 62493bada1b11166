package chapters

import (
	"fmt"
	"strings"

	"cachelab/sim/lang"
)

// Markdown is the learner's design, as a document to keep.
func (r *Review) Markdown(l lang.Lang) string {
	b, d := r.Plan.Brief, &document{Lang: l}
	d.line("# %s", b.Title.In(l))
	d.line("\n%s", b.Original.Pitch.In(l))
	d.heading("Requirements", "需求")
	for _, q := range b.Questions {
		if indexOf(unasked(b.Questions, r.Notes.Asked), q.ID) < 0 {
			d.line("- %s %s", q.Text.In(l), q.Answer.In(l))
		}
	}
	for _, q := range r.Missed {
		d.line("- %s%s %s", l.T("*Not asked:* ", "*没有问到：* "), q.Text.In(l), q.Answer.In(l))
	}
	if b != b.Original {
		d.line("- %s%s", l.T("*The twist:* ", "*需求变更：* "), b.Original.Twist.Text.In(l))
	}
	r.writeEstimates(d)
	r.writeDesign(d)
	r.writeTrials(d)
	if len(r.Protections) > 0 {
		d.heading("What each protection is for", "每项防护的作用")
	}
	for _, p := range r.Protections {
		d.line("- **%s**%s%s", p.Decision.Label.In(l), l.T(": ", "："), p.Verdict().In(l))
	}
	return d.String()
}

func (r *Review) writeEstimates(d *document) {
	d.heading("Estimates", "估算")
	d.header("", d.T("Mine", "我的估算"), d.T("Worked out", "算出来"), d.T("Measured", "实测"))
	for _, e := range r.Estimates {
		mine, measured := "-", "-"
		if e.Answered {
			mine = e.Say(e.Answer).In(d.Lang)
		}
		if e.MeasuredAs != (lang.Text{}) {
			measured = e.Say(e.Measured).In(d.Lang) + d.T(" (", "（") + e.MeasuredAs.In(d.Lang) + d.T(")", "）")
		}
		d.row(e.Label.In(d.Lang), mine, e.Say(e.Value).In(d.Lang), measured)
	}
}

func (r *Review) writeDesign(d *document) {
	b, l := r.Plan.Brief, d.Lang
	d.heading("Design", "方案")
	d.header("", l.T("Mine", "我的选择"), l.T("Cheapest known", "已知最省的方案"))
	for _, decision := range b.Decisions {
		d.row(decision.Label.In(l), b.Said(r.Plan.Design, decision).In(l), b.Said(b.Par, decision).In(l))
	}
	d.heading("Cost", "成本")
	d.header("", l.T("A month", "每月"))
	for _, item := range r.Plan.Bill.Items {
		d.row(item.Label.In(l), Money(item.Cost))
	}
	d.row(l.T("**Total**", "**合计**"), "**"+Money(r.Plan.Bill.Total)+"**")
	d.row(l.T("Budget", "预算"), Money(b.Budget))
	d.row(l.T("Cheapest known", "已知最省的方案"), Money(r.Par.Bill.Total))
	d.line("\n%s", MadeUpPrices.In(l))
}

func (r *Review) writeTrials(d *document) {
	l, scale := d.Lang, r.Plan.Brief.ScaleNote()
	d.heading("Trials, "+scale.EN, "考验（"+scale.ZH+"）")
	d.header(l.T("Trial", "考验"), l.T("Measure", "指标"), l.T("Measured", "实测"), l.T("Goal", "目标"), "")
	for _, o := range r.Outcomes {
		title := o.Trial.Title.In(l)
		for _, s := range o.Standings {
			verdict := l.T("met", "达标")
			if !s.Met {
				verdict = l.T("**missed**; see ", "**未达标**，见 ") + "`cachelab learn " + o.Trial.Lesson + "`"
			}
			d.row(title, s.Label.In(l), s.Got, s.Wanted, verdict)
			title = ""
		}
	}
}

// document is Markdown in one language.
type document struct {
	lang.Lang
	strings.Builder
}

func (d *document) line(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *document) heading(en, zh string) { d.line("\n## %s\n", d.T(en, zh)) }

func (d *document) header(cells ...string) {
	d.row(cells...)
	d.line("%s|", strings.Repeat("|---", len(cells)))
}

var inCell = strings.NewReplacer("|", `\|`, "\n", " ")

func (d *document) row(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(d, "| %s ", inCell.Replace(cell))
	}
	d.line("|")
}
