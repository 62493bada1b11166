package tui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/menus"
	"cachelab/views/parts"
)

var roundsTitle = lang.Text{EN: "Design round", ZH: "系统设计"}

// openRounds lists the briefs. Unless first is nil, it opens that.
func (a *App) openRounds(first *chapters.Brief) tea.Cmd {
	part := parts.Score{Name: lang.Text{
		EN: "Ask, estimate and design. Then the simulator attacks what you built.",
		ZH: "问需求、估容量、定方案，再让模拟器来考验它。",
	}}
	list := a.openMenu(roundsTitle, func() (items []item) {
		for i, b := range a.library().Briefs {
			entry := a.briefEntry(b)
			entry.Part, entry.Label = part, fmt.Sprint(i+1)
			items = append(items, item{entry, b.ID, func() tea.Cmd { return a.openRound(b) }})
		}
		return items
	})
	if first != nil {
		list.show(first.ID)
		return a.openRound(first)
	}
	return nil
}

// briefEntry is done once a design has passed the twist.
func (a *App) briefEntry(b *chapters.Brief) menus.Entry {
	entry := menus.Entry{Title: b.Title, About: b.Pitch, Detail: a.estimate(chapters.Stop{Kind: chapters.BriefStop, ID: b.ID})}
	if _, entry.Started = a.Journal.Rounds[b.ID]; entry.Started {
		entry.Detail = a.whereRoundLeft(b.ID)
	}
	if cost, passed := a.Journal.Twists[b.ID]; passed {
		best := chapters.Money(float64(cost))
		entry.Done, entry.Detail = true, joined(lang.Text{EN: "your best: " + best, ZH: "最好成绩：" + best}, entry.Detail)
	}
	return entry
}

func (a *App) whereRoundLeft(brief string) lang.Text {
	saved := a.Journal.RoundOn(brief)
	if saved.Phase == study.InReview {
		return lang.Text{EN: "enter opens its review", ZH: "按 enter 看复盘"}
	}
	return lang.Each(func(l lang.Lang) string {
		return fmt.Sprintf(l.T("enter goes on from “%s”", "按 enter 从“%s”继续"), stage.PhaseName(saved).In(l))
	})
}
