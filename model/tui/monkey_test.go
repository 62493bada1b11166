package tui

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"cachelab/model/study"
	"cachelab/views/parts"
)

// monkey gives the app random input, and checks every frame. Background work ends
// when it chooses and in any order, so results also come late, to screens that have gone.
type monkey struct {
	*testing.T
	*rand.Rand
	app     *App
	work    []tea.Cmd
	history []string
}

func newMonkey(t *testing.T, seed uint64) *monkey {
	m := &monkey{T: t, Rand: rand.New(rand.NewPCG(seed, xxhash.Sum64String(t.Name())))}
	m.app = begin(t, study.NewJournal(), 0, nil).app
	m.app.NoMotion = m.IntN(4) == 0
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the last inputs:\n%s", strings.Join(m.history[max(0, len(m.history)-20):], "\n"))
		}
	})
	return m
}

func oneOf[T any](m *monkey, things []T) T { return things[m.IntN(len(things))] }

var (
	monkeyKeys = strings.Fields(`enter enter enter enter enter tab tab space space up down down down left left right right right esc backspace ctrl+u
		n n p g r s s t t u i i w c o x P R S : / L ? q + - 0 1 1 1 2 2 2 3 3 4 5 6 7 8 9 ６ 缓 jjjj 1e9`)
	rareKeys = []tea.KeyType{
		tea.KeyHome, tea.KeyEnd, tea.KeyPgUp, tea.KeyPgDown, tea.KeyShiftTab, tea.KeyDelete, tea.KeyF1,
		tea.KeyCtrlA, tea.KeyCtrlK, tea.KeyCtrlW, tea.KeyCtrlV, tea.KeyCtrlAt, tea.KeyCtrlZ,
	}
	pastes = []string{
		"", " ", "0", "-1", "7", "off", "5ms", "NaN", "1e999", "9223372036854775808", "{read: 1}", "{a: [", "*a", "null", "**`{{x}}",
		"GET row:1", "SET row:1 \u202e缓", "KEYS *", "L1 [", "two\r\nlines\tand a tab", "\x1b[2J\x1b]0;title\a\u009b", "\xff\x00",
		"👩‍👩‍👧‍👦🇨🇳❤️", "\u0301e\u0301\u200b", strings.Repeat("缓存", 200), strings.Repeat("w", 5000), strings.Repeat("a b ", 100),
	}
)

func (m *monkey) key() {
	key := keyNamed(oneOf(m, monkeyKeys))
	if m.isSaving() && key.String() == "/" {
		return // it would save outside the test's folder
	} else if m.IntN(12) == 0 {
		key = tea.KeyMsg{Type: oneOf(m, rareKeys)}
	}
	key.Alt = m.IntN(60) == 0
	m.give(key)
}

func (m *monkey) isSaving() bool {
	_, saving := m.tray().(*saveTray)
	return saving || placeOf(m.app) == "round roundReview typing"
}

func (m *monkey) tray() tray {
	if m.app.sandbox == nil {
		return nil
	}
	return m.app.sandbox.tray
}

func (m *monkey) paste() {
	if m.app.top().typing() && m.IntN(2) == 0 {
		m.give(keyNamed("ctrl+u"))
		defer m.give(keyNamed("enter"))
	}
	m.give(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(oneOf(m, pastes)), Paste: true})
}

// resize goes by way of a window that is too small, and ends on one that fits.
func (m *monkey) resize() {
	m.give(tea.WindowSizeMsg{Width: 1, Height: 1})
	m.give(tea.WindowSizeMsg{Width: m.IntN(100), Height: m.IntN(parts.MinHeight)})
	if m.IntN(4) == 0 {
		m.key()
	}
	m.give(tea.WindowSizeMsg{Width: parts.MinWidth + m.IntN(2)*m.IntN(130), Height: parts.MinHeight + m.IntN(2)*m.IntN(40)})
}

func (m *monkey) wander(steps int) {
	for range steps {
		oneOf(m, []func(){m.key, m.key, m.key, m.key, m.key, m.key, m.paste, m.resize})()
		if m.app.top().moving() {
			m.app.top().advance(time.Duration(m.IntN(400)) * time.Millisecond)
		}
		// A step that is on screen has little need of the lesson's later ones, which are slow to make.
		if p, playing := m.app.top().(*player); len(m.work) > 0 && (m.IntN(8) == 0 || m.IntN(2) == 0 && (!playing || p.waiting() || p.tweaked())) {
			m.finish(m.IntN(len(m.work)))
		}
	}
}

func (m *monkey) give(msg tea.Msg) {
	m.history = append(m.history, fmt.Sprintf("%s: %.60q", placeOf(m.app), fmt.Sprint(msg)))
	m.update(msg)
}

func (m *monkey) update(msg tea.Msg) {
	m.app.ticking = true // so that it asks for no real tick
	_, cmd := m.app.Update(msg)
	m.queue(cmd)
	m.check()
}

func (m *monkey) queue(cmds ...tea.Cmd) {
	m.work = append(m.work, slices.DeleteFunc(cmds, func(cmd tea.Cmd) bool { return cmd == nil })...)
}

func (m *monkey) finish(n int) {
	cmd := m.work[n]
	m.work = slices.Delete(m.work, n, n+1)
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		m.queue(msg...)
	case result:
		m.update(msg)
	}
}

func (m *monkey) check() {
	a, frame := m.app, m.app.View()
	if w, h := lipgloss.Size(frame); w > a.width || h > max(a.height, 1) {
		m.Fatalf("it drew %dx%d in %dx%d:\n%s", w, h, a.width, a.height, frame)
	}
	if !utf8.ValidString(frame) || strings.ContainsFunc(frame, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
		m.Fatalf("it sent the terminal a control character: %q", frame)
	}
	switch a.top().(type) {
	case *quiz, *mock, *report, *notice, *bench, *round, *roundNotes, help: // these cannot scroll
		if a.fits() && parts.Draw(a.top().view(), a.width, a.height, a.Lang).Overflowed() {
			m.Fatalf("it overflows:\n%s", frame)
		}
	}
}

// settle does background work until the screen on top has what it waits for.
func (m *monkey) settle() {
	for len(m.work) > 0 {
		switch s := m.app.top().(type) {
		case *player:
			if !s.waiting() {
				return
			}
		case *matrix:
			if len(s.trials) > 2 {
				return
			}
		}
		m.finish(0)
	}
}

func (m *monkey) start(start Start) {
	if start != nil {
		m.queue(start(m.app))
	}
	m.settle()
}

func (m *monkey) press(keys string) {
	for _, word := range strings.Fields(keys) {
		m.give(keyNamed(strings.ReplaceAll(word, "␣", " ")))
		m.settle()
	}
}

func (m *monkey) reach(to tour) {
	if placeOf(m.app) == to.place {
		return
	}
	m.goHome()
	m.app.Journal, m.app.sandbox, m.app.home.tab = study.NewJournal(), nil, 0
	m.app.Journal.Now, m.app.home.selected = func() time.Time { return monday }, 0
	m.start(to.start)
	m.press(to.keys)
	for range 30 {
		for _, key := range strings.Fields(to.repeat) {
			if placeOf(m.app) != to.place {
				m.press(key)
			}
		}
	}
	if placeOf(m.app) != to.place {
		m.Fatalf("the tour ended at %q", placeOf(m.app))
	}
}

// goHome shows that no screen is a dead end.
func (m *monkey) goHome() {
	for tries := 0; len(m.app.stack) > 1 || m.app.top().typing(); tries++ {
		if tries == 100 {
			m.Fatalf("esc does not leave %s", placeOf(m.app))
		} else if m.app.top().typing() {
			m.give(tea.KeyMsg{Type: tea.KeyEnd})
			m.give(keyNamed("ctrl+u"))
		}
		m.give(keyNamed("esc"))
	}
	m.settle()
}

// leftNothingRunning comes while the app's context is still live: leaving a screen must be enough.
func (m *monkey) leftNothingRunning(before map[string]string) {
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(time.Millisecond) {
		now := goroutines()
		for id := range before {
			delete(now, id)
		}
		if len(now) == 0 {
			return
		} else if time.Now().After(deadline) {
			for _, stack := range now {
				m.Fatalf("%d goroutines are left, such as %s", len(now), stack)
			}
		}
	}
}

// goroutines is their stacks, by id.
func goroutines() map[string]string {
	dump := make([]byte, 16<<10)
	size := runtime.Stack(dump, true)
	for size == len(dump) {
		dump = make([]byte, 4*size)
		size = runtime.Stack(dump, true)
	}
	stacks := map[string]string{}
	for stack := range strings.SplitSeq(string(dump[:size]), "\n\n") {
		id, _, _ := strings.Cut(stack, " [")
		stacks[id] = stack
	}
	return stacks
}
