// Package lessons draws a lesson's steps.
package lessons

import (
	"fmt"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
	"cachelab/views/scene"
	"cachelab/views/settings"
)

// Player is one step of a lesson.
type Player struct {
	Heading    parts.Heading
	Reading    parts.Reading
	Layout     Layout
	Scene      scene.Scene
	Timeline   scene.Timeline
	Instrument parts.Instrument // nil if the scene has all the room
	Code       []string         // names of functions
	AboutCode  bool
	Panel      Panel
	Playing    bool
	Speed      float64
	Voice      Voice
	Guesses    []bool          // whether each of the learner's guesses in this run was right
	Settings   *settings.Panel // if open, in place of the instrument
}

const (
	VoiceHeight = 6  // rows
	roomyHeight = 30 // from here on the timeline names its moments
)

func (p Player) Draw(c canvas.Canvas, l lang.Lang) {
	p.Heading.Draw(c, l, p.Status(l))
	timelineRows := 1
	if c.H >= roomyHeight {
		timelineRows = 2
	}
	p.Layout.draw(c.Rows(1, c.H-2), p, timelineRows, l)
}

// drawVoice puts the timeline and the voice at the foot of c, and returns the room that is left.
func (p Player) drawVoice(c canvas.Canvas, timelineRows int, l lang.Lang) canvas.Canvas {
	voiceTop := c.H - VoiceHeight
	p.Voice.Draw(c.Sub(1, voiceTop, min(c.W-2, parts.ProseWidth), VoiceHeight), p.Reading, l)
	timelineTop := voiceTop - timelineRows
	p.Timeline.Draw(c.Sub(1, timelineTop, c.W-2, timelineRows), l)
	return c.Rows(0, timelineTop)
}

// Status is the clock and the speed.
func (p Player) Status(l lang.Lang) string {
	state := "■"
	if p.Playing {
		state = "▶"
	}
	if p.Playing && p.Reading.Skipping {
		state = "▶▶"
	}
	if !p.Reading.Clocked() {
		return fmt.Sprintf("%s %s×", state, lang.Number(p.Speed))
	}
	return fmt.Sprintf("%s %8s  %2s %s×", l.T("sim time", "模拟时间"), parts.Clock(p.Reading.Clock), state, lang.Number(p.Speed))
}
