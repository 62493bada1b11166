package chapters

import (
	"slices"
	"sync"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// Brief is a design round: something to design a cache for, and the trials that a design must pass.
// Its figures are the real system's, and its trials run at one part in Scale.
type Brief struct {
	Item
	Title, Pitch lang.Text // Pitch is the interviewer's vague opening
	Answer       lang.Text // the model answer, in paragraphs
	Scale        int
	Budget       float64 // a month

	Asks      int // how many of the questions there is time for
	Questions []*Clarification
	Estimates []*Estimate
	Decisions []*Decision
	Trials    []*DesignTrial

	Start, Par Design
	Also       Design // passes too, by other means; nil after the twist

	Twist    *Twist // nil after the twist
	Original *Brief // before the twist, which may be itself

	figures *figures
	system  *yamldoc.Node      // a scenario with no script
	blank   *scenario.Scenario // that, with no design
	traffic []yamldoc.Value    // the usual lines of a script
	prices  []price
	rules   []rule
	source  *yamldoc.Node
}

// Twist is a requirement that changes. Its Brief has the same decisions, so a Design carries over.
type Twist struct {
	Text, Answer lang.Text
	Brief        *Brief
}

const (
	largestScale = 100_000
	mostInBrief  = 20 // questions, estimates, choices, options, prices or trials
)

// commonToBriefs is the choices, prices and rules that every brief can use.
var commonToBriefs = sync.OnceValues(func() (yamldoc.Value, error) {
	return openYAML(builtIn, "chapters", "design/common.yaml")
})

func decodeBrief(v yamldoc.Value) *Brief {
	v.Only("id", "title", "pitch", "scale", "figures", "budget", "asks", "questions", "estimates", "scenario", "choices", "prices", "rules",
		"start", "goals", "trials", "par", "also", "answer", "twist")
	twist := v.Need("twist").Only("figures", "budget", "trials", "par", "answer", "en", "zh")
	b := decodeRequirements(v, v.Get("no twist"))
	if v.Err() != nil {
		return b
	}
	b.Original, b.Answer = b, b.figures.text(v.Need("answer"))
	b.Par, b.Also = b.decodeDesign(v.Need("par"), b.Start), b.decodeDesign(v.Need("also"), b.Start)
	b.decodeQuestions(v.Need("questions"))
	b.Asks = int(v.Get("asks").Int(int64(len(b.Questions)), 1, int64(len(b.Questions))))
	for _, item := range limited(v.Need("estimates")) {
		b.Estimates = appendNew(b.Estimates, b.decodeEstimate(item), item)
	}

	after := decodeRequirements(v, twist)
	if v.Err() != nil {
		return b
	}
	after.Original, after.Answer, after.Par = b, b.Answer, after.decodeDesign(twist.Need("par"), b.Par)
	after.Asks, after.Questions, after.Estimates = b.Asks, b.Questions, b.Estimates
	for _, t := range after.Trials {
		if before := b.Trial(t.ID); before != nil {
			t.WarnedBy = before.WarnedBy
		}
	}
	b.Twist = &Twist{Answer: after.figures.text(twist.Need("answer")), Brief: after}
	b.Twist.Text, _ = after.figures.say(twist)
	return b
}

// decodeRequirements reads the part that a twist can change. The twist may be absent.
func decodeRequirements(v, twist yamldoc.Value) *Brief {
	b := &Brief{Item: decodeItem(v), Title: decodeText(v.Need("title"), ""), source: v.Node(), figures: newFigures()}
	b.Scale = int(v.Need("scale").Int(1, 1, largestScale))
	b.figures.add("scale", float64(b.Scale))
	b.figures.decode(changedFigures(v.Need("figures"), twist.Get("figures")))
	for _, taken := range []string{serversFigure, usualPoolFigure} {
		if own := v.Get("figures").Get(taken); own.Present() {
			own.Fail("a figure needs a name of its own, in lower-case letters, digits and _")
		}
	}
	b.Pitch = b.figures.text(v.Need("pitch"))
	b.Budget, _ = b.figures.number(v.Need("budget"))
	if budget := twist.Get("budget"); budget.Present() {
		b.Budget, _ = b.figures.number(budget)
	}
	common, err := commonToBriefs()
	v.Report(err)
	if b.decodeSystem(v.Need("scenario")); v.Err() != nil {
		return b
	}
	for _, item := range limited(v.Need("choices")) {
		b.Decisions = appendNew(b.Decisions, b.decodeDecision(item, common.Get("choices")), item)
	}
	b.decodePrices(v, common)
	if v.Err() != nil {
		return b
	}
	b.Start = b.decodeDesign(v.Get("start"), nil)
	b.decodeTrials(v, twist)
	return b
}

// changedFigures keeps each in its place, so that those worked out from it change too.
func changedFigures(all, changes yamldoc.Value) yamldoc.Value {
	for name, value := range changes.Entries() {
		changed, err := all.Node().With(name, value.Node())
		if all.Report(err); err == nil {
			all = all.As(changed)
		}
	}
	return all
}

func limited(list yamldoc.Value) []yamldoc.Value {
	items := list.Items()
	if len(items) == 0 || len(items) > mostInBrief {
		list.Fail("needs 1 to %d items", mostInBrief)
		return nil
	}
	return items
}

func appendNew[T identified](all []T, thing T, at yamldoc.Value) []T {
	if indexOf(all, thing.item().ID) >= 0 {
		at.Fail("the id %q is used twice; give each its own", thing.item().ID)
	}
	return append(all, thing)
}

func indexOf[T identified](all []T, id string) int {
	return slices.IndexFunc(all, func(thing T) bool { return thing.item().ID == id })
}

func withID[T identified](all []T, id string) (found T) {
	if i := indexOf(all, id); i >= 0 {
		return all[i]
	}
	return found
}

func idsOf[T identified](all []T) (ids []string) {
	for _, thing := range all {
		ids = append(ids, thing.item().ID)
	}
	return ids
}

// Trial is nil for an unknown id.
func (b *Brief) Trial(id string) *DesignTrial { return withID(b.Trials, id) }

// Decision is nil for an unknown id.
func (b *Brief) Decision(id string) *Decision { return withID(b.Decisions, id) }

// ScaleNote says how the trials stand to the real system.
func (b *Brief) ScaleNote() lang.Text {
	scale := lang.Number(b.Scale)
	return lang.Text{EN: "at 1/" + scale + " scale", ZH: "按 1/" + scale + " 缩小"}
}
