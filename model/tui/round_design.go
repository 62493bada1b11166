package tui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/views/parts"
	"cachelab/views/scene"
)

// roundDesign is the choices.
type roundDesign struct {
	still
	r        *round
	picture  scene.Scene // of the latest design that has been drawn
	sketched *chapters.Plan
	busy     bool // with a sketch
}

func (r *round) openDesign() tea.Cmd {
	s := &roundDesign{r: r}
	r.part = s
	return s.sketch()
}

// sketch draws one design at a time, and then the latest, so that a key held down piles up no work.
func (s *roundDesign) sketch() tea.Cmd {
	plan := s.r.Plan
	if s.busy || s.r.Problem != nil || plan == s.sketched {
		return nil
	}
	s.busy = true
	return s.r.work(func(ctx context.Context) (result, error) {
		picture, err := stage.Sketch(ctx, plan)
		return func() tea.Cmd {
			s.busy, s.sketched = false, plan
			if err == nil {
				s.picture = picture
			} else if plan == s.r.Plan {
				s.r.Problem = err
			}
			return s.sketch()
		}, nil
	})
}

// turn takes the next option or the previous one, going round.
func (s *roundDesign) turn(p pressed) tea.Cmd {
	r := s.r
	d := r.Brief().Decisions[r.decision]
	at := slices.Index(d.Options, r.Brief().Chosen(r.Design, d)) + direction(p)
	r.Design = r.Design.With(d, d.Options[(at+len(d.Options))%len(d.Options)])
	r.Build()
	r.save()
	return s.sketch()
}

func (s *roundDesign) keys() keyMap {
	r, b := s.r, s.r.Brief()
	d := b.Decisions[r.decision]
	return keyMap{
		chooseKey(&r.decision, len(b.Decisions)),
		on(either(keyLeftRight, keySpace), "change", "修改").when(b.Applies(r.Design, d)).handles(s.turn),
		on(either(keyEnter, keyOnward), "run the trials", "开始考验").when(r.Problem == nil).starts(r.runTrials),
		r.lessonKey(d.Lesson).onlyInHelp(),
	}
}

func (s *roundDesign) view() parts.Screen { return s.r.Designer(s.r.decision, s.picture) }
