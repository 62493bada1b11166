//go:build unix

package cli_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// awaitCursor waits until the last thing written shows the cursor at a column, from 1, and returns its row.
func (s *session) awaitCursor(column int) (row int) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		output := s.await("")
		placed, shown := strings.CutSuffix(output, showCursor)
		var at int
		fmt.Sscanf(placed[max(0, strings.LastIndex(placed, "\x1b[")):], "\x1b[%d;%dH", &row, &at)
		if shown && at == column {
			return row
		} else if time.Now().After(deadline) {
			s.Fatalf("the cursor is not at column %d after %q", column, output[max(0, len(output)-200):])
		}
	}
}

func (s *session) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.output.Reset()
}

func TestTheCursorIsAtTheCaretAndOtherwiseHidden(t *testing.T) {
	const hideCursor, left = "\x1b[?25l", "\x1b[D"
	s := start(t, nil, "sandbox")
	if strings.Contains(s.await("sim time"), showCursor) {
		t.Error("the cursor is shown with no field on screen")
	}
	s.keyboard.WriteString("：") // the console, while the run goes on drawing frames
	const firstColumn = 5
	row := s.awaitCursor(firstColumn)
	s.keyboard.WriteString("a缓存")
	s.awaitCursor(firstColumn + 5)
	s.await("a缓存") // the cursor moves before the frame is drawn, and a footer that never changed is not drawn again
	s.keyboard.WriteString(left)
	if moved := s.awaitCursor(firstColumn + 3); moved != row {
		t.Errorf("the cursor went from row %d to row %d", row, moved)
	}
	s.forget()
	s.keyboard.WriteString("\x1b")
	s.await("help")
	s.keyboard.WriteString("？")
	output := s.await("suspend")
	if strings.LastIndex(output, showCursor) > strings.LastIndex(output, hideCursor) {
		t.Error("the cursor is still shown after the field has closed")
	}
	s.keyboard.WriteString("ｑ")
	s.await(leaveAltScreen + showCursor)
}

func TestTheTerminalIsRestoredFromInsideAField(t *testing.T) {
	s := start(t, nil, "sandbox")
	s.await("sim time")
	s.keyboard.WriteString(":")
	s.await(showCursor)
	s.keyboard.WriteString("\x03")
	s.endsRestored()
}
