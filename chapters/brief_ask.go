package chapters

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// Clarification is a question that the learner may put to the interviewer.
type Clarification struct {
	Item
	Text, Answer lang.Text
	Why          lang.Text // for the review: what it is good for, or why it is a waste of time
	Matters      bool      // an estimate needs its figures, or it warns of a trial

	reveals []string // figures
}

func (b *Brief) decodeQuestions(list yamldoc.Value) {
	for _, v := range limited(list) {
		v.Only("id", "answer", "why", "warns", "en", "zh")
		q := &Clarification{Item: decodeItem(v), Text: bothLanguages(v), Why: b.figures.text(v.Need("why"))}
		q.Answer, q.reveals = b.figures.say(v.Need("answer").Only("en", "zh"))
		for _, id := range v.Get("warns").OneOrMany() {
			if trial := b.Trial(id.OneOf("", idsOf(b.Trials)...)); trial != nil {
				trial.WarnedBy = append(trial.WarnedBy, q)
				q.Matters = true
			}
		}
		b.Questions = appendNew(b.Questions, q, v)
	}
}

// unasked is those of some questions whose ids are not among the asked.
func unasked(questions []*Clarification, asked []string) []*Clarification {
	return slices.DeleteFunc(slices.Clone(questions), func(q *Clarification) bool { return slices.Contains(asked, q.ID) })
}

// Foreseen says that the learner knows of the trial, and of its goals, before it runs.
func (t *DesignTrial) Foreseen(asked []string) bool {
	return len(t.WarnedBy) == 0 || len(unasked(t.WarnedBy, asked)) < len(t.WarnedBy)
}

// Missed is the questions that mattered, and were not asked.
func (b *Brief) Missed(asked []string) []*Clarification {
	return slices.DeleteFunc(unasked(b.Questions, asked), func(q *Clarification) bool { return !q.Matters })
}
