// Package search finds anything in a course by what people call it, in either language.
package search

import (
	"errors"
	"slices"
	"strings"

	"cachelab/chapters"
	"cachelab/sim/lang"
)

// Index is a course made ready to search.
type Index struct {
	documents []*document
	same      map[string][]string // a folded word's equivalents, itself among them
	phrases   map[string]string   // every alias and term: as it is written, by its folded form
	filler    map[string]bool
}

// document is an entry with its texts folded.
type document struct {
	Entry
	place     int      // of its kind
	names     []folded // its title and id
	fullNames []string
	kindNames []string
	keywords  []keyword
	about     folded
	body      folded
	cause     *document
}

// keyword is a folded word that leads to a document.
type keyword struct {
	text  string
	score int
}

// Parts is what an index reads of a library.
var Parts = []chapters.Part{chapters.Levels, chapters.Drills, chapters.Briefs, chapters.Exercises, chapters.Cards, chapters.Threads, chapters.Reference}

// New reads the course. Pages are the app's own screens. With an error, the index has what did load.
func New(course *chapters.Course, pages []Entry) (*Index, error) {
	lib, badLibrary := course.LibraryOf(Parts...)
	aliases, badAliases := readAliases()
	x := &Index{same: map[string][]string{}, phrases: map[string]string{}, filler: map[string]bool{}}
	for place, row := range kinds {
		for _, e := range row.entries(shelf{course, lib, pages}) {
			e.Kind = row.kind
			x.documents = append(x.documents, newDocument(e, place))
		}
	}
	x.addAliases(aliases)
	for _, d := range x.documents {
		d.cause = x.document(Lesson, d.Entry.cause)
		if d.Kind == Term {
			x.lead(x.document(Lesson, d.teacher), []string{d.Title.EN, d.Title.ZH}, teachesTerm)
		}
	}
	return x, errors.Join(badLibrary, badAliases)
}

func newDocument(e Entry, place int) *document {
	d := &document{Entry: e, place: place, names: []folded{fold(e.Title.EN), fold(e.Title.ZH)}}
	d.fullNames = foldEach(e.fullNames...)
	d.kindNames = foldEach(e.Kind.Name())
	d.body = foldTogether(e.body)
	if e.Step == 0 { // the id names the whole lesson
		d.names = append(d.names, fold(e.ID))
	}
	if e.Kind != Page { // a page is for those who ask for it by name
		d.about = foldTogether(append([]lang.Text{e.About}, e.headings...))
	}
	return d
}

func foldEach(texts ...lang.Text) (words []string) {
	for _, text := range texts {
		words = append(words, fold(text.EN).text, fold(text.ZH).text)
	}
	return words
}

func foldTogether(texts []lang.Text) folded {
	var all strings.Builder
	for _, l := range lang.All {
		for _, text := range texts {
			all.WriteString(text.In(l) + "\n")
		}
	}
	return foldProse(all.String())
}

// document is nil if the course has no such thing.
func (x *Index) document(kind Kind, id string) *document {
	at := slices.IndexFunc(x.documents, func(d *document) bool { return d.Kind == kind && d.ID == id && d.Step == 0 })
	if at < 0 {
		return nil
	}
	return x.documents[at]
}

func (x *Index) addAliases(a aliases) {
	for _, word := range a.filler {
		x.filler[fold(word).text] = true
	}
	for _, group := range a.same {
		var words []string
		for _, word := range group {
			words = append(words, x.addPhrase(word))
		}
		for _, word := range words {
			x.same[word] = words
		}
	}
	for _, lead := range a.leads {
		for n, target := range lead.to {
			score := firstLead
			if n > 0 {
				score = laterLead - n
			}
			kind, id, _ := strings.Cut(target, "/")
			x.lead(x.document(Kind(kind), id), lead.words, score)
		}
	}
}

// addPhrase returns it folded.
func (x *Index) addPhrase(phrase string) string {
	word := fold(phrase).text
	x.phrases[word] = phrase
	return word
}

// lead makes some phrases, and their equivalents, lead to a document, which may be nil.
func (x *Index) lead(to *document, phrases []string, score int) {
	for _, phrase := range phrases {
		for _, word := range x.equivalents(x.addPhrase(phrase)) {
			if to != nil {
				to.keywords = append(to.keywords, keyword{word, score})
			}
		}
	}
}

func (x *Index) equivalents(word string) []string {
	if group, found := x.same[word]; found {
		return group
	}
	return []string{word}
}
