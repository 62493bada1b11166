package stage

import (
	"slices"
	"strings"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
)

// DesignDocument is the learner's design as Markdown. Nothing in a brief can become a link, a tag or a heading.
func DesignDocument(r *chapters.Review, l lang.Lang) string {
	b, h := r.Plan.Brief, &handout{l: l}
	h.paragraph("# " + inline(b.Title.In(l)))
	h.prose(b.Original.Pitch)
	h.requirements(r)
	h.estimates(r)
	h.choices(r)
	h.trials(r)
	if len(r.Protections) > 0 {
		h.paragraph("## " + l.T("What each protection is for", "每项防护的作用"))
	}
	for _, p := range r.Protections {
		h.bullet(both("**%s**: %s", "**%s**：%s", p.Decision.Label, p.Verdict()))
	}
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSpace(h.String()), "\n") {
		lines = append(lines, canvas.Clean(line))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (h *handout) bullet(text lang.Text) {
	h.WriteString("- " + blockMark.ReplaceAllString(inline(text.In(h.l)), `$1\$2`) + "\n")
}

func (h *handout) requirements(r *chapters.Review) {
	b := r.Plan.Brief
	h.paragraph("## " + h.l.T("Requirements", "需求"))
	for _, q := range b.Questions {
		if slices.Contains(r.Notes.Asked, q.ID) {
			h.bullet(both("%s %s", "%s%s", q.Text, q.Answer))
		}
	}
	for _, q := range r.Missed {
		h.bullet(both("**Not asked**: %s %s", "**没有问到**：%s%s", q.Text, q.Answer))
	}
	if b != b.Original {
		h.bullet(both("**The twist**: %s", "**需求变更**：%s", b.Original.Twist.Text))
	}
	h.WriteString("\n")
}

func (h *handout) estimates(r *chapters.Review) {
	l := h.l
	h.paragraph("## " + l.T("Estimates", "估算"))
	rows := [][]string{{"", l.T("Mine", "我的估算"), workedOutHead.In(l), measuredHead.In(l)}}
	for _, e := range r.Estimates {
		mine, measured := dash, dash
		if e.Answered {
			mine = e.Say(e.Answer)
		}
		if e.MeasuredAs != (lang.Text{}) {
			measured = both("%s (%s)", "%s（%s）", e.Say(e.Measured), e.MeasuredAs)
		}
		rows = append(rows, []string{e.Label.In(l), mine.In(l), e.Say(e.Value).In(l), measured.In(l)})
	}
	h.table(rows)
}

func (h *handout) choices(r *chapters.Review) {
	b, l := r.Plan.Brief, h.l
	h.paragraph("## " + l.T("Design", "方案"))
	rows := [][]string{{"", l.T("Mine", "我的选择"), cheapest.In(l)}}
	for _, d := range b.Decisions {
		rows = append(rows, []string{d.Label.In(l), b.Said(r.Plan.Design, d).In(l), b.Said(b.Par, d).In(l)})
	}
	h.table(rows)

	h.paragraph("## " + l.T("Cost", "成本"))
	rows = [][]string{{"", l.T("A month", "每月")}}
	for _, item := range r.Plan.Bill.Items {
		rows = append(rows, []string{item.Label.In(l), chapters.Money(item.Cost)})
	}
	h.table(append(rows,
		[]string{l.T("**Total**", "**合计**"), "**" + chapters.Money(r.Plan.Bill.Total) + "**"},
		[]string{theBudget.In(l), chapters.Money(b.Budget)},
		[]string{cheapest.In(l), chapters.Money(r.Par.Bill.Total)},
	))
	h.prose(chapters.MadeUpPrices)
}

func (h *handout) trials(r *chapters.Review) {
	l := h.l
	h.paragraph("## " + both("Trials, %s", "考验（%s）", r.Plan.Brief.ScaleNote()).In(l))
	rows := [][]string{{l.T("Trial", "考验"), l.T("Measure", "指标"), measuredHead.In(l), l.T("Goal", "目标"), ""}}
	for _, o := range r.Outcomes {
		title := o.Trial.Title.In(l)
		for _, s := range o.Standings {
			verdict := l.T("met", "达标")
			if !s.Met {
				verdict = l.T("**missed**; see ", "**未达标**，见 ") + "`cachelab learn " + o.Trial.Lesson + "`"
			}
			rows = append(rows, []string{title, s.Label.In(l), s.Got, s.Wanted, verdict})
			title = ""
		}
	}
	h.table(rows)
}
