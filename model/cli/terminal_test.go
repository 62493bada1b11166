//go:build unix

package cli_test

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// session is the binary on a terminal that never answers a query.
type session struct {
	*testing.T
	cmd      *exec.Cmd
	keyboard *os.File
	tty      *os.File
	before   *term.State

	mu     sync.Mutex
	output strings.Builder
}

func start(t *testing.T, env []string, args ...string) *session {
	t.Helper()
	return startAs(t, nil, env, args...)
}

// startAs runs as another user, unless that is nil.
func startAs(t *testing.T, user *syscall.Credential, env []string, args ...string) *session {
	t.Helper()
	return startProgram(t, binary, user, env, args...)
}

func startProgram(t *testing.T, program string, user *syscall.Credential, env []string, args ...string) *session {
	t.Helper()
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	pty.Setsize(tty, &pty.Winsize{Cols: 80, Rows: 24})
	s := &session{T: t, cmd: exec.Command(program, args...), keyboard: keyboard, tty: tty}
	s.before, _ = term.GetState(int(tty.Fd()))
	// CI is left unset: it would hide the query, and turn colour off.
	s.cmd.Env = append([]string{"TERM=xterm-256color", "HOME=" + t.TempDir()}, env...)
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = tty, tty, tty
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Credential: user}
	if err := s.cmd.Start(); err != nil && user != nil {
		t.Skipf("cannot run as user %d here: %v", user.Uid, err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.cmd.Process.Kill()
		tty.Close()
		keyboard.Close()
	})
	go io.Copy(s, keyboard)
	return s
}

func (s *session) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.Write(p)
}

// await returns all the output, once it has some text in it.
func (s *session) await(text string) string {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		s.mu.Lock()
		output := s.output.String()
		s.mu.Unlock()
		if strings.Contains(output, text) {
			return output
		} else if time.Now().After(deadline) {
			s.Fatalf("no %q in %q", text, output)
		}
	}
}

const (
	backgroundQuery = "\x1b]11;?"
	leaveAltScreen  = "\x1b[?1049l"
	showCursor      = "\x1b[?25h"
)

var colour = regexp.MustCompile(`\x1b\[[0-9;]*38;5;(\d+)m`)

func TestStartUpNeverQuestionsTheTerminal(t *testing.T) {
	version := start(t, nil, "--version").await("cachelab version")
	home := start(t, nil).await("help")
	if strings.Contains(version+home, backgroundQuery) {
		t.Error("it asked for the background colour, and would wait five seconds for no answer")
	}
	if !colour.MatchString(home) {
		t.Error("there is no colour, so TERM was not put back")
	}
}

func TestThemeComesFromTheFlagAndThenCOLORFGBG(t *testing.T) {
	accent := func(env string, args ...string) string {
		if found := colour.FindStringSubmatch(start(t, []string{env}, args...).await("help")); found != nil {
			return found[1]
		}
		return "none"
	}
	dark, light := accent("A=", "--theme=dark"), accent("A=", "--theme=light")
	if neutral := accent("A="); dark == light || neutral == dark || neutral == light {
		t.Errorf("dark %s, light %s and default %s should all differ", dark, light, neutral)
	}
	for _, c := range [][2]string{
		{accent("COLORFGBG=15;0"), dark}, {accent("COLORFGBG=0;default;15"), light},
		{accent("COLORFGBG=0;15", "--theme=dark"), dark}, {accent("NO_COLOR=1"), "none"},
	} {
		if c[0] != c[1] {
			t.Errorf("got colour %s, want %s", c[0], c[1])
		}
	}
}

func TestBoxesAreWholeUnderAChineseLocale(t *testing.T) {
	s := start(t, []string{"LANG=zh_CN.UTF-8", "NO_COLOR=1"}, "learn", "breakdown", "--no-motion")
	s.await("缓存击穿")
	// Counted as two cells each, the lines would be cut off long before these corners.
	s.await("└─────────────────────┘                └ 每次 30ms ────────┘")
}

// .ci/run also tries this on the program from an archive.
func TestALessonPlaysAnywhereWithItsCodePanel(t *testing.T) {
	t.Chdir(t.TempDir())
	s := start(t, []string{"NO_COLOR=1"}, "learn", "breakdown")
	s.await("c code")
	s.keyboard.WriteString("c")
	s.await("func (")
	s.await("│▶") // the running line, which is found from the call stack
	s.keyboard.WriteString("s")
	s.await("r replay")
	s.keyboard.WriteString("q")
	s.endsRestored()
}

func TestTerminalIsRestoredOnEveryExit(t *testing.T) {
	for name, leave := range map[string]func(*session){
		"q":       func(s *session) { s.keyboard.WriteString("q") },
		"ctrl+c":  func(s *session) { s.keyboard.WriteString("\x03") },
		"SIGTERM": func(s *session) { s.cmd.Process.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(s *session) { s.cmd.Process.Signal(syscall.SIGHUP) },
		"SIGINT":  func(s *session) { s.cmd.Process.Signal(syscall.SIGINT) },
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, nil, "learn", "avalanche") // leaves while runs are in progress
			s.await("parking")
			leave(s)
			s.endsRestored()
		})
	}
}

// The shell lives on, so no SIGHUP ever reaches the app.
func TestTheAppEndsWithItsTerminalThoughSIGHUPIsIgnored(t *testing.T) {
	s := startProgram(t, "/bin/sh", nil, nil, "-c", `trap '' HUP; "$0"; exit $?`, binary)
	s.await("help")
	s.hangUp()
	tooLong := time.AfterFunc(time.Minute, func() { syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL) })
	defer tooLong.Stop()
	if err := s.cmd.Wait(); err != nil {
		t.Errorf("exit: %v", err)
	}
}

// hangUp closes the terminal, as closing its window does.
func (s *session) hangUp() {
	s.keyboard.Close()
	s.tty.WriteString("\n") // a read that is under way holds it open until then
}

func TestADumbTerminalGetsNoEscapes(t *testing.T) {
	for line, last := range map[string]string{
		"": "cachelab show", "learn breakdown": "show breakdown", "sandbox": "--csv", "quiz": "cheatsheet", "race": "explore",
		"list": "breakdown", "search stampede": "breakdown",
	} {
		s := start(t, []string{"TERM=dumb", "COLORTERM=truecolor"}, strings.Fields(line)...)
		if output := s.await(last); strings.Contains(output, "\x1b") {
			t.Errorf("cachelab %s wrote %q", line, output)
		}
	}
}

func (s *session) endsRestored() {
	s.Helper()
	s.await(leaveAltScreen + showCursor)
	if err := s.cmd.Wait(); err != nil {
		s.Errorf("exit: %v", err)
	}
	if after, err := term.GetState(int(s.keyboard.Fd())); err != nil || *after != *s.before {
		s.Errorf("the terminal's modes were not put back (%v)", err)
	}
}
