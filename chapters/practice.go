package chapters

import "slices"

// PracticeFor is what puts a lesson to use: its race levels, exercises and drills, and the briefs that have a trial on it.
func (lib *Library) PracticeFor(lesson string) (stops []Stop) {
	add := func(kind StopKind, id string, belongs bool) {
		if belongs {
			stops = append(stops, Stop{kind, id})
		}
	}
	for _, level := range lib.Levels {
		add(LevelStop, level.ID, level.Lesson == lesson)
	}
	for _, exercise := range lib.Exercises {
		add(ExerciseStop, exercise.ID, exercise.Lesson == lesson)
	}
	for _, drill := range lib.Drills {
		add(DrillStop, drill.ID, drill.Lesson == lesson)
	}
	for _, brief := range lib.Briefs {
		add(BriefStop, brief.ID, slices.ContainsFunc(brief.Trials, func(t *DesignTrial) bool { return t.Lesson == lesson }))
	}
	return stops
}
