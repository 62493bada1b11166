package tui

import (
	"errors"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
	"cachelab/views/settings"
)

// messageOf leaves out the file and line, which the learner is not looking at,
// and calls any of these settings by its label.
func messageOf(err error, rows ...scenario.Setting) lang.Text {
	mistake, ok := errors.AsType[*yamldoc.Error](err)
	if !ok {
		return lang.Explain(err)
	}
	for _, setting := range rows {
		if setting.Path == mistake.Path {
			return lang.Each(func(l lang.Lang) string { return setting.Label.In(l) + l.T(": ", "：") + mistake.Message.In(l) })
		}
	}
	return mistake.WithPath()
}

// cautionFor is the warning, if any, about the panel's selected setting. Only the learner's own changes get one.
func cautionFor(panel *settings.Panel, use scenario.Use) lang.Text {
	selected := panel.Rows[panel.Selected]
	if !slices.Contains(panel.Changed, selected.Path) {
		return lang.Text{}
	}
	for _, warning := range scenario.Warnings(use) {
		if warning.Path == selected.Path {
			return messageOf(warning, selected)
		}
	}
	return lang.Text{}
}
