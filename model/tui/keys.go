package tui

import (
	"fmt"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"cachelab/sim/typed"
)

// bind gives some keys a label. The help lists any that the label leaves out.
func bind(label string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, ""))
}

// A binding means the same on every screen. A screen's key map says what it does there.
var (
	keyQuit     = bind("q", "q", "ctrl+c")
	keySuspend  = bind("ctrl+z", "ctrl+z")
	keyHelp     = bind("?", "?")
	keyLanguage = bind("L", "L")
	keyBack     = bind("esc", "esc")
	keyEnter    = bind("enter", "enter")
	keyTab      = bind("tab", "tab")
	keySpace    = bind("space", " ")
	keyClear    = bind("ctrl+u", "ctrl+u")

	keyUp        = bind("↑", "up")
	keyLeft      = bind("←", "left", "h")
	keyRight     = bind("→", "right", "l")
	keyUpDown    = bind("↑/↓", "up", "down", "k", "j")
	keyLeftRight = bind("←/→", "left", "right", "h", "l")
	keyBackTab   = bind("shift+tab", "shift+tab")
	keyPages     = bind("pgup/pgdn", "pgup", "pgdown")
	keyEnds      = bind("home/end", "home", "end", "g")
	keySearch    = bind("/", "/")

	keyNext     = bind("n", "n", "pgdown")
	keyPrevious = bind("p", "p", "pgup", "backspace")
	keyOnward   = bind("n", "n") // where the page keys scroll
	keyBackward = bind("p", "p", "backspace")
	keyEarlier  = bind("p", "p") // beside a field, where backspace is easily pressed once too often
	keyFirst    = bind("g", "g", "home")
	keyAgain    = bind("r", "r")
	keySkip     = bind("s", "s")
	keySpeed    = bind("+/-", "+", "-", "=", "_")
	keyCode     = bind("c", "c")
	keyFollow   = bind("f", "f")
	keyTweak    = bind("t", "t")
	keySolve    = bind("i", "i")
	keyUndo     = bind("u", "u")
	keyWatch    = bind("w", "w")
	keyOutput   = bind("o", "o")
	keyPlug     = bind("x", "x")
	keyConsole  = bind(":", ":")
	keyPin      = bind("P", "P")
	keyNodes    = bind("N", "N")
	keyCrash    = bind("0", "0")
	keyRestart  = bind("R", "R")
	keySave     = bind("S", "S")

	// backwards is the half of each pair that goes back, up or slower.
	backwards = key.NewBinding(key.WithKeys("up", "k", "left", "h", "pgup", "home", "g", "-", "_"))
)

// keyDigits is 1 to n, as far as there are digits.
func keyDigits(n int) key.Binding {
	var digits []string
	for digit := range min(n, 9) {
		digits = append(digits, strconv.Itoa(digit+1))
	}
	if len(digits) == 1 {
		return bind("1", digits...)
	}
	return bind(fmt.Sprint("1-", len(digits)), digits...)
}

// either has the label of its first binding, and the keys of them all.
func either(bindings ...key.Binding) key.Binding {
	var keys []string
	for _, b := range bindings {
		keys = append(keys, b.Keys()...)
	}
	return bind(bindings[0].Help().Key, keys...)
}

// pressed is a key as bindings name it. A Chinese input method may send ？ or ６ for ? or 6.
type pressed tea.KeyMsg

func (p pressed) String() string { return typed.Plain(tea.KeyMsg(p).String()) }

// direction is -1 or 1, for a key of a pair.
func direction(p pressed) int {
	if key.Matches(p, backwards) {
		return -1
	}
	return 1
}

// within keeps a cursor among n things.
func within(at, n int) int { return max(0, min(at, n-1)) }
