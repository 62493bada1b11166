package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestEachKindOfResultOpensAndEscComesBack(t *testing.T) {
	for query, there := range map[string]string{
		"击穿": "Breakdown · Q9", "binlog": "par ", "大促": "The sale has just opened", "为什么快": "1:30", "watchdog term": "[Glossary]", "cheat sheet": "[Cheat sheet]",
	} {
		l := open(t, "").press("tab", "/"+query)
		results := l.app.View()
		l.press("enter").sees(there, "! found").press("esc").sees("/ "+query, " found")
		if query != "击穿" && l.app.View() != results { // the lesson is marked as begun
			t.Errorf("the results for %q have changed:\n%s", query, l.app.View())
		}
		if l.press("esc"); l.app.top() != l.app.home {
			t.Errorf("a second esc from %q is not home:\n%s", query, l.app.View())
		}
	}
}

func TestSearchSaysWhatToType(t *testing.T) {
	l := open(t, "").press("/").sees("Try: stampede").press("zebra").sees("Nothing matches “zebra”", "!enter open")
	l.press("ctrl+u").sees("Try: stampede", "!zebra").press("esc", "L", "/dogpile").sees("▸  课程", "Q9 缓存击穿")
}

func TestATermCanBeLookedUpInMidLesson(t *testing.T) {
	l := open(t, "delete-order").press("space")
	before := l.app.View()
	if l.press("/ttl term").sees("▸  term").press("esc").app.View() != before {
		t.Errorf("the lesson has moved:\n%s", l.app.View())
	}
}

func TestWhatIsTypedAheadOfTheIndexIsNotLost(t *testing.T) {
	early := func() *learner {
		l := &learner{T: t, app: newApp(t, "", false)}
		l.send(tea.WindowSizeMsg{Width: 80, Height: 24})
		return l.sees("Start here", "! min").press("/击穿").sees("Reading the course")
	}
	early().press("enter").sees("Breakdown · Q9")
	l := early()
	l.do(l.app.Init())
	l.sees("▸  lesson Q9 Breakdown")
}
