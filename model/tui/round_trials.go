package tui

import (
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/model/study"
	"cachelab/views/lessons"
	"cachelab/views/parts"
	"cachelab/views/rounds"
)

// runTrials plays those that the learner has not seen pass, or else the first.
func (r *round) runTrials() tea.Cmd {
	var known []string
	if r.Last != nil {
		for _, o := range r.Last.Outcomes {
			if o.Passed {
				known = append(known, o.Trial.ID)
			}
		}
	}
	r.Phase = study.OnTrial
	r.beginPhase()
	r.save()
	w := &roundWatch{r: r, known: known, at: -1, transport: transport{speed: normalSpeed, noMotion: r.app.NoMotion}}
	return w.play(max(0, w.next()))
}

// roundWatch plays a design's trials.
type roundWatch struct {
	still
	r       *round
	known   []string // trials that need not be played, unless they now fail
	alone   bool     // no other follows
	at      int
	showing *stage.Showing // nil until it is ready
	waited  time.Duration

	transport transport
	reel      reel
}

func (w *roundWatch) trial() *chapters.DesignTrial { return w.r.Brief().Trials[w.at] }

// next is the next trial that is worth watching, or -1.
func (w *roundWatch) next() int {
	trials, j := w.r.Brief().Trials, w.r.Judgement()
	for n := w.at + 1; n < len(trials) && !w.alone; n++ {
		if !slices.Contains(w.known, trials[n].ID) || j != nil && !j.Outcomes[n].Passed {
			return n
		}
	}
	return -1
}

// play has the cores to itself, so that it starts soon. The other trials are judged while it is watched.
func (w *roundWatch) play(n int) tea.Cmd {
	r := w.r
	r.part, w.at, w.showing, w.waited = w, n, nil, 0
	plan, trial := r.Plan, w.trial()
	return r.work(func(ctx context.Context) (result, error) {
		showing, err := stage.Show(ctx, plan, trial)
		return func() tea.Cmd {
			w.load(showing)
			return r.judge()
		}, err
	})
}

func (w *roundWatch) load(showing *stage.Showing) {
	w.showing, w.reel, w.transport.playing = showing, reel{noMotion: w.r.app.NoMotion}, false
	switch {
	case !showing.Trial.Explored:
		w.transport.load(showing.Take)
		w.transport.play()
	case showing.Schedule.Position != nil:
		w.reel.load(showing.Schedule)
	}
}

func (w *roundWatch) moving() bool { return w.showing == nil || w.transport.playing || w.reel.playing }

func (w *roundWatch) advance(elapsed time.Duration) {
	if w.waited += elapsed; w.showing != nil {
		w.transport.advance(elapsed)
		w.reel.advance(elapsed)
	}
}

func (w *roundWatch) toBoard() tea.Cmd {
	cmd := w.r.openBoard()
	if w.alone {
		w.r.part = &roundBoard{r: w.r, cursor: w.at}
	}
	return cmd
}

func (w *roundWatch) keys() keyMap {
	if w.showing == nil {
		return keyMap{cancelKey(nil).starts(w.cancel)}
	}
	onward := on(either(keyEnter, keyOnward), "all results", "看全部结果").starts(w.toBoard)
	if n := w.next(); n >= 0 {
		onward = on(either(keyEnter, keyOnward), "next trial", "下一项考验").starts(func() tea.Cmd { return w.play(n) })
	}
	toVerdict, picture := w.pictureKeys()
	settled := !toVerdict.Enabled()
	return slices.Concat(keyMap{
		toVerdict,
		onward.when(settled),
		w.r.lessonKey(w.trial().Lesson).when(settled && !w.showing.Passed),
		on(keyBack, "results", "全部结果").explained("the results of every trial", "查看所有考验的结果").inFooter(w.next() >= 0 || !settled).starts(w.toBoard),
	}, picture)
}

func (w *roundWatch) cancel() tea.Cmd {
	if w.alone {
		return w.toBoard()
	}
	return w.r.goTo(study.Designing)
}

func (w *roundWatch) pictureKeys() (toVerdict action, picture keyMap) {
	if !w.trial().Explored {
		t := &w.transport
		return t.verdictKey(), append(t.keys(), t.followKey().onlyInHelp(), speedKey(&t.speed).onlyInHelp())
	}
	toVerdict = on(keyEnter, "to the result", "直接看结果")
	schedule := w.reel.schedule
	if schedule.Position == nil {
		return toVerdict.when(false), nil
	}
	return toVerdict.when(schedule.Shown < len(schedule.Ends)).does(func() { w.reel.seek(len(schedule.Ends)) }), w.reel.keys()
}

func (w *roundWatch) view() parts.Screen {
	r := w.r
	switch {
	case w.showing == nil:
		return r.Preparing(w.at, w.waited)
	case w.trial().Explored:
		return r.Order(w.at, w.showing.Outcome, w.reel.schedule)
	}
	var voice lessons.Voice = r.Finding(w.showing.Outcome)
	if w.transport.unsettled() {
		voice = r.Forecast(w.trial())
	}
	return w.transport.player(r.TrialHeading(w.at), voice)
}

// roundBoard is the results of every trial. Its last row is the budget.
type roundBoard struct {
	still
	r      *round
	cursor int
}

func (r *round) openBoard() tea.Cmd {
	s := &roundBoard{r: r}
	if r.part = s; r.Judgement() != nil {
		return s.judged()
	}
	return r.judge()
}

// judged puts the cursor on the first thing that went wrong.
func (s *roundBoard) judged() tea.Cmd {
	if j := s.r.Judgement(); !j.Passed {
		if s.cursor = slices.IndexFunc(j.Outcomes, func(o chapters.Outcome) bool { return !o.Passed }); s.cursor < 0 {
			s.cursor = len(j.Outcomes)
		}
	}
	return nil
}

func (s *roundBoard) moving() bool { return s.r.Judgement() == nil }

func (s *roundBoard) keys() keyMap {
	r, j, trials := s.r, s.r.Judgement(), s.r.Brief().Trials
	revise := func() tea.Cmd { return r.goTo(study.Designing) }
	if j == nil {
		return keyMap{cancelKey(nil).starts(revise)}
	}
	lesson := chapters.BudgetLesson
	if s.cursor < len(trials) {
		lesson = trials[s.cursor].Lesson
	}
	replay := func() tea.Cmd {
		w := &roundWatch{r: r, alone: true, transport: transport{speed: normalSpeed, noMotion: r.app.NoMotion}}
		return w.play(s.cursor)
	}
	return keyMap{
		r.phaseKey(either(keyEnter, keyOnward), 1).when(j.Passed),
		on(either(keyEnter, keyEarlier), "revise", "改方案").when(!j.Passed).starts(revise),
		chooseKey(&s.cursor, len(trials)+1),
		on(either(keyAgain, keySpace), "watch", "回放").explained("watch this trial", "回放这项考验").when(s.cursor < len(trials)).starts(replay),
		r.lessonKey(lesson),
		r.phaseKey(keyOnward, 1),
	}
}

func (s *roundBoard) view() parts.Screen { return s.r.Board(s.cursor, s.r.judgedSoFar()) }

// roundTwist is the requirement that changes, and how the design stands with it.
type roundTwist struct {
	still
	r      *round
	scroll int
}

func (s *roundTwist) moving() bool { return s.r.judging != nil }

func (s *roundTwist) sheet() rounds.Sheet {
	sheet := s.r.Twist(s.r.judgedSoFar(), s.r.app.width)
	sheet.Scroll = s.scroll
	return sheet
}

func (s *roundTwist) keys() keyMap {
	r := s.r
	return slices.Concat(keyMap{
		on(keyEnter, "watch", "看考验").explained("watch the trials", "观看考验").when(r.Judgement() != nil).starts(r.runTrials),
		r.phaseKey(either(keyEnter, keyOnward), 1).when(r.Problem != nil),
		r.phaseKey(keyOnward, 1),
	}, r.sheetKeys(s.sheet(), &s.scroll))
}

func (s *roundTwist) view() parts.Screen { return s.sheet() }
