package cli_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// The files here were made by an earlier release. Change one only to correct a wrong result.
const release = "testdata/release"

// inRelease runs a command among the release's examples, on a copy of its progress file.
func inRelease(t *testing.T, command string) []byte {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "progress.jsonl"), released(t, "progress.jsonl"), 0o600); err != nil {
		t.Fatal(err)
	}
	var complaints bytes.Buffer
	cmd := exec.Command(binary, append(strings.Fields(command), "--lang", "en")...)
	cmd.Dir = release
	cmd.Env = append(os.Environ(), "CACHELAB_HOME="+home)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, out, &complaints)
	}
	return out
}

func released(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join(release, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestReleasedProgressOpensWhole(t *testing.T) {
	if got := inRelease(t, "progress export"); !bytes.Equal(got, released(t, "progress.jsonl")) {
		t.Errorf("the export is not the file:\n%s", got)
	}
}

// mayChange is the fields that keep only their type. They follow the clock, the course's size or its words, or count work done.
var mayChange = regexp.MustCompile(`^$|trace_hash$|^\.(replays|states|counterexample|measured|took_ms|late_ms|due|file)\b|\.of$|^\.0\.(title|question|part|steps)$`)

func TestReleasedCommandsGiveTheSameFields(t *testing.T) {
	outputs := txtar.Parse(released(t, "outputs.txt")).Files
	if len(outputs) == 0 {
		t.Fatal("no commands")
	}
	for _, old := range outputs {
		now := fieldsOf(t, old.Name, inRelease(t, old.Name))
		for path, want := range fieldsOf(t, old.Name, old.Data) {
			got, found := now[path]
			sameType := fmt.Sprintf("%T", got) == fmt.Sprintf("%T", want)
			if !found || !sameType || got != want && !mayChange.MatchString(path) {
				t.Errorf("%s: %s is %#v, and was %#v", old.Name, path, got, want)
			}
		}
	}
}

// fieldsOf has each value of a command's JSON or CSV by its path. A cell's path is its row and column, so the columns keep their order.
func fieldsOf(t *testing.T, command string, out []byte) map[string]any {
	fields := map[string]any{}
	switch {
	case strings.Contains(command, "--json"):
		var whole any
		if err := json.Unmarshal(out, &whole); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		flatten(fields, "", whole)
	case strings.Contains(command, "--csv"):
		rows, err := csv.NewReader(bytes.NewReader(out)).ReadAll()
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		for i, row := range rows {
			for j, cell := range row {
				fields[fmt.Sprintf("row %d, column %d", i+1, j+1)] = cell
			}
		}
	}
	return fields
}

func flatten(fields map[string]any, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		fields[path] = "an object"
		for name, inner := range value {
			flatten(fields, path+"."+name, inner)
		}
	case []any:
		fields[path] = fmt.Sprint("an array of ", len(value))
		for i, inner := range value {
			flatten(fields, fmt.Sprint(path, ".", i), inner)
		}
	default:
		fields[path] = value
	}
}
