package stage

import (
	"fmt"
	"slices"
	"time"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
)

// Standing is what the learner has done, and when to come back, in a few lines.
func Standing(p *study.Progress, course *chapters.Course, lib *chapters.Library, now time.Time) lang.Text {
	lessons := course.Listings()
	done := slices.DeleteFunc(slices.Clone(lessons), func(l *chapters.Listing) bool { return !p.Lessons[l.ID] })
	return lang.Each(func(l lang.Lang) string {
		return fmt.Sprintf(l.T("Lessons %d/%d, race levels %d, drills %d, exercises %d, answers %d, cards %d.\n", "已学 %d/%d 课，竞态 %d 关，演练 %d 场，代码 %d 题，答题 %d 次，面试题 %d 道。\n"),
			len(done), len(lessons), len(p.Levels), len(p.Drills), p.CreditedExercises(), p.Answers, len(p.Cards)) + designStanding(p, lib).In(l) + NextReview(p, lib.Questions, now).In(l)
	})
}

// NextReview says how many questions are due, or else when some will be.
func NextReview(p *study.Progress, questions []*chapters.Question, now time.Time) lang.Text {
	day := p.NextDue(questions)
	return lang.Each(func(l lang.Lang) string {
		count := func(by time.Time) string {
			if n := len(p.Due(questions, by)); n != 1 {
				return fmt.Sprint(n, l.T(" questions", " 道题"))
			}
			return l.T("1 question", "1 道题")
		}
		switch {
		case day.IsZero():
			return l.T("Nothing is due: questions come up for review once you have answered them.", "没有待复习的题：答过的题才会进入复习计划。")
		case !day.After(now):
			return fmt.Sprintf(l.T("Due for review now: %s.", "现在有 %s待复习。"), count(now))
		}
		when := day.Format(l.T("Monday 2 January", "1 月 2 日"))
		if !day.After(now.AddDate(0, 0, 1)) {
			when = l.T("tomorrow", "明天")
		}
		return fmt.Sprintf(l.T("Next review: %s, %s.", "下次复习：%s，共 %s。"), when, count(day))
	})
}

// designStanding is a line, or nothing before the first round.
func designStanding(p *study.Progress, lib *chapters.Library) lang.Text {
	if len(p.Rounds) == 0 {
		return lang.Text{}
	}
	return both("Design briefs passed %d/%d, and with the twist %d.\n", "设计题通过 %d/%d 道，需求变更后仍通过 %d 道。\n", len(p.Briefs), len(lib.Briefs), len(p.Twists))
}
