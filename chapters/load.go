package chapters

import (
	"cmp"
	"io"
	"regexp"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// A lesson keeps its runs in memory for playback, so it has limits of its own.
const (
	MaxRuns           = 40
	MaxLessonRequests = 200_000       // and warmed keys, in one run
	MaxLessonBytes    = 2_000_000_000 // of all its recordings, as trace counts them
)

var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// ReadLesson loads a lesson, and checks all that can be checked without running it.
func ReadLesson(name string, r io.Reader) (*Lesson, error) {
	doc, err := yamldoc.Read(name, r)
	if err != nil {
		return nil, err
	}
	v := yamldoc.Root(doc)
	if l := decodeLesson(v); v.Err() == nil {
		return l, nil
	}
	return nil, v.Err()
}

func decodeHeader(v yamldoc.Value) Header {
	h := Header{Item: decodeItem(v), Number: int(v.Get("number").Int(0, 1, 99))}
	h.Title, h.Question = decodeText(v.Get("title"), h.ID), decodeText(v.Get("question"), "")
	return h
}

func decodeLesson(v yamldoc.Value) *Lesson {
	v.Only("id", "number", "title", "question", "scenario", "runs", "steps", "interview", "then")
	l := &Lesson{Header: decodeHeader(v), OpensLab: v.Get("then").OneOf("", "race-lab") != ""}
	if l.decodeRuns(v.Need("scenario"), v.Need("runs"), nil); v.Err() != nil {
		return nil // steps are read against the runs
	}
	for _, item := range v.Need("steps").Items() {
		l.Steps = append(l.Steps, l.decodeStep(item))
	}
	if len(l.Steps) == 0 {
		v.Get("steps").Fail("needs at least one step")
	}
	if interview := v.Get("interview"); interview.Present() {
		l.Interview = decodeInterview(interview.Only("question", "answer", "follow_ups"))
	}
	return l
}

func decodeName(at yamldoc.Value, name string) string {
	if !plainName.MatchString(name) {
		at.Fail("a name is up to 40 lower-case letters, digits, - and _")
	}
	return name
}

func decodeText(v yamldoc.Value, fallback string) lang.Text {
	if !v.Present() {
		return lang.Same(fallback)
	}
	return bothLanguages(v.Only("en", "zh"))
}

func decodeTexts(v yamldoc.Value) (texts []lang.Text) {
	for _, item := range v.Items() {
		texts = append(texts, decodeText(item, ""))
	}
	return texts
}

// YAML joins folded lines with a space, which is wrong between Chinese characters.
var foldInChinese = regexp.MustCompile(`([\p{Han}，。；：？！、）”]) ([\p{Han}（“])`)

func bothLanguages(v yamldoc.Value) lang.Text {
	text := lang.Text{EN: v.Get("en").Text(""), ZH: foldInChinese.ReplaceAllString(v.Get("zh").Text(""), "$1$2")}
	for _, l := range lang.All {
		if text.In(l) == "" {
			v.Fail("the %s text is missing; add it under %q", l.Name(), l)
		}
	}
	return text
}

// decodeRuns applies drawn to the base, before each run's own settings.
func (l *Lesson) decodeRuns(base, runs yamldoc.Value, drawn []scenario.Override) {
	for name, v := range runs.Entries() {
		if len(l.Runs) == MaxRuns {
			v.Fail("is past the limit of %d runs", MaxRuns)
			return
		}
		if name == here {
			v.Fail("%q stands for the step's own moment; choose another name", here)
		}
		v.Only("with", "scenario", "label", "expect")
		overrides := decodeOverrides(v.Get("with"))
		if v.Err() != nil {
			return
		}
		s, err := scenario.Decode(cmp.Or(v.Get("scenario").Node(), base.Node()), slices.Concat(drawn, overrides)...)
		if err == nil {
			err = Playable(s, v.Pos())
		}
		if v.Report(err); err != nil {
			return
		}
		l.Runs = append(l.Runs, &Run{Name: decodeName(v, name), Label: decodeText(v.Get("label"), name), Scenario: s, overrides: overrides, settings: settingsOf(s)})
	}
	if len(l.Runs) == 0 {
		runs.Fail("needs at least one run, such as {plain: {}}")
	}
	for _, run := range l.Runs {
		run.Expect = decodeExpectations(runs.Get(run.Name).Get("expect"), scope{l, run})
	}
}

// Playable refuses a scenario that is too large to keep for playback.
func Playable(s *scenario.Scenario, at yamldoc.Pos) error {
	size := s.Requests()
	for _, line := range s.Script {
		if line.Action == scenario.Warm {
			size += line.IDs()
		}
	}
	if size > MaxLessonRequests {
		return at.Errorf("%d requests and warmed keys is over a lesson's limit of %d", size, MaxLessonRequests)
	}
	return nil
}

func (l *Lesson) runNames() []string {
	var names []string
	for _, run := range l.Runs {
		names = append(names, run.Name)
	}
	return names
}

func (l *Lesson) run(name string) *Run {
	if i := slices.Index(l.runNames(), name); i >= 0 {
		return l.Runs[i]
	}
	return nil
}

// decodeRunName returns fallback if the name is left out or wrong.
func (l *Lesson) decodeRunName(v yamldoc.Value, fallback *Run) *Run {
	if run := l.run(v.OneOf("", l.runNames()...)); run != nil {
		return run
	}
	return fallback
}

func decodeInterview(v yamldoc.Value) *Interview {
	exchange := func(v yamldoc.Value) Exchange {
		return Exchange{decodeText(v.Need("question"), ""), decodeText(v.Need("answer"), "")}
	}
	interview := &Interview{Exchange: exchange(v), Pos: v.Pos()}
	for _, item := range v.Get("follow_ups").Items() {
		interview.FollowUps = append(interview.FollowUps, exchange(item.Only("question", "answer")))
	}
	return interview
}
