package tui

import (
	"cachelab/sim/lang"
	"cachelab/views/menus"
	"cachelab/views/parts"
)

// help lists the keys that work on the screen beneath it.
type help struct {
	still
	app   *App
	about screen
}

// marked is a screen whose picture has marks that it does not explain itself.
type marked interface{ marks() []menus.HelpRow }

func mark(glyph, en, zh string) menus.HelpRow {
	return menus.HelpRow{Key: glyph, Does: lang.Text{EN: en, ZH: zh}}
}

func (h help) keys() keyMap {
	return keyMap{on(either(keyBack, keyEnter, keyHelp), "back", "返回").does(h.app.pop)}
}

func (h help) view() parts.Screen {
	groups := []menus.HelpGroup{
		h.about.keys().working(false).help(lang.Text{EN: "Keys for this screen, as it stands", ZH: "当前画面可用的按键"}),
		h.app.keysEverywhere().help(lang.Text{EN: "Everywhere", ZH: "通用"}),
	}
	if picture, ok := h.about.(marked); ok && picture.marks() != nil {
		groups = append(groups, menus.HelpGroup{Title: lang.Text{EN: "In the picture", ZH: "图中的标记"}, Rows: picture.marks()})
	}
	return menus.Help{Groups: groups}
}
