package tui

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
)

// Run has the terminal until the learner quits, a signal comes, the terminal goes or something panics.
func (a *App) Run() error {
	defer a.endChildren()
	connected, stop := signal.NotifyContext(a.ctx, syscall.SIGHUP) // Bubble Tea has the other signals
	defer stop()
	output := &cursorKeeper{terminal: os.Stdout}
	input := keyboard{os.Stdin, stop}
	_, err := tea.NewProgram(onTerminal{a, output}, tea.WithAltScreen(), tea.WithInput(input), tea.WithOutput(output), tea.WithContext(connected)).Run()
	if errors.Is(err, tea.ErrInterrupted) || connected.Err() != nil {
		return nil
	}
	return err
}

// endChildren returns once no build or program of the learner's is running, and none can start.
func (a *App) endChildren() {
	a.cancel()
	a.children.Lock()
	defer a.children.Unlock()
}

// onTerminal is the app, with the terminal's cursor following each frame's caret.
type onTerminal struct {
	*App
	cursor *cursorKeeper
}

func (t onTerminal) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	_, cmd := t.App.Update(msg)
	return t, cmd
}

func (t onTerminal) View() string {
	frame := t.frame()
	t.cursor.moveTo(frame.Caret())
	return frame.Render(t.Theme)
}

// guarded carries a panic in background work over to the UI loop. Bubble Tea would
// print it on the alternate screen, which is wiped a moment later.
func guarded(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
				msg = result(func() tea.Cmd { panic(report) })
			}
		}()
		msg = cmd()
		if batch, ok := msg.(tea.BatchMsg); ok {
			for i := range batch {
				batch[i] = guarded(batch[i])
			}
		}
		return msg
	}
}
