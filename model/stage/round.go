package stage

import (
	"fmt"
	"slices"
	"strings"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
	"cachelab/views/rounds"
)

// Round is a design round as it stands. Its methods are its screens.
type Round struct {
	study.Round
	Course   *chapters.Course
	Original *chapters.Brief
	Plan     *chapters.Plan      // nil if the design cannot be built
	Problem  error               // why it cannot be built or run
	Last     *chapters.Judgement // the latest, which may be of an earlier design; nil if there is none
}

// NewRound goes on with a round.
func NewRound(course *chapters.Course, brief *chapters.Brief, saved study.Round) *Round {
	r := &Round{Round: saved, Course: course, Original: brief}
	if r.Design == nil {
		r.Design = brief.Start
	}
	r.Build()
	return r
}

// Brief is the one in force.
func (r *Round) Brief() *chapters.Brief {
	if r.Twisted {
		return r.Original.Twist.Brief
	}
	return r.Original
}

// Build follows any change to the design or the brief.
func (r *Round) Build() { r.Plan, r.Problem = r.Brief().Plan(r.Design) }

// Judgement is that of the design as it stands, or nil.
func (r *Round) Judgement() *chapters.Judgement {
	if r.Last != nil && r.Last.Plan == r.Plan {
		return r.Last
	}
	return nil
}

var phaseNames = map[study.Phase]lang.Text{
	study.Asking:     {EN: "Ask", ZH: "提问"},
	study.Estimating: {EN: "Estimate", ZH: "估算"},
	study.Designing:  {EN: "Design", ZH: "设计"},
	study.OnTrial:    {EN: "Trials", ZH: "考验"},
	study.AtTwist:    {EN: "Twist", ZH: "需求变更"},
	study.InReview:   {EN: "Review", ZH: "复盘"},
}

// PhaseName counts the second design, and its trials, as parts of the twist.
func PhaseName(r study.Round) lang.Text {
	if isRedoing(r) {
		return both("%s: %s", "%s：%s", phaseNames[study.AtTwist], phaseNames[r.Phase])
	}
	return phaseNames[r.Phase]
}

func isRedoing(r study.Round) bool {
	return r.Twisted && (r.Phase == study.Designing || r.Phase == study.OnTrial)
}

// Frame puts a screen under the row of phases.
func (r *Round) Frame(body parts.Screen) rounds.Frame {
	f := rounds.Frame{Title: r.Original.Title, At: slices.Index(study.Phases, r.Phase), Body: body}
	for _, phase := range study.Phases {
		f.Phases = append(f.Phases, phaseNames[phase])
	}
	if isRedoing(r.Round) {
		f.At = slices.Index(study.Phases, study.AtTwist)
	}
	f.Phases[f.At] = PhaseName(r.Round)
	return f
}

// both is Sprintf in each language. An argument that is a lang.Text is said in that language.
func both(en, zh string, args ...any) lang.Text {
	return lang.Each(func(l lang.Lang) string {
		said := slices.Clone(args)
		for i, arg := range args {
			if text, ok := arg.(lang.Text); ok {
				said[i] = text.In(l)
			}
		}
		return fmt.Sprintf(l.T(en, zh), said...)
	})
}

func listed(texts []lang.Text) lang.Text {
	return lang.Each(func(l lang.Lang) string {
		var said []string
		for _, text := range texts {
			said = append(said, text.In(l))
		}
		return strings.Join(said, l.T(", ", "、"))
	})
}

func inked(says lang.Text, ink canvas.Ink) rounds.Text { return rounds.Text{Says: says, Ink: ink} }

func led(lead canvas.Span, says lang.Text) rounds.Text { return rounds.Text{Lead: lead, Says: says} }

func under(says lang.Text, ink canvas.Ink) rounds.Text {
	return rounds.Text{Lead: rounds.Indent, Says: says, Ink: ink}
}

func subheading(en, zh string) rounds.Text { return inked(lang.Text{EN: en, ZH: zh}, canvas.Title) }

// columnHeads is a table's first row.
func columnHeads(names ...lang.Text) (row []rounds.Text) {
	for _, name := range names {
		row = append(row, inked(name, canvas.Faint))
	}
	return row
}

// lessonTitle is empty if the course lacks the lesson.
func (r *Round) lessonTitle(id string) lang.Text {
	if listing, err := r.Course.Listing(id); err == nil {
		return listing.Title
	}
	return lang.Text{}
}

// HasLesson says whether there is one to open.
func (r *Round) HasLesson(id string) bool { return id != "" && r.lessonTitle(id) != lang.Text{} }
