package tui

import (
	"context"
	"slices"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/menus"
	"cachelab/views/parts"
	"cachelab/views/rounds"
	"cachelab/views/workshops"
)

// round is a design round. It has a screen for each phase, and saves every change.
type round struct {
	*stage.Round
	app      *App
	part     screen
	decision int // the design's cursor, which is kept through the trials

	ctx     context.Context // of the phase in hand
	cancel  context.CancelFunc
	judging *progress // nil unless the trials are running
}

func (a *App) openRound(b *chapters.Brief) tea.Cmd {
	r := &round{Round: stage.NewRound(a.course, b, a.Journal.RoundOn(b.ID)), app: a, cancel: func() {}}
	a.push(r)
	return r.enter()
}

func (r *round) save() { r.app.Journal.SaveRound(r.Original.ID, r.Round.Round) }

func (r *round) close() { r.cancel() }

func (r *round) goTo(phase study.Phase) tea.Cmd {
	if r.Phase = phase; phase == study.AtTwist && !r.Twisted {
		r.Twisted, r.Last = true, nil
		r.Build()
	}
	cmd := r.enter()
	r.save()
	return cmd
}

// beginPhase ends whatever work the last one had going.
func (r *round) beginPhase() {
	r.cancel()
	r.ctx, r.cancel = context.WithCancel(r.app.ctx)
	r.judging = nil
}

func (r *round) enter() tea.Cmd {
	r.beginPhase()
	if r.Problem != nil && (r.Phase == study.OnTrial || r.Phase == study.InReview) {
		r.Phase = study.Designing
	}
	switch r.Phase {
	case study.Asking:
		r.part = &roundAsk{r: r}
	case study.Estimating:
		r.part = newRoundEstimate(r)
	case study.Designing:
		return r.openDesign()
	case study.OnTrial:
		return r.openBoard()
	case study.AtTwist:
		r.part = &roundTwist{r: r}
		return r.judge()
	case study.InReview:
		return r.openReview()
	}
	return nil
}

// work runs off the UI loop. Unless the phase has ended meanwhile, what it returns then runs on it.
// If it fails, the learner is back at their choices, with the reason.
func (r *round) work(do func(ctx context.Context) (result, error)) tea.Cmd {
	ctx := r.ctx
	return func() tea.Msg {
		then, err := do(ctx)
		return result(func() tea.Cmd {
			switch {
			case ctx.Err() != nil:
				return nil
			case err != nil:
				r.Problem = err
				return r.goTo(study.Designing)
			}
			return then()
		})
	}
}

// judge does nothing if the design is judged, is being judged, or cannot be.
func (r *round) judge() tea.Cmd {
	if r.Problem != nil || r.judging != nil || r.Judgement() != nil {
		return nil
	}
	plan, share := r.Plan, &progress{}
	r.judging = share
	return r.work(func(ctx context.Context) (result, error) {
		j, err := plan.Judge(ctx, chapters.Judging{Progress: share.set})
		return func() tea.Cmd { return r.judged(j) }, err
	})
}

func (r *round) judged(j *chapters.Judgement) tea.Cmd {
	r.Last, r.judging = j, nil
	if j.Passed {
		r.app.Journal.AddDesign(j.Plan.Brief, int(j.Plan.Bill.Total))
	}
	if !r.Tried {
		r.Tried = true
		r.save()
	}
	if waiting, ok := r.part.(interface{ judged() tea.Cmd }); ok {
		return waiting.judged()
	}
	return nil
}

// judgedSoFar is the share of the trials that has run.
func (r *round) judgedSoFar() float64 {
	if r.judging == nil {
		return 0
	}
	return r.judging.get()
}

func (r *round) keys() keyMap {
	notes := on(keyTab, "notes", "笔记").explained("your notes, and the goals", "查看笔记和目标").does(func() { r.app.push(&roundNotes{r: r}) })
	if r.typing() {
		return append(r.part.keys(), notes)
	}
	return slices.Concat(r.part.keys(), keyMap{
		notes,
		r.phaseKey(keyEarlier, -1),
		on(keyBack, "leave", "离开").explained("leave; it is all saved", "离开，进度已保存").does(r.app.pop),
		on(keyRestart, "start again", "重新开始").inFooter(r.Phase == study.InReview).when(r.isBegun()).does(r.offerRestart),
	})
}

// phaseKey goes to the next phase or the previous one, and is named for it.
func (r *round) phaseKey(b key.Binding, by int) action {
	to := r.Round.Round
	to.Phase, to.Twisted = r.Beside(by), false
	name := stage.PhaseName(to)
	return on(b, name.EN, name.ZH).explained("go to “"+name.EN+"”", "转到“"+name.ZH+"”").when(to.Phase != "").starts(func() tea.Cmd { return r.goTo(to.Phase) })
}

func (r *round) lessonKey(id string) action {
	return on(keyWatch, "lesson", "看课程").explained("the lesson on this", "去看相关的课").when(r.HasLesson(id)).starts(func() tea.Cmd { return r.app.learnByID(id) })
}

func (r *round) isBegun() bool { return r.Phase != study.Asking || len(r.Asked) > 0 }

func (r *round) offerRestart() {
	text := lang.Text{
		EN: "Start this round again? Your questions, estimates and choices go. Your best result stays.",
		ZH: "要重新开始这一轮吗？你的提问、估算和方案都会清空，最好成绩会保留。",
	}
	r.app.push(&notice{app: r.app, page: workshops.Notice{Title: r.Original.Title, Text: text}, offer: on(keyEnter, "start again", "重新开始"), accept: func() tea.Cmd {
		r.app.pop()
		r.app.Journal.SaveRound(r.Original.ID, study.Round{Phase: study.Asking})
		return r.app.openRound(r.Original)
	}})
}

func (r *round) view() parts.Screen            { return r.Frame(r.part.view()) }
func (r *round) write(msg tea.KeyMsg)          { r.part.write(msg) }
func (r *round) typing() bool                  { return r.part.typing() }
func (r *round) moving() bool                  { return r.part.moving() }
func (r *round) advance(elapsed time.Duration) { r.part.advance(elapsed) }

func (r *round) marks() []menus.HelpRow {
	if w, watching := r.part.(*roundWatch); watching && w.trial().Explored {
		return laneMarks
	}
	return nil
}

// sheetKeys scroll a sheet.
func (r *round) sheetKeys(sheet rounds.Sheet, scroll *int) keyMap {
	a := r.app
	return a.scrollKeys(scroll, func(rows int) int { return sheet.Scrolled(rows, a.width, a.height, a.Lang) })
}

// roundNotes is all that the learner knows, over whichever phase they are in.
type roundNotes struct {
	still
	r      *round
	scroll int
}

func (n *roundNotes) sheet() rounds.Sheet {
	sheet := n.r.AllNotes(n.r.app.width)
	sheet.Scroll = n.scroll
	return sheet
}

func (n *roundNotes) keys() keyMap {
	return append(keyMap{on(either(keyTab, keyBack, keyEnter), "back", "返回").does(n.r.app.pop)}, n.r.sheetKeys(n.sheet(), &n.scroll)...)
}

func (n *roundNotes) view() parts.Screen { return n.r.Frame(n.sheet()) }
