//go:build unix

package cli_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/model/tui"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
)

const faultVariable = "CACHELAB_TEST_FAULT"

func plantedFault() { panic("a planted fault") }

// With faultVariable set, the test binary is the app with a panic planted in it.
func init() {
	where := os.Getenv(faultVariable)
	if where == "" {
		return
	}
	course, err := chapters.BuiltIn()
	if err == nil {
		start := func(*tui.App) tea.Cmd {
			return func() tea.Msg {
				if where == "background" {
					plantedFault()
				}
				return nil
			}
		}
		err = tui.New(context.Background(), course, start, tui.Options{
			Lang: lang.EN, Theme: canvas.NewTheme(lipgloss.NewRenderer(io.Discard), canvas.Dark, false), Journal: study.NewJournal(),
			Seed: func() uint64 { plantedFault(); return 0 },
		}).Run()
	}
	fmt.Println("ended with:", err)
	os.Exit(0)
}

func TestTerminalIsRestoredAfterAPanicAndShowsIt(t *testing.T) {
	for where, keys := range map[string]string{"loop": "\tjjjjjj\r", "background": ""} {
		t.Run(where, func(t *testing.T) {
			s := startProgram(t, os.Args[0], nil, []string{faultVariable + "=" + where, "TERM=dumb"})
			if keys != "" {
				s.await("help")
				s.keyboard.WriteString(keys) // starts a quiz, which asks for a seed
			}
			_, left, _ := strings.Cut(s.await("ended with: program was killed: program experienced a panic"), leaveAltScreen)
			if !strings.Contains(left, "a planted fault") || !strings.Contains(left, "plantedFault(") {
				t.Errorf("the cause and its stack are not on the screen that stays: %q", left)
			}
			s.endsRestored()
		})
	}
}

func TestAClosedPipeEndsEveryPrintingCommandQuietly(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every command")
	}
	const outage, access = " docs/examples/outage.yaml", " docs/examples/access.csv --column 1"
	home := "CACHELAB_HOME=" + t.TempDir()
	for _, line := range []string{
		"--help", "--version", "help run", "completion bash", "list", "list --json", "show delete-order", "glossary", "cheatsheet",
		"run" + outage, "run --json" + outage, "run --csv" + outage, "explore docs/examples/slow-reader.yaml", "load docs/examples/slow-reader.yaml", "check docs/examples/course",
		"replay" + access, "replay --csv" + access, "replay --json" + access,
		"progress import -", "progress", "progress --json", "progress export", "progress reset --yes",
	} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		var complaint strings.Builder
		cmd := exec.Command(binary, strings.Fields(line)...)
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = root, []string{home}, writer, &complaint
		cmd.Stdin = strings.NewReader(oneRecord)
		err = cmd.Run()
		writer.Close()
		if cmd.ProcessState == nil || cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGPIPE || complaint.Len() > 0 {
			t.Errorf("%s: %v, and it said %q", line, err, &complaint)
		}
	}
}

const oneRecord = `{"v":1,"id":"K3QZ7M2XW5TNB4RA","at":"2026-03-02T20:00:00+08:00","kind":"language","item":"zh"}` + "\n"
