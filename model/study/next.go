package study

import (
	"slices"
	"time"

	"cachelab/chapters"
)

// NoRoute is the item of the record that leaves a route.
const NoRoute = "none"

// Next is the one thing to do now.
type Next struct {
	chapters.Stop
	Reason Reason
}

// Reason says why something is next. Each goes before those after it.
type Reason int

const (
	LeftOpen Reason = iota // a lesson or a design round, part of the way through
	ReviewsDue
	OnRoute
	InCourse
	ToPractise // every lesson is done
	AllDone
)

// Next always has an answer. lib is nil while it is being read, and the answer is then the likely one.
func (p *Progress) Next(course *chapters.Course, lib *chapters.Library, now time.Time) Next {
	latest := chapters.Stop{Kind: chapters.LessonStop, ID: p.Latest}
	if p.isInRound(lib) {
		return Next{chapters.Stop{Kind: chapters.BriefStop, ID: p.openRound}, LeftOpen}
	}
	if p.isPartWay(course) {
		return Next{latest, LeftOpen}
	}
	if p.hasDue(lib, now) {
		return Next{chapters.Stop{Kind: chapters.QuizStop, ID: string(Review)}, ReviewsDue}
	}
	if route := p.RouteIn(course); route != nil {
		if stop, found := p.NextOn(route, lib); found {
			return Next{stop, OnRoute}
		}
	}
	var lessons []chapters.Stop
	for _, l := range course.Listings() {
		lessons = append(lessons, chapters.Stop{Kind: chapters.LessonStop, ID: l.ID})
	}
	if stop, found := p.firstUndone(lessons, latest.String(), lib); found {
		return Next{stop, InCourse}
	}
	if stop, found := p.firstUndone(practice(lib), "", lib); found {
		return Next{stop, ToPractise}
	}
	return Next{chapters.Stop{Kind: chapters.QuizStop, ID: string(Practice)}, AllDone}
}

// isPartWay does not count a glance at a lesson's first step, or a return to one that is done.
func (p *Progress) isPartWay(course *chapters.Course) bool {
	if p.Latest == "" || p.Lessons[p.Latest] {
		return false
	}
	lesson, err := course.Find(p.Latest)
	return err == nil && lesson.StepAt(p.Steps[p.Latest]) > 0
}

func (p *Progress) hasDue(lib *chapters.Library, now time.Time) bool {
	if lib != nil {
		return len(p.Due(lib.Questions, now)) > 0
	}
	for _, memory := range p.Questions {
		if memory.isDue(now) {
			return true
		}
	}
	return false
}

// practice is what there is to do besides lessons.
func practice(lib *chapters.Library) (stops []chapters.Stop) {
	if lib == nil {
		return nil
	}
	for _, level := range lib.Levels {
		stops = append(stops, chapters.Stop{Kind: chapters.LevelStop, ID: level.ID})
	}
	for _, drill := range lib.Drills {
		stops = append(stops, chapters.Stop{Kind: chapters.DrillStop, ID: drill.ID})
	}
	for _, thread := range lib.Threads {
		stops = append(stops, chapters.Stop{Kind: chapters.InterviewStop, ID: thread.ID})
	}
	for _, brief := range lib.Briefs {
		stops = append(stops, chapters.Stop{Kind: chapters.BriefStop, ID: brief.ID})
	}
	return stops
}

// RouteIn is the route that the learner is following, or nil.
func (p *Progress) RouteIn(course *chapters.Course) *chapters.Route {
	at := slices.IndexFunc(course.Routes, func(r *chapters.Route) bool { return r.ID == p.Route })
	if at < 0 {
		return nil
	}
	return course.Routes[at]
}

// NextOn goes on from the stop that was last opened, so that opening a later one skips those before it until the end.
func (p *Progress) NextOn(route *chapters.Route, lib *chapters.Library) (stop chapters.Stop, found bool) {
	return p.firstUndone(route.Stops(), p.stops[route.ID], lib)
}

// firstUndone looks from one stop to the end, and then from the start.
func (p *Progress) firstUndone(stops []chapters.Stop, from string, lib *chapters.Library) (stop chapters.Stop, found bool) {
	at := max(0, slices.IndexFunc(stops, func(s chapters.Stop) bool { return s.String() == from }))
	left := p.Undone(slices.Concat(stops[at:], stops[:at]), lib)
	if len(left) == 0 {
		return chapters.Stop{}, false
	}
	return left[0], true
}

// Undone is the stops that are still to do.
func (p *Progress) Undone(stops []chapters.Stop, lib *chapters.Library) []chapters.Stop {
	return filter(stops, func(stop chapters.Stop) bool { return !p.HasDone(stop, lib) })
}

// HasDone goes by the work itself, so that what was done off a route counts on it.
func (p *Progress) HasDone(stop chapters.Stop, lib *chapters.Library) (done bool) {
	switch stop.Kind {
	case chapters.LessonStop:
		done = p.Lessons[stop.ID]
	case chapters.LevelStop:
		_, done = p.Levels[stop.ID]
	case chapters.DrillStop:
		_, done = p.Drills[stop.ID]
	case chapters.ExerciseStop: // with credit or without, which cannot be won back
		done = p.Exercises[stop.ID].Passed
	case chapters.BriefStop: // well or badly
		done = p.reviewed[stop.ID]
	case chapters.QuizStop: // so many answers, from any quiz, show where the learner stands
		done = len(p.Questions) >= diagnosticLength
	case chapters.InterviewStop:
		done = lib != nil && p.hasSat(stop.ID, lib)
	}
	return done
}

// hasSat says that every card of a thread has been marked, well or badly.
func (p *Progress) hasSat(id string, lib *chapters.Library) bool {
	thread, err := lib.Thread(id)
	return err == nil && !slices.ContainsFunc(thread.Cards, func(card string) bool {
		_, marked := p.Cards[card]
		return !marked
	})
}
