// Package study is what the learner has done, and what they should do next.
// docs/progress.md is the file's format.
package study

import (
	"bytes"
	"strings"
	"time"

	"github.com/segmentio/encoding/json" // encoding/json makes a long history a pause at start-up

	"cachelab/sim/lang"
)

// Format is the version of the records that this release writes, and the newest that it reads.
const Format = 1

// Record is one line of the file. The JSON names are a public format.
type Record struct {
	Version int       `json:"v"`
	ID      string    `json:"id"` // random, so that merging is a union
	At      time.Time `json:"at"`
	Kind    Kind      `json:"kind"`
	Item    string    `json:"item"` // the id of what it is about
	Step    string    `json:"step,omitempty"`
	Score   int       `json:"score,omitempty"`
	Cram    bool      `json:"cram,omitempty"`
	Round   *Round    `json:"round,omitempty"`

	line []byte // as it was read, with any fields that this release does not know
}

// Kind says what a record's Item and Score are.
type Kind string

const (
	AtStep        Kind = "step"
	LessonDone    Kind = "lesson"
	LevelBroken   Kind = "level"  // in Score moves
	DrillPassed   Kind = "drill"  // with Score failed requests
	Answered      Kind = "answer" // Score is a Grade
	CardMarked    Kind = "card"   // Score is the percentage of its points that were ticked
	ChoseLanguage Kind = "language"
	ChoseRoute    Kind = "route" // Step is the stop that was opened

	ExercisePassed Kind = "exercise"
	SawReference   Kind = "reference" // of an exercise, on request

	InRound     Kind = "round" // of a brief; Round is how it stands
	BriefPassed Kind = "brief" // by a design that costs Score a month
	TwistPassed Kind = "twist" // the same, after the brief's twist
)

var kinds = []Kind{AtStep, LessonDone, LevelBroken, DrillPassed, Answered, CardMarked, ChoseLanguage, ChoseRoute, ExercisePassed, SawReference, InRound, BriefPassed, TwistPassed}

// decode reads the record's line. It allows a kind that it does not know, so that a later release can add one.
func (r *Record) decode() error {
	switch err := json.Unmarshal(r.line, r); {
	case err != nil:
		return err
	case r.Version != Format || r.ID == "" || r.At.IsZero() || r.Kind == "" || r.Item == "":
		return errIncomplete
	case strings.ContainsFunc(string(r.Kind), func(c rune) bool { return c < 'a' || c > 'z' }):
		return errKind
	case r.Score < 0, r.Kind == Answered && Grade(r.Score) > Sure, r.Kind == CardMarked && r.Score > 100:
		return errScore
	}
	return nil
}

var (
	errIncomplete = lang.Errorf(`it needs "v":1, id, at, kind and item`)
	errKind       = lang.Errorf("its kind is not one word of a to z")
	errScore      = lang.Errorf("its score is out of range")
)

// faultAt says what is wrong with a line that parse found damaged.
func faultAt(data []byte, number int) error {
	r := Record{line: trimmed(bytes.SplitN(data, []byte("\n"), number+1)[number-1])}
	// Not the fast decoder's own message, which quotes the input and names Go's types.
	var object map[string]json.RawMessage
	if json.Unmarshal(r.line, &object) != nil {
		return lang.Errorf("it is not one JSON object on a line of its own")
	}
	err := r.decode()
	if err == errIncomplete || err == errKind || err == errScore {
		return err
	}
	return lang.Errorf("v and score must be whole numbers, at a time such as 2026-03-02T20:00:00+08:00, and the rest as exported")
}

// trimmed also drops a byte order mark, which joining two files leaves in the middle.
func trimmed(line []byte) []byte { return bytes.Trim(line, " \t\r\n\uFEFF") }

// NewerFormat says that a later release wrote the file.
type NewerFormat struct {
	File    string
	Version int
}

func (e NewerFormat) Error() string { return e.Text().EN }

func (e NewerFormat) Text() lang.Text {
	return lang.Textf("%s has format %d, and this cachelab reads up to %d; upgrade cachelab. The file was left as it is", e.File, e.Version, Format)
}

// parse returns the records, and the numbers of the lines that are damaged.
func parse(name string, data []byte) (records []Record, damaged []int, err error) {
	const shortLine = 90
	records = make([]Record, 0, len(data)/shortLine)
	number := 0
	for line := range bytes.Lines(data) {
		r := Record{line: trimmed(line)}
		if number++; len(r.line) == 0 {
			continue
		}
		if r.decode() == nil {
			records = append(records, r)
		} else if version := versionOf(r.line); version > Format {
			return nil, nil, NewerFormat{name, version}
		} else {
			damaged = append(damaged, number)
		}
	}
	return records, damaged, nil
}

// versionOf reads nothing else, since a later format may change any other field.
func versionOf(line []byte) int {
	var only struct {
		Version int `json:"v"`
	}
	if json.Unmarshal(line, &only) != nil {
		return 0
	}
	return only.Version
}

func encode(records []Record) []byte {
	var out []byte
	for _, r := range records {
		out = append(append(out, r.line...), '\n')
	}
	return out
}

// unseen drops the records whose ids are in seen, or come twice, and adds the rest to it.
func unseen(records []Record, seen map[string]bool) []Record {
	kept := records[:0]
	for _, r := range records {
		if !seen[r.ID] {
			kept, seen[r.ID] = append(kept, r), true
		}
	}
	return kept
}
