// Package lang is the course's two languages.
package lang

import (
	"math"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
)

// Lang is English or Chinese.
type Lang string

const (
	EN Lang = "en"
	ZH Lang = "zh"
)

// All lists the languages.
var All = []Lang{EN, ZH}

// FromLocale picks by the first of the usual variables that is set.
func FromLocale(getenv func(string) string) Lang {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if locale := getenv(name); locale != "" {
			l, _ := Parse(locale)
			return l
		}
	}
	return EN
}

// Parse takes a language's tag or locale, such as zh-Hans or en_US.UTF-8, or its name. Any other gives English, and false.
func Parse(name string) (l Lang, known bool) {
	if end := strings.IndexAny(name, "-_.@"); end >= 0 {
		name = name[:end]
	}
	switch strings.ToLower(name) {
	case "zh", "cn", "chinese", "中文", "简体中文":
		return ZH, true
	case "en", "english", "英文":
		return EN, true
	}
	return EN, false
}

// Name is what the language is called.
func (l Lang) Name() Text {
	return Text{EN: l.T("English", "Chinese"), ZH: l.T("英文", "中文")}
}

// T picks a translation. The two stand side by side so that neither is forgotten.
func (l Lang) T(en, zh string) string {
	if l == ZH {
		return zh
	}
	return en
}

func (l Lang) Other() Lang { return Lang(l.T(string(ZH), string(EN))) }

// Text is one thing said in both languages.
type Text struct{ EN, ZH string }

// Same is a text that needs no translation.
func Same(s string) Text { return Text{s, s} }

// Each makes a text by saying it in each language.
func Each(say func(Lang) string) Text { return Text{say(EN), say(ZH)} }

func (t Text) In(l Lang) string { return l.T(t.EN, t.ZH) }

// Has looks for some words in either language, in any case.
func (t Text) Has(words string) bool {
	return strings.Contains(strings.ToLower(t.EN+"\n"+t.ZH), strings.ToLower(strings.TrimSpace(words)))
}

// Number writes n as both languages do: 1,200, or 8.7. It keeps three
// significant digits of a fraction, and every digit of a whole number.
func Number[N int | int64 | float64](n N) string {
	value, scale := float64(n), 1.0
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return "?"
	}
	for value != 0 && math.Abs(value*scale) < 100 {
		scale *= 10
	}
	return humanize.Commaf(math.Round(value*scale) / scale)
}

// IsHan says whether a character is Chinese. Nearly all text is settled without the Unicode tables.
func IsHan(r rune) bool {
	return '一' <= r && r <= '鿿' || r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r)
}
