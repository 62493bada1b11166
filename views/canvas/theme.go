package canvas

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Ink is what a colour means. Nothing on screen is told by colour alone.
type Ink uint8

const (
	Plain Ink = iota
	Faint
	Strong
	Accent
	Title
	Good
	Warn
	Bad
	Write
	Callout // reverse video, so its spaces show too
	inkCount
)

func (i Ink) Bold() bool { return i == Strong || i == Title || i == Bad || i == Callout }

// Background is the terminal's, as far as it is known.
type Background int

const (
	Unknown Background = iota
	Dark
	Light
)

// Numbers in the 256-colour palette. Those for Unknown read on black and on white.
var palettes = [...]map[Ink]int{
	Unknown: {Faint: 244, Accent: 32, Title: 32, Good: 29, Warn: 130, Bad: 197, Write: 134, Callout: 32},
	Dark:    {Faint: 245, Accent: 75, Title: 75, Good: 78, Warn: 214, Bad: 203, Write: 177, Callout: 75},
	Light:   {Faint: 242, Accent: 25, Title: 25, Good: 28, Warn: 130, Bad: 160, Write: 91, Callout: 25},
}

// BackgroundOf reads COLORFGBG, such as "15;0". The terminal itself is never
// asked, because one that does not answer would hold up the start for seconds.
func BackgroundOf(colorFgBg string) Background {
	n, err := strconv.Atoi(colorFgBg[strings.LastIndex(colorFgBg, ";")+1:])
	switch {
	case err != nil || n < 0 || n > 15:
		return Unknown
	case n == 7 || n >= 9:
		return Light
	}
	return Dark
}

// Theme turns inks and glyphs into bytes for one terminal.
type Theme struct {
	ascii bool
	inks  [inkCount]struct{ on, off string }
}

// NewTheme follows the renderer's colour support, and so NO_COLOR.
func NewTheme(renderer *lipgloss.Renderer, background Background, ascii bool) *Theme {
	theme := &Theme{ascii: ascii}
	for ink := range inkCount {
		style := renderer.NewStyle().Bold(ink.Bold()).Reverse(ink == Callout)
		if colour, ok := palettes[background][ink]; ok {
			style = style.Foreground(lipgloss.Color(strconv.Itoa(colour)))
		}
		// Styled once here, not once a span on every frame.
		theme.inks[ink].on, theme.inks[ink].off, _ = strings.Cut(style.Render("x"), "x")
	}
	return theme
}

// Each stand-in is one cell, like its glyph, so the layout is the same.
var asciiOf = func() map[string]string {
	standIns := map[string]string{}
	for ascii, glyphs := range map[string]string{
		"+": "┌┐└┘├┤┬┴┼╔╗╚╝✓", "-": "─–—", "|": "│║┃", "=": "═▄▅━", "#": "█▆▇■", "_": "▁▂▃", ":": "░",
		"*": "●•", "o": "○", ".": "·…┄", "x": "✗×", ">": "▶▸→≥↳", "<": "◀◂←≤«", "^": "▲↑", "v": "▼↓",
		"~": "≈", "u": "µ", "?": "\uFFFD", "'": "‘’", `"`: "“”",
		"w": "◆", "$": "▣", "0": "∅", "@": "◉", "m": "□", "/": "╱", "X": "╳", "r": "↷",
	} {
		for _, glyph := range glyphs {
			standIns[string(glyph)] = ascii
		}
	}
	return standIns
}()

func (t *Theme) glyph(text string) string {
	if t.ascii && len(text) > 1 && asciiOf[text] != "" {
		return asciiOf[text]
	}
	return text
}

// Print makes one line of text fit for this terminal, outside any canvas.
func (t *Theme) Print(text string) string {
	var out strings.Builder
	for _, r := range Clean(text) {
		out.WriteString(t.glyph(string(r)))
	}
	return out.String()
}
