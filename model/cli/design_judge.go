package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
)

// These are `design --json`. The names are a public format.
type (
	listedBrief struct {
		ID    string `json:"id"`
		Title string `json:"title"`
	}
	judgedDesign struct {
		Passed bool          `json:"passed"`
		Cost   float64       `json:"cost"`
		Par    float64       `json:"par"`
		Budget float64       `json:"budget"`
		Scale  int           `json:"scale"`
		Trials []judgedTrial `json:"trials"`
		Set    []string      `json:"set,omitzero"`
	}
	judgedTrial struct {
		ID     string `json:"id"`
		Passed bool   `json:"passed"`
		Reason string `json:"reason,omitempty"`
		Lesson string `json:"lesson,omitempty"`
	}
)

func (g *globals) listBriefs(cmd *cobra.Command, briefs []*chapters.Brief, asJSON bool) error {
	listed, rows := []listedBrief{}, [][]string{}
	for _, b := range briefs {
		listed = append(listed, listedBrief{b.ID, b.Title.In(g.lang)})
		rows = append(rows, []string{b.ID, b.Title.In(g.lang)})
	}
	if asJSON {
		return writeJSON(cmd.OutOrStdout(), listed)
	}
	return g.print(cmd.OutOrStdout(), columns(rows))
}

func (g *globals) judgeDesign(cmd *cobra.Command, b *chapters.Brief, f designFlags) error {
	if f.twist {
		b = b.Twist.Brief
	}
	changes, err := parseOverrides("--set", f.settings)
	if err != nil {
		return err
	}
	par, err := b.Plan(b.Par)
	if err != nil {
		return err
	}
	var set []string
	if f.solution {
		changes = par.Changes()
		set = assignments(changes)
	}
	plan, err := b.PlanWith(changes...)
	if err != nil {
		return err
	}
	g.warnOfPlan(cmd, plan)
	report, done := g.progressLine()
	judgement, err := plan.Judge(cmd.Context(), chapters.Judging{Progress: report})
	if done(); err != nil {
		return err
	}
	judged := judgedDesign{Passed: judgement.Passed, Cost: plan.Bill.Total, Par: par.Bill.Total, Budget: b.Budget, Scale: b.Scale, Set: set}
	for _, o := range judgement.Outcomes {
		trial := judgedTrial{ID: o.Trial.ID, Passed: o.Passed}
		if !o.Passed {
			trial.Reason, trial.Lesson = o.Shortfall().In(g.lang), o.Trial.Lesson
		}
		judged.Trials = append(judged.Trials, trial)
	}
	if f.asJSON {
		return writeJSON(cmd.OutOrStdout(), judged)
	}
	return g.print(cmd.OutOrStdout(), judgementText(judgement, judged, g.lang))
}

func assignments(changes []scenario.Override) []string {
	all := []string{}
	for _, change := range changes {
		all = append(all, change.Path+"="+change.Value.String())
	}
	return all
}

func judgementText(j *chapters.Judgement, judged judgedDesign, l lang.Lang) string {
	verdict := map[bool]string{true: l.T("ok", "通过"), false: l.T("FAIL", "失败")}
	var rows [][]string
	for _, o := range j.Outcomes {
		var figures []string
		for _, s := range o.Standings {
			figures = append(figures, fmt.Sprintf(l.T("%s %s (%s)", "%s %s（%s）"), s.Label.In(l), s.Got, s.Wanted))
		}
		if !o.Passed {
			figures = append(figures, l.T("see ", "见 ")+"cachelab learn "+o.Trial.Lesson)
		}
		rows = append(rows, []string{verdict[o.Passed], o.Trial.Title.In(l), strings.Join(figures, l.T("; ", "；"))})
	}
	cost := fmt.Sprintf(l.T("%s a month; the budget is %s, and par is %s. %s", "每月 %s；预算 %s，已知最省 %s。%s"),
		chapters.Money(judged.Cost), chapters.Money(judged.Budget), chapters.Money(judged.Par), chapters.MadeUpPrices.In(l))
	rows = append(rows, []string{verdict[j.Plan.Bill.InBudget()], l.T("Cost", "成本"), cost})
	b := j.Plan.Brief
	text := fmt.Sprintf(l.T("%s, %s\n", "%s（%s）\n"), b.Title.In(l), b.ScaleNote().In(l)) + columns(rows)
	if len(judged.Set) > 0 {
		text += "--set " + strings.Join(judged.Set, " --set ") + "\n"
	}
	return text
}
