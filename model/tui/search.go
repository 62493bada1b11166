package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/menus"
	"cachelab/views/parts"
)

// finder is the search. What it finds opens over it, so esc comes back to the results.
type finder struct {
	still
	app      *App
	query    *field
	results  []search.Result
	advice   lang.Text // for when there are none
	selected int
}

var searchInvitation = lang.Each(func(l lang.Lang) string {
	return l.T("Search the lessons, race levels, drills, design briefs, exercises, interview questions and terms, in English or Chinese. Try: ",
		"搜索课程、竞态关卡、故障演练、设计题、代码练习、面试题和术语，中英文都行。比如：") + search.Examples.In(l)
})

// Index is the search that the app has, with its own pages among the things to find.
func Index(ctx context.Context, course *chapters.Course) *search.Index {
	return New(ctx, course, nil, Options{Journal: study.NewJournal()}).index()
}

// lazyIndex takes what it needs of the app at once, since the rest is done off the UI loop.
func (a *App) lazyIndex() func() *search.Index {
	var pages []search.Entry
	for _, page := range a.pages() {
		pages = append(pages, search.Entry{ID: pageID(page), Title: page.Title, About: page.About})
	}
	return sync.OnceValue(func() *search.Index {
		index, _ := search.New(a.course, pages) // as with the library, what did load is of use
		return index
	})
}

// buildIndex runs in the background, and then answers whatever was typed meanwhile.
func (a *App) buildIndex() tea.Msg {
	a.index()
	return result(func() tea.Cmd {
		if f, searching := a.top().(*finder); searching && !a.isIndexed {
			f.look()
		}
		a.isIndexed = true
		return nil
	})
}

func (a *App) pages() []item {
	return slices.Concat(a.routeItems(), a.practiceItems(), a.referenceItems())
}

func pageID(page item) string { return strings.ReplaceAll(strings.ToLower(page.id), " ", "-") }

func (a *App) searchKey() action {
	return on(keySearch, "search", "搜索").does(func() { a.push(&finder{app: a, query: newField(""), advice: searchInvitation}) })
}

func (f *finder) typing() bool { return true }

func (f *finder) write(msg tea.KeyMsg) {
	before := f.query.text()
	f.query.press(msg)
	switch {
	case f.query.text() == before:
	case f.app.isIndexed:
		f.look()
	default:
		f.advice = lang.Text{EN: "Reading the course…", ZH: "正在读取课程…"}
	}
}

func (f *finder) look() {
	words := f.query.text()
	f.results, f.selected, f.advice = f.app.index().Find(words), 0, searchInvitation
	if len(f.results) == 0 && strings.TrimSpace(words) != "" {
		f.advice = f.app.index().Advice(words)
	}
}

// openFirst waits for the index, so that someone who types ahead of it loses nothing.
func (f *finder) openFirst() tea.Cmd {
	f.look()
	f.app.isIndexed = true
	if len(f.results) == 0 {
		return nil
	}
	return f.items()[0].open()
}

func (f *finder) items() (items []item) {
	for _, r := range f.results {
		found := f.app.found(r.Entry)
		found.Label = r.Kind.Name().In(f.app.Lang)
		items = append(items, found)
	}
	return items
}

func (f *finder) keys() keyMap {
	empty := func() { f.query, f.results, f.advice = newField(""), nil, searchInvitation }
	return append(listKeys(f.items(), &f.selected),
		on(keyEnter, "open", "打开").when(!f.app.isIndexed && f.query.text() != "").starts(f.openFirst),
		on(keyClear, "clear", "清空").when(f.query.text() != "").does(empty),
		backKey(f.app.pop),
	)
}

func (f *finder) view() parts.Screen {
	v := menus.Menu{Query: f.query.view(), Selected: f.selected, IfEmpty: f.advice, Warning: f.app.warning()}
	for _, item := range f.items() {
		v.Entries = append(v.Entries, item.Entry)
	}
	if n := len(f.results); n > 0 {
		v.Status = lang.Text{EN: fmt.Sprintf("%d found", n), ZH: fmt.Sprintf("找到 %d 项", n)}
	}
	return v
}

// found is a result as a row: how far the learner has got with it, and the way there.
func (a *App) found(e search.Entry) item {
	it, j := item{Entry: menus.Entry{Title: lang.Each(e.Heading), About: e.About}, id: e.ID}, a.Journal
	switch e.Kind {
	case search.Lesson:
		_, it.Started = j.Steps[e.ID]
		it.Done = j.Lessons[e.ID]
		it.open = func() tea.Cmd { return a.learnAt(e.ID, e.Step) }
		if e.Step > 0 { // its title is too long for that column, and its lesson's progress is not its own
			it.Entry = menus.Entry{About: e.Title, Detail: e.About}
		}
	case search.Level:
		_, it.Done = j.Levels[e.ID]
		it.open = opener(a, a.library().Level, e.ID, a.openLevel)
	case search.Drill:
		_, it.Done = j.Drills[e.ID]
		it.open = opener(a, a.library().Drill, e.ID, a.openDrill)
	case search.Brief:
		if brief, err := a.library().Brief(e.ID); err == nil {
			it.Entry = a.briefEntry(brief)
		}
		it.open = opener(a, a.library().Brief, e.ID, a.openRound)
	case search.Exercise:
		it.Done, it.Detail = j.Exercises[e.ID].Credited(), exerciseStanding(j.Exercises[e.ID])
		it.open = opener(a, a.library().Exercise, e.ID, a.openExercise)
	case search.Card:
		it.Title, it.About = lang.Text{}, e.Title // a question is too long for the column of titles
		_, it.Started = j.Cards[e.ID]
		it.Done = j.Cards[e.ID] >= study.PassMark
		it.open = opener(a, a.library().Card, e.ID, a.practiseCard)
	case search.Term:
		it.Detail = lang.Text{EN: e.Title.ZH, ZH: e.Title.EN}
		it.open = func() tea.Cmd {
			a.openMenu(glossaryTitle, a.termItems).show(e.ID)
			return nil
		}
	case search.Page:
		for _, page := range a.pages() {
			if pageID(page) == e.ID {
				it.open = page.open
			}
		}
	}
	return it
}

// opener finds something by its id when it is wanted, and opens it.
func opener[T any](a *App, find func(id string) (T, error), id string, open func(T) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		thing, err := find(id)
		if err != nil {
			return a.fail(err)
		}
		return open(thing)
	}
}
