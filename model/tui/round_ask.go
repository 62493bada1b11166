package tui

import (
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/sim/typed"
	"cachelab/views/parts"
)

// roundAsk is the clarifying questions.
type roundAsk struct {
	still
	r      *round
	cursor int
}

func (s *roundAsk) mayAsk() bool {
	return s.r.AsksLeft() > 0 && !s.r.HasAsked(s.r.Original.Questions[s.cursor].ID)
}

// ask goes to a question, and asks it if it can.
func (s *roundAsk) ask(n int) tea.Cmd {
	if s.cursor = n; s.mayAsk() {
		s.r.Asked = append(s.r.Asked, s.r.Original.Questions[n].ID)
		s.r.save()
	}
	return nil
}

// toUnasked moves on to the next question that has not been asked, going round.
func (s *roundAsk) toUnasked() {
	for !s.mayAsk() {
		s.cursor = (s.cursor + 1) % len(s.r.Original.Questions)
	}
}

func (s *roundAsk) keys() keyMap {
	questions, timeLeft := len(s.r.Original.Questions), s.r.AsksLeft() > 0
	number := on(keyDigits(questions), "ask by its number", "按序号提问")
	if !timeLeft {
		number = on(keyDigits(questions), "go to a question", "跳到某个问题")
	}
	return keyMap{
		on(keyEnter, "ask", "提问").when(s.mayAsk()).starts(func() tea.Cmd { return s.ask(s.cursor) }),
		on(keyEnter, "next question", "下一个问题").when(timeLeft).does(s.toUnasked),
		s.r.phaseKey(either(keyEnter, keyOnward), 1).when(!timeLeft),
		chooseKey(&s.cursor, questions),
		number.onlyInHelp().picks(s.ask),
		s.r.phaseKey(keyOnward, 1),
	}
}

func (s *roundAsk) view() parts.Screen { return s.r.Ask(s.cursor) }

// roundEstimate is the sums, one at a time.
type roundEstimate struct {
	still
	r     *round
	at    int
	field *field
}

func newRoundEstimate(r *round) *roundEstimate {
	open := slices.IndexFunc(r.Original.Estimates, func(e *chapters.Estimate) bool { return !r.HasSettled(e.ID) })
	return &roundEstimate{r: r, at: max(0, open), field: newField("")}
}

func (s *roundEstimate) estimate() *chapters.Estimate { return s.r.Original.Estimates[s.at] }

func (s *roundEstimate) settled() bool { return s.r.HasSettled(s.estimate().ID) }

// typing leaves the letters as commands until an answer has begun.
func (s *roundEstimate) typing() bool { return s.field.text() != "" }

func (s *roundEstimate) write(msg tea.KeyMsg) {
	if !s.settled() {
		s.field.press(msg)
	}
}

func (s *roundEstimate) clear() { s.field = newField("") }

func (s *roundEstimate) keys() keyMap {
	e, all := s.estimate(), len(s.r.Original.Estimates)
	if s.typing() {
		n, err := e.Read(s.field.text())
		answer := func() {
			s.r.Estimates[e.ID] = n
			s.r.save()
			s.clear()
		}
		return keyMap{on(keyEnter, "answer", "提交").when(err == nil).does(answer), on(keyBack, "clear", "清空").does(s.clear)}
	}
	tell := func() {
		s.r.Told = append(s.r.Told, e.ID)
		s.r.save()
	}
	return keyMap{
		on(keyEnter, "next", "下一题").when(s.settled() && s.at < all-1).does(func() { s.at++ }),
		s.r.phaseKey(either(keyEnter, keyOnward), 1).when(s.settled() && s.at == all-1),
		on(keySolve, "tell me", "不会").explained("be told (counts as a miss)", "看答案（算作答错）").when(!s.settled()).does(tell),
		on(keyUpDown, "other estimates", "换一题").when(all > 1).moves(func(by int) { s.at = within(s.at+by, all) }),
		s.r.phaseKey(keyOnward, 1),
	}
}

// echo is what the field is taken to mean, or why it means nothing.
func (s *roundEstimate) echo() lang.Text {
	n, err := s.estimate().Read(s.field.text())
	if _, unfinished := errors.AsType[typed.Unreadable](err); unfinished {
		return lang.Text{EN: "Write it as you would say it: 800, 40k, 1.5 million, 12 GB.", ZH: "照平时的习惯写就行：800、4万、1.5亿、12 GB。"}
	} else if err != nil {
		return lang.Explain(err)
	}
	return lang.Each(func(l lang.Lang) string { return "= " + s.estimate().Say(n).In(l) })
}

func (s *roundEstimate) view() parts.Screen { return s.r.Estimate(s.at, s.field.view(), s.echo()) }
