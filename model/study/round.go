package study

import (
	"maps"
	"slices"

	"cachelab/chapters"
)

// Round is all that it takes to go on with a design round. The JSON names are a public format.
type Round struct {
	Phase Phase `json:"phase"`
	chapters.Notes
	Told    []string        `json:"told,omitempty"` // estimates that were given up on
	Design  chapters.Design `json:"design,omitempty"`
	Tried   bool            `json:"tried,omitempty"` // the trials have run, so none is a surprise
	Twisted bool            `json:"twisted,omitempty"`
}

// Phase is a part of a round.
type Phase string

const (
	Asking     Phase = "ask"
	Estimating Phase = "estimate"
	Designing  Phase = "design"
	OnTrial    Phase = "trials"
	AtTwist    Phase = "twist"
	InReview   Phase = "review"
)

// Phases is all of them, as a learner first meets them.
var Phases = []Phase{Asking, Estimating, Designing, OnTrial, AtTwist, InReview}

// Beside is the phase after this one, with 1, or before it, with -1. It is "" if there is none.
// Once the twist has come, the design and its trials follow that.
func (r Round) Beside(by int) Phase {
	order := []Phase{Asking, Estimating, Designing, OnTrial, AtTwist}
	if r.Twisted {
		order = []Phase{Asking, Estimating, AtTwist, Designing, OnTrial, InReview}
	}
	if at := slices.Index(order, r.Phase) + by; 0 <= at && at < len(order) {
		return order[at]
	}
	return ""
}

// HasAsked goes by a question's id.
func (r Round) HasAsked(id string) bool { return slices.Contains(r.Asked, id) }

// HasSettled says that an estimate was answered, or given up on.
func (r Round) HasSettled(id string) bool {
	_, answered := r.Estimates[id]
	return answered || slices.Contains(r.Told, id)
}

// copied shares nothing that can change with r.
func (r Round) copied() Round {
	r.Asked, r.Told, r.Estimates = slices.Clone(r.Asked), slices.Clone(r.Told), maps.Clone(r.Estimates)
	return r
}

// RoundOn is the round on a brief as it was left, or a new one.
func (p *Progress) RoundOn(brief string) Round {
	r := p.Rounds[brief].copied()
	if !slices.Contains(Phases, r.Phase) {
		r.Phase = Asking
	}
	if r.Estimates == nil {
		r.Estimates = map[string]float64{}
	}
	r.Twisted = r.Twisted || r.Phase == AtTwist || r.Phase == InReview
	return r
}

// SaveRound records how a round stands.
func (j *Journal) SaveRound(brief string, r Round) {
	j.Add(Record{Kind: InRound, Item: brief, Round: new(r.copied())})
}

// AddDesign records a design that has passed, unless one as cheap has.
func (j *Journal) AddDesign(b *chapters.Brief, cost int) {
	kind, best := BriefPassed, j.Briefs
	if b != b.Original {
		kind, best = TwistPassed, j.Twists
	}
	if least, passed := best[b.ID]; !passed || cost < least {
		j.Add(Record{Kind: kind, Item: b.ID, Score: cost})
	}
}

func (p *Progress) keepRound(r Record) {
	if r.Round == nil {
		return
	}
	p.Rounds[r.Item], p.openRound = *r.Round, r.Item
	if r.Round.Phase == InReview {
		p.reviewed[r.Item], p.openRound = true, ""
	}
}

// isInRound takes it that the brief is still in the course, until the library has been read.
func (p *Progress) isInRound(lib *chapters.Library) bool {
	return p.openRound != "" && (lib == nil || slices.ContainsFunc(lib.Briefs, func(b *chapters.Brief) bool { return b.ID == p.openRound }))
}
