package stage

import (
	"fmt"
	"slices"
	"strings"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/lessons"
	"cachelab/views/parts"
	"cachelab/views/quizzes"
	"cachelab/views/scene"
)

// OpenQuestion is a sheet that is still to be answered.
func OpenQuestion(s *study.Sheet, cursor int) quizzes.Quiz {
	v := quizzes.Quiz{Text: s.Text, Cursor: cursor, How: lang.Each(func(l lang.Lang) string { return howToAnswer(s, l) })}
	v.Given = lang.Each(func(l lang.Lang) string { return unstated(s, l) })
	for place, i := range s.Shown {
		option := parts.Option{Text: s.Options[i].Text}
		switch turn := slices.Index(s.Picked, place); {
		case s.Kind == chapters.OneChoice:
		case turn < 0:
			option.Box = "[ ]"
		case s.Kind == chapters.InOrder:
			option.Box, option.Ink = fmt.Sprintf("[%d]", turn+1), canvas.Strong
		default:
			option.Box, option.Ink = "[✓]", canvas.Strong
		}
		v.Options = append(v.Options, option)
	}
	return v
}

// unstated names the settings that the answer may rest on, and that the question leaves out.
func unstated(s *study.Sheet, l lang.Lang) string {
	if len(s.Unstated) == 0 {
		return ""
	}
	var each []string
	for _, setting := range s.Unstated {
		each = append(each, setting.Label.In(l)+l.T(": ", "：")+setting.Said().In(l))
	}
	return l.T("Also set in this run. ", "本题的其他设置。") + strings.Join(each, l.T("; ", "；"))
}

func howToAnswer(s *study.Sheet, l lang.Lang) string {
	switch s.Kind {
	case chapters.SeveralChoices:
		return l.T("Several are right. Pick each by its number, then press enter.", "多选：按数字键选出所有正确的，再按 enter。")
	case chapters.InOrder:
		return l.T("Press their numbers in the right order, then press enter.", "排序：按先后顺序依次按数字键，再按 enter。")
	case chapters.Typed:
		how := l.T("Type a number", "输入一个数")
		if s.Number.Unit != "" {
			how += fmt.Sprintf(l.T(", in %s", "，单位 %s"), s.Number.Unit)
		}
		if s.Number.Factor > 0 {
			return how + fmt.Sprintf(l.T(". Within a factor of %s is enough.", "。误差在 %s 倍以内就算对。"), lang.Number(s.Number.Factor))
		} else if s.Number.Within > 0 { // how close would give the answer away
			return how + l.T(". Close is enough.", "。接近就算对。")
		}
		return how + l.T(".", "。")
	}
	return ""
}

// Amount writes a number with its unit.
func Amount(n float64, unit string) string {
	return strings.Replace(strings.TrimSpace(lang.Number(n)+" "+unit), " %", "%", 1)
}

// Answer is what became of a sheet.
type Answer struct {
	Right, Blank bool
	Typed        float64
}

// MarkedQuestion is a sheet with its verdict, and the explanation of the option at the cursor.
func MarkedQuestion(s *study.Sheet, cursor int, a Answer) quizzes.Quiz {
	v := OpenQuestion(s, cursor)
	v.Marked = &quizzes.Marked{Right: a.Right, Why: s.Why, Verdict: lang.Each(func(l lang.Lang) string { return verdict(s, a, l) })}
	if s.Kind == chapters.InOrder {
		v.Options, v.Cursor = inOrder(s), -1
		return v
	}
	for place, i := range s.Shown {
		option, picked := &v.Options[place], slices.Contains(s.Picked, place)
		switch right := s.Options[i].Right; {
		case right && picked:
			option.Box, option.Ink = "✓", canvas.Good
		case right:
			option.Box, option.Ink = "→", canvas.Good
		case picked:
			option.Box, option.Ink = "✗", canvas.Bad
		default:
			option.Box, option.Ink = " ", canvas.Faint
		}
		if place == cursor {
			v.Marked.AboutOption = s.Options[i].Why
		}
	}
	return v
}

// inOrder is the options as they should stand, with those that the learner misplaced.
func inOrder(s *study.Sheet) (options []parts.Option) {
	for i, choice := range s.Options {
		option := parts.Option{Box: "→", Text: choice.Text, Ink: canvas.Warn}
		if s.CorrectAt(slices.Index(s.Shown, i)) {
			option.Box, option.Ink = "✓", canvas.Good
		}
		options = append(options, option)
	}
	return options
}

func verdict(s *study.Sheet, a Answer, l lang.Lang) string {
	text := l.T("✗ Not quite. ", "✗ 不对。")
	if a.Right {
		text = l.T("✓ Right. ", "✓ 答对了。")
	} else if a.Blank {
		text = l.T("Added to your mistakes. ", "已加入错题本。")
	}
	switch n := s.Number; {
	case s.Kind == chapters.Typed:
		if !a.Blank && a.Typed != n.Value {
			text += fmt.Sprintf(l.T("You said %s. ", "你答的是 %s。"), Amount(a.Typed, n.Unit))
		}
		lead := l.T("The answer is **%s**.", "答案是 **%s**。")
		if s.Measured {
			lead = l.T("The run gave **%s**.", "实测结果是 **%s**。")
		}
		text += fmt.Sprintf(lead, Amount(n.Value, n.Unit))
	case a.Right:
	case s.Kind == chapters.InOrder && len(s.Picked) == 0:
		text += l.T("The right order is above.", "正确的顺序见上。")
	case s.Kind == chapters.InOrder:
		var order []string
		for _, place := range s.Picked {
			order = append(order, fmt.Sprint(s.Shown[place]+1))
		}
		text += fmt.Sprintf(l.T("The right order is above; yours was %s.", "正确的顺序见上，你排的是 %s。"), strings.Join(order, " "))
	case s.Kind == chapters.OneChoice:
		text += l.T("→ marks the answer.", "→ 是正确答案。")
	default:
		text += l.T("→ marks one that you missed, and ✗ a wrong pick.", "→ 是漏选的，✗ 是错选的。")
	}
	return text
}

// Watching is a question under its run, at a time on screen.
func Watching(player func(lessons.Voice) lessons.Player, q quizzes.Quiz) lessons.Player {
	v := player(quizzes.Diagnosis{Text: q.Text, Options: q.Options, Cursor: q.Cursor})
	v.AboutCode = false  // its comments would tell
	if q.Marked == nil { // and so would a caption, which names what matters
		v.Timeline.Moments = nil
		for i := range v.Scene.Sides {
			v.Scene.Sides[i].Caption = scene.Caption{}
		}
	}
	return v
}

// Points is a card's points, with those that are ticked.
func Points(card *chapters.Card, ticked map[int]bool) (options []parts.Option) {
	for i, point := range card.Points {
		if options = append(options, parts.Option{Box: "[ ]", Text: point}); ticked[i] {
			options[i].Box, options[i].Ink = "[✓]", canvas.Good
		}
	}
	return options
}

// CardPages is a card's model answer, and then its follow-ups.
func CardPages(card *chapters.Card, script *chapters.Interview, heading parts.Heading) []lessons.Interview {
	pages := interviewPages(script, heading)[1:]
	if pages[0].Title = (lang.Text{EN: "A model answer", ZH: "参考答案"}); card.RecallOnly() {
		source := strings.TrimPrefix(card.Sources[0], "https://")
		pages[0].Note = lang.Text{EN: "Recall only, not run here. Source: " + source, ZH: "记忆题，本课程未实测。出处：" + source}
	}
	return pages
}
