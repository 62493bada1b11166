package stage

import (
	"slices"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/lessons"
	"cachelab/views/parts"
)

// Task is a step's goal before any attempt.
func Task(ready *chapters.ReadyStep) lessons.Task {
	goal := ready.Step.Goal
	task := lessons.Task{Text: ready.Task, HandsOn: goal.HandsOn != lang.Text{}, Aims: aimsOf(ready.AttemptWith(ready.Step.Run))}
	for _, text := range ready.Choices {
		task.Choices = append(task.Choices, lessons.Choice{Text: text})
	}
	return task
}

// Judged is the task after an attempt.
func Judged(ready *chapters.ReadyStep, own parts.Run, changes []scenario.Setting) lessons.Task {
	task, verdict := Task(ready), ready.Attempt(own.Scenario, own.Trace)
	task.Aims = aimsOf(verdict)
	task.Attempt = &lessons.Attempt{Reached: verdict.Reached, Text: verdict.Text, Changes: changes}
	if i := slices.IndexFunc(ready.Step.Goal.Choices, func(t chapters.Try) bool { return t.Run == verdict.Foreseen }); i >= 0 {
		task.Attempt.Chosen = ready.Choices[i]
	}
	return task
}

// Tried is an attempt with one of the goal's own runs, and its take.
func Tried(ready *chapters.ReadyStep, run *chapters.Run) (lessons.Task, Take) {
	return verdictOn(ready, run), Retake(ready, runOf(ready, run))
}

func verdictOn(ready *chapters.ReadyStep, run *chapters.Run) lessons.Task {
	var changes []scenario.Setting
	for _, changed := range ready.Step.Differences(run.Scenario) {
		changes = append(changes, AsTyped(changed))
	}
	return Judged(ready, runOf(ready, run), changes)
}

// Solved is the lesson's own attempt at a step's goal.
func Solved(ready *chapters.ReadyStep) (lessons.Task, Take) {
	task, take := Tried(ready, ready.Step.Goal.Solution)
	task.Attempt.Shown = true
	return task, take
}

// AsTyped is a setting with its value as a learner would type it.
func AsTyped(s scenario.Setting) scenario.Setting {
	s.Value = chapters.AsTyped(s.Path, s.Value)
	return s
}

func aimsOf(verdict chapters.Verdict) (aims []lessons.Aim) {
	for _, standing := range verdict.Standings {
		aims = append(aims, lessons.Aim(standing))
	}
	return aims
}
