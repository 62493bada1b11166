package tui

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
	"cachelab/views/rounds"
)

// roundReview is the last phase.
type roundReview struct {
	still
	r        *round
	progress progress
	review   *chapters.Review // nil while its runs are being made
	section  int
	scroll   int

	name    *field // of the file, while it is being typed
	refusal error  // of that name
	savedAs string // until the next key
}

func (r *round) openReview() tea.Cmd {
	s := &roundReview{r: r}
	if r.part = s; r.Judgement() != nil {
		return s.judged()
	}
	return r.judge()
}

func (s *roundReview) judged() tea.Cmd {
	j, notes := s.r.Judgement(), s.r.app.Journal.RoundOn(s.r.Original.ID).Notes // a copy, for the other goroutine
	return s.r.work(func(ctx context.Context) (result, error) {
		review, err := j.Review(ctx, notes, s.progress.set)
		return func() tea.Cmd {
			s.review = review
			return nil
		}, err
	})
}

func (s *roundReview) moving() bool { return s.review == nil }
func (s *roundReview) typing() bool { return s.name != nil }

func (s *roundReview) write(msg tea.KeyMsg) {
	if s.typing() {
		s.name.press(msg)
		s.refusal = nil
	}
}

func (s *roundReview) page() stage.ReviewPage {
	page := s.r.ReviewPage(s.review, s.section, s.r.app.width)
	page.Scroll, page.Saving = s.scroll, s.saving()
	return page
}

func (s *roundReview) turn(by int) {
	switch page := s.page(); {
	case by < 0 && page.Tab > 0:
		s.section, s.scroll = page.Tab-1, 0
	case by > 0 && !page.IsLast():
		s.section, s.scroll = page.Tab+len(page.Columns), 0
	}
}

func (s *roundReview) keys() keyMap {
	if s.review == nil {
		return nil
	}
	if s.typing() {
		name := strings.TrimSpace(s.name.text())
		return keyMap{on(keyEnter, "save", "保存").when(name != "").does(func() { s.save(name) }), s.name.clearKey(), cancelKey(func() { s.name = nil })}
	}
	app, page := s.r.app, s.page()
	const margin = 8
	further := page.Scrolled(app.height-margin, app.width, app.height, app.Lang)
	onward := either(keyEnter, keyOnward)
	if further > s.scroll {
		onward = keyOnward
	}
	keys := slices.Concat(keyMap{
		on(keyEnter, "more", "往下看").when(further > s.scroll).does(func() { s.scroll = further }),
		on(onward, "next", "下一页").when(!page.IsLast()).does(func() { s.turn(1) }),
		on(keyEnter, "done", "完成").does(app.pop),
		on(keyLeftRight, "pages", "翻页").moves(s.turn),
		on(keyDigits(len(page.Lessons)), "lesson", "看课程").when(len(page.Lessons) > 0).picks(func(n int) tea.Cmd { return app.learnByID(page.Lessons[n]) }),
		on(keySave, "save", "保存").explained("save your design as Markdown", "把方案存成 Markdown").does(func() {
			s.name, s.refusal = newField(s.r.Original.ID+"-design.md"), nil
		}),
	}, s.r.sheetKeys(page.Sheet, &s.scroll))
	return keys.after(func() { s.savedAs = "" })
}

func (s *roundReview) save(name string) {
	if s.refusal = writeNew(name, stage.DesignDocument(s.review, s.r.app.Lang)); s.refusal == nil {
		s.name, s.savedAs = nil, name
	}
}

func (s *roundReview) saving() *rounds.Saving {
	switch {
	case s.typing() && s.refusal != nil:
		return &rounds.Saving{Field: s.name.view(), Says: lang.Each(func(l lang.Lang) string { return "✗ " + lang.Explain(s.refusal).In(l) }), Ink: canvas.Bad}
	case s.typing():
		return &rounds.Saving{Field: s.name.view()}
	case s.savedAs != "":
		return &rounds.Saving{Says: lang.Text{EN: "✓ Saved as " + s.savedAs, ZH: "✓ 已保存为 " + s.savedAs}, Ink: canvas.Good}
	}
	return nil
}

func (s *roundReview) view() parts.Screen {
	switch {
	case s.review != nil:
		return s.page().Sheet
	case s.r.Judgement() == nil:
		return stage.Judging(s.r.judgedSoFar())
	}
	return stage.Reviewing(s.progress.get())
}
