package accesslog

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Listed shows some of a log's text in a message, escaped and of bounded length.
func Listed(cells []string) string {
	const most = 12
	var shown []string
	for _, cell := range cells[:min(len(cells), most)] {
		shown = append(shown, quoted(cell))
	}
	if len(cells) > most {
		shown = append(shown, "...")
	}
	return strings.Join(shown, ", ")
}

func quoted[T string | []byte](text T) string {
	const most = 40
	shown := fmt.Sprintf("%.*q", most, text)
	if utf8.RuneCountInString(string(text)) > most {
		shown += "..."
	}
	return shown
}

var plainWord = regexp.MustCompile(`^[\pL\pN_.@:/-]+$`)

// bare quotes only what a shell or a terminal would not take as it is.
func bare(word string) string {
	const most = 80
	if plainWord.MatchString(word) && utf8.RuneCountInString(word) <= most {
		return word
	}
	return quoted(word)
}
