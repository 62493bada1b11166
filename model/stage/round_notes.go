package stage

import (
	"slices"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/rounds"
)

// answerNotes is what the interviewer has said. If there is no room for it all, the needed answers come first.
func (r *Round) answerNotes(needed []*chapters.Clarification) rounds.Notes {
	heard := r.heard()
	if len(heard) == 0 {
		return rounds.Notes{{inked(both("The answers to your questions are kept here.", "问到的答案会记在这里。"), canvas.Faint)}}
	}
	var spaced, first, rest rounds.Blocks
	for i, q := range heard {
		if i > 0 {
			spaced = append(spaced, rounds.Gap)
		}
		spaced = append(spaced, exchange(q)...)
		if slices.Contains(needed, q) {
			first = append(first, led(rounds.Bullet, q.Answer))
		} else {
			rest = append(rest, led(rounds.Bullet, q.Answer))
		}
	}
	return rounds.Notes{spaced, r.exchanges(), r.answers(), append(first, rest...)}
}

func exchange(q *chapters.Clarification) rounds.Blocks {
	return rounds.Blocks{inked(q.Text, canvas.Faint), under(q.Answer, canvas.Plain)}
}

func (r *Round) exchanges() (all rounds.Blocks) {
	for _, q := range r.heard() {
		all = append(all, exchange(q)...)
	}
	return all
}

func (r *Round) answers() (all rounds.Blocks) {
	for _, q := range r.heard() {
		all = append(all, led(rounds.Bullet, q.Answer))
	}
	return all
}

func (r *Round) twistNote() rounds.Blocks {
	if !r.Twisted {
		return nil
	}
	return rounds.Blocks{rounds.Text{Lead: canvas.Span{Text: "! ", Ink: canvas.Warn}, Says: r.Original.Twist.Text, Ink: canvas.Warn}}
}

func (r *Round) estimateNotes() (all rounds.Blocks) {
	for _, e := range r.Original.Estimates {
		if r.HasSettled(e.ID) {
			all = append(all, led(rounds.Bullet, both("%s: **%s**", "%s：**%s**", e.Label, e.Say(e.Value))))
		}
	}
	return all
}

// failureNotes is what went wrong in the latest trials.
func (r *Round) failureNotes() (all rounds.Blocks) {
	for _, o := range r.lastFailures() {
		all = append(all, failure(o), under(o.Trial.Hint, canvas.Warn))
	}
	return all
}

func (r *Round) lastFailures() []chapters.Outcome {
	if r.Last == nil {
		return nil
	}
	return r.Last.Failures()
}

// trialNotes is the trials that the learner knows of, with their goals.
func (r *Round) trialNotes() (all rounds.Blocks) {
	unknown := 0
	for _, t := range r.Brief().Trials {
		if r.Tried || t.Twisted || t.Foreseen(r.Asked) {
			all = append(all, trialNote(t)...)
		} else {
			unknown++
		}
	}
	if unknown > 0 {
		all = append(all, inked(both("And %d that you have not asked about.", "还有 %d 项你没有问到。", unknown), canvas.Warn))
	}
	return all
}

func storyOf(t *chapters.DesignTrial) lang.Text {
	return both("**%s.** %s", "**%s。**%s", t.Title, t.Story)
}

func trialNote(t *chapters.DesignTrial) rounds.Blocks {
	return rounds.Blocks{led(rounds.Bullet, storyOf(t)), rounds.Under{Block: goalsOf(t)}}
}

// titled is nothing if there is nothing under the title.
func titled(en, zh string, blocks rounds.Blocks) rounds.Blocks {
	if len(blocks) == 0 {
		return nil
	}
	return append(rounds.Blocks{subheading(en, zh)}, blocks...)
}

// apart puts a gap between those that are not empty.
func apart(sections ...rounds.Blocks) (all rounds.Blocks) {
	for _, section := range sections {
		if len(all) > 0 && len(section) > 0 {
			all = append(all, rounds.Gap)
		}
		all = append(all, section...)
	}
	return all
}

// designNotes stand beside the choices, the most pressing first.
func (r *Round) designNotes() rounds.Notes {
	failures := titled("The last trials", "上一次考验", r.failureNotes())
	return rounds.Notes{
		apart(failures, r.twistNote(), r.answers(), r.estimateNotes(), titled("The trials", "考验", r.trialNotes())),
		apart(failures, r.twistNote(), r.answers(), r.estimateNotes()),
		slices.Concat(r.failureNotes(), r.twistNote(), r.estimateNotes(), r.answers()),
	}
}

// AllNotes is everything that the learner knows, for a window of some width.
func (r *Round) AllNotes(width int) rounds.Sheet {
	found := apart(
		titled("What you were told", "面试官说的", slices.Concat(r.twistNote(), rounds.Blocks{rounds.Quoted(r.Original.Pitch)}, r.exchanges())),
		titled("What you worked out", "你算出来的", r.estimateNotes()),
	)
	budget := led(rounds.Bullet, both("**The budget.** %s a month. %s", "**预算。**每月 %s。%s", chapters.Money(r.Brief().Budget), chapters.MadeUpPrices))
	failures := titled("The last trials", "上一次考验", r.failureNotes())
	goals := titled("What the design must come through", "方案要通过的考验", append(r.trialNotes(), budget))
	v := rounds.Sheet{Tabs: []lang.Text{rounds.NotesTitle}, Columns: []rounds.Blocks{apart(failures, goals, found)}}
	switch {
	case rounds.IsWide(width):
		v.Columns = []rounds.Blocks{found, apart(failures, goals)}
	case r.Phase == study.Asking || r.Phase == study.Estimating:
		v.Columns = []rounds.Blocks{apart(found, goals)}
	}
	return v
}
