package tui

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/views/menus"
	"cachelab/views/parts"
)

// everyKey is every key, by the name that a screen would show for it.
var everyKey = func() map[string]tea.KeyMsg {
	all := map[string]tea.KeyMsg{}
	for r := '!'; r <= '~'; r++ {
		all[string(r)] = keyNamed(string(r))
	}
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if name := kind.String(); name != "" && kind != tea.KeyRunes {
			all[name] = tea.KeyMsg{Type: kind}
		}
	}
	for shown, name := range map[string]string{"space": " ", "↑": "up", "↓": "down", "←": "left", "→": "right", "pgdn": "pgdown", "bksp": "backspace"} {
		all[shown] = all[name]
		delete(all, name)
	}
	return all
}()

// keysIn reads a label as a learner would: 1-3 is three keys, and ←/→ is two.
func keysIn(label string) []string {
	var last int
	if _, err := fmt.Sscanf(label, "1-%d", &last); err == nil {
		return strings.Split("123456789"[:last], "")
	} else if label == "/" {
		return []string{label}
	}
	return strings.Split(label, "/")
}

// helpRows is the keys on the help screen, which it opens and closes.
func (m *monkey) helpRows() (rows []menus.HelpRow) {
	m.give(keyNamed("?"))
	defer m.give(keyNamed("esc"))
	page := m.app.top().view().(menus.Help)
	for _, l := range lang.All {
		if c := parts.Draw(page, parts.MinWidth, parts.MinHeight, l); c.Overflowed() {
			m.Errorf("the help overflows:\n%s", c.Render(m.app.Theme))
		}
	}
	return slices.Concat(page.Groups[0].Rows, page.Groups[1].Rows)
}

// shownRows is the help's. A text field has only a footer, since ? is text there.
func (m *monkey) shownRows() (rows []menus.HelpRow) {
	if _, helping := m.app.top().(help); !helping && !m.app.top().typing() {
		return m.helpRows()
	}
	for _, hint := range m.app.keys().footer() {
		rows = append(rows, menus.HelpRow{Key: hint.Key, Does: hint.Does})
	}
	return rows
}

// state changes when a key changes the screen, or sets something going.
func (m *monkey) state() string { return fmt.Sprint(m.app.View(), m.app.top().moving(), len(m.work)) }

func (m *monkey) stateAfter(name string) string {
	m.queue(m.app.press(everyKey[name]))
	return m.state()
}

// arrive goes to a place, with its picture part of the way through and its field not empty.
func (m *monkey) arrive(to tour) {
	m.app.Lang = lang.EN
	m.reach(to)
	m.settle()
	m.app.top().advance(800 * time.Millisecond)
	if _, searching := m.app.top().(*finder); m.app.top().typing() && !searching {
		m.give(keyNamed("1"))
	}
}

// exampleDrills have the same keys as the course's, and far fewer requests.
func exampleDrills(t *testing.T) []*chapters.Drill {
	course, _ := chapters.BuiltIn()
	example, err := course.AddFolder("../../docs/examples/course")
	if err != nil {
		t.Fatal(err)
	}
	return example.Drills
}

func eachPlace(t *testing.T, test func(*monkey, tour)) {
	if testing.Short() {
		t.Skip("goes to every screen")
	}
	lib := *library(t)
	lib.Drills = exampleDrills(t)
	all := tours(t, &lib)
	t.Chdir(t.TempDir()) // the sandbox saves here
	for _, to := range all {
		t.Run(to.place, func(t *testing.T) {
			m := newMonkey(t, 1)
			m.app.NoMotion = false
			m.give(tea.WindowSizeMsg{Width: 120, Height: 36})
			m.arrive(to)
			test(m, to)
			m.goHome()
		})
	}
}

func TestAKeyThatWorksIsInTheHelp(t *testing.T) {
	eachPlace(t, func(m *monkey, to tour) {
		if _, helping := m.app.top().(help); helping || m.app.top().typing() {
			return // no help opens here
		}
		var shown []string
		for _, row := range m.helpRows() {
			shown = slices.Concat(shown, keysIn(row.Key), row.Also)
			if row.Does.EN == "" || row.Does.ZH == "" || row.Does.EN == row.Does.ZH {
				m.Errorf("%s is not in both languages: %+v", row.Key, row.Does)
			}
		}
		before := m.state()
		for name, msg := range everyKey {
			if slices.Contains(shown, name) {
				continue
			}
			if _, bound := m.app.keys().find(pressed(msg)); bound {
				m.Fatalf("%s is bound, and the help has only %q", name, shown)
			}
			m.queue(m.app.press(msg))
			if m.app.top().typing() { // it was text, which began an answer
				m.press("ctrl+u")
			}
			if m.app.top().typing() {
				m.press("esc")
			}
		}
		if after := m.state(); after != before {
			m.Errorf("keys that are not in the help changed\n%s\ninto\n%s", before, after)
		}
	})
}

// A key of a pair or a range may be at its limit, so one of each row has to have an effect.
func TestAKeyThatIsShownWorks(t *testing.T) {
	eachPlace(t, func(m *monkey, to tour) {
		for _, row := range m.shownRows() {
			m.arrive(to)
			if !slices.ContainsFunc(m.shownRows(), func(now menus.HelpRow) bool { return reflect.DeepEqual(now, row) }) {
				m.goHome() // an earlier key has changed the screen's state
				m.press("?")
				m.arrive(to)
			}
			for _, name := range append(keysIn(row.Key), row.Also...) {
				if a, _ := m.app.keys().find(pressed(everyKey[name])); a.Help().Key != row.Key {
					m.Errorf("%s is shown for %q, but it is bound to %q", name, row.Does.EN, a.brief.EN)
				}
			}
			before := m.state()
			if !slices.ContainsFunc(keysIn(row.Key), func(name string) bool { return m.stateAfter(name) != before }) {
				m.Errorf("%s (%s) does nothing in\n%s", row.Key, row.Does.EN, m.app.View())
			}
			if _, helping := m.app.top().(help); helping {
				m.press("esc")
			}
		}
	})
}

func TestFullWidthKeysAreCommandsOutsideAField(t *testing.T) {
	open(t, "").press("？").sees("Everywhere").press("？", "/", "？").sees("/ ？")
}
