package study

import (
	"path/filepath"
	"testing"

	"cachelab/chapters"
)

func TestOnlyALookBeforePassingCostsTheCredit(t *testing.T) {
	file := File(filepath.Join(t.TempDir(), "progress.jsonl"))
	j := Open(file)
	for _, kind := range []Kind{ExercisePassed, SawReference, ExercisePassed} {
		j.AddToExercise(kind, "alone")
	}
	for _, kind := range []Kind{SawReference, SawReference, ExercisePassed} {
		j.AddToExercise(kind, "helped")
	}
	j = Open(file)
	if !j.Exercises["alone"].Credited() || j.Exercises["helped"] != (Exercise{Passed: true, Looked: true}) {
		t.Errorf("got %+v", j.Exercises)
	}
	if !j.HasDone(chapters.Stop{Kind: chapters.ExerciseStop, ID: "helped"}, nil) {
		t.Error("a route would wait for ever on an exercise that lost its credit")
	}
	if records, _, _ := file.Read(); len(records) != 3 {
		t.Errorf("wrote %d records for 3 changes", len(records))
	}
}

func TestTheWorkshopsFolderIsRememberedWhole(t *testing.T) {
	file := File(filepath.Join(t.TempDir(), "progress.jsonl"))
	Open(file).RememberWorkshop("我的 工坊")
	if want, _ := filepath.Abs("我的 工坊"); Open(file).LastWorkshop() != want {
		t.Errorf("got %q, want %q", Open(file).LastWorkshop(), want)
	}
}
