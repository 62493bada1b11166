package stage

import (
	"slices"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
	"cachelab/views/canvas"
	"cachelab/views/lessons"
	"cachelab/views/menus"
	"cachelab/views/parts"
	"cachelab/views/rounds"
	"cachelab/views/scene"
)

// CheckBriefFits returns each text of a brief that does not fit the smallest window. It runs nothing.
func CheckBriefFits(course *chapters.Course, b *chapters.Brief) (problems []error) {
	fit := func(at yamldoc.Pos, what lang.Text, screens ...parts.Screen) {
		for _, screen := range screens {
			if found := overflows(at, what, screen); len(found) > 0 {
				problems = append(problems, found...)
				return
			}
		}
	}
	r := NewRound(course, b, study.Round{Phase: study.Designing, Twisted: true}) // which leaves a title the least room
	fit(b.Pos, lang.Textf("the brief's title or pitch"), r.Frame(rounds.Sheet{}), menus.Menu{Entries: []menus.Entry{{Title: b.Title, About: b.Pitch}}})
	r = NewRound(course, b, study.Round{Phase: study.Asking})
	body := func(screen parts.Screen) parts.Screen { return rounds.Frame{Body: screen} }
	for n, q := range b.Questions {
		r.Asked = []string{q.ID}
		fit(q.Pos, lang.Textf("the question or its answer"), body(r.Ask(n)))
	}
	for n, e := range b.Estimates {
		r.Asked, r.Estimates = nil, nil
		open := r.Estimate(n, &parts.Field{}, lang.Text{})
		r.Estimates = map[string]float64{e.ID: e.Value * 333}
		fit(e.Pos, lang.Textf("the estimate"), body(open), body(r.Estimate(n, nil, lang.Text{})))
	}
	for n, d := range b.Decisions {
		var screens []parts.Screen
		for _, option := range d.Options {
			screens = append(screens, body(r.choosing(n, option)))
		}
		fit(d.Pos, lang.Textf("the choice or its help"), screens...)
	}
	for _, t := range slices.Concat(b.Trials, slices.DeleteFunc(slices.Clone(b.Twist.Brief.Trials), func(t *chapters.DesignTrial) bool { return !t.Twisted })) {
		fit(t.Pos, lang.Textf("the trial's story, goals or hint"), voiceAlone{r.Forecast(t)}, voiceAlone{r.Finding(failed(t))})
	}
	return problems
}

// choosing is the design's screen with one option of the nth decision, and whatever that needs.
func (r *Round) choosing(n int, option *chapters.Alternative) rounds.Design {
	d := r.Original.Decisions[n]
	r.Design = r.Original.Start.With(d, option)
	for needed := d.Needs; needed != nil; needed = needed.Needs {
		r.Design = r.Design.With(needed, needed.Options[1])
	}
	r.Build()
	return r.Designer(n, scene.Scene{})
}

// failed stands for any failure of a trial, with figures as long as real ones get.
func failed(t *chapters.DesignTrial) chapters.Outcome {
	o := chapters.Outcome{Trial: t}
	for _, goal := range goalsOf(t) {
		o.Standings = append(o.Standings, chapters.Standing{Label: goal.Label, Got: "10,000", Wanted: goal.Wanted})
	}
	return o
}

// voiceAlone gives a voice the room that it has under a picture.
type voiceAlone struct{ rounds.Blocks }

func (v voiceAlone) Draw(c canvas.Canvas, l lang.Lang) {
	v.Blocks.Draw(c.Sub(1, 0, c.W-2, lessons.VoiceHeight), parts.Reading{}, l)
}
