package tui

import (
	"math"

	"cachelab/views/parts"
	"cachelab/views/workshops"
)

// reading is a file to scroll through.
type reading struct {
	still
	app  *App
	of   *bench // whose verdict it shows, or nil
	page workshops.Page
}

func (r *reading) shows(b *bench) bool { return r.of == b }

func (r *reading) keys() keyMap { return append(r.app.pageKeys(&r.page), backKey(r.app.pop)) }

func (r *reading) view() parts.Screen { return r.page }

func (a *App) pageKeys(page *workshops.Page) keyMap {
	return a.scrollKeys(&page.Listing.Scroll, func(rows int) int { return page.Scrolled(rows, a.width, a.height, a.Lang) })
}

// scrollKeys change a position. after is what it would be after a move of some rows.
func (a *App) scrollKeys(position *int, after func(rows int) int) keyMap {
	const whole, margin = math.MaxInt32 / 2, 8
	scroll := func(rows int) func(int) {
		return func(by int) { *position = after(by * rows) }
	}
	if after(-whole) == after(whole) {
		return nil
	}
	return keyMap{
		on(keyUpDown, "scroll", "滚动").moves(scroll(1)),
		on(keyPages, "page", "翻页").explained("a page up, down", "翻页").moves(scroll(a.height - margin)),
		on(keyEnds, "top, bottom", "开头、结尾").onlyInHelp().moves(scroll(whole)),
	}
}
