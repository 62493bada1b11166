package setting

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// Options reads the keys of one mapping. Any key that is not declared is a
// mistake, so declare them all, whatever the values of the others.
type Options struct {
	written  yamldoc.Value
	preset   yamldoc.Value // stands in for the keys that are left out
	keys     []string
	unsets   []string    // keys that may be written as Default
	settings *[]*Setting // of the whole document
	hidden   bool
	needs    []string
	heading  lang.Text
}

// Read reads a document whose keys are one that the caller reads itself, and those
// that declare declares. It lists the settings in that order, and leaves mistakes in root.
func Read[T any](root yamldoc.Value, ownKey string, declare func(*Options) T) (T, []*Setting) {
	o := &Options{written: root.Apart(), keys: []string{ownKey}, settings: new([]*Setting)}
	value := declare(o)
	o.report(root)
	return value, *o.settings
}

// Section reads a mapping of further settings.
func Section[T any](o *Options, key string, declare func(*Options) T) T {
	o.keys = append(o.keys, key)
	inner := o.inside(key)
	value := declare(inner)
	inner.report(o.Written(key))
	return value
}

// Group is a Section that may also be just on, or off. It is nil if it is off or left out.
func Group[T any](o *Options, key string, declare func(*Options) T) Declaration[*T] {
	group := Custom(o, key, func(v yamldoc.Value) (*T, string) {
		if !v.Present() || v.IsOff() {
			return nil, Off
		}
		return new(T), On
	}, Off, On)
	inner := o.inside(key)
	inner.ShowRestIf(group.value != nil)
	value := declare(inner)
	if group.value == nil {
		return group
	}
	*group.value = value
	switch v := o.Written(key); {
	case v.IsMap():
		inner.report(v)
	case v.Present() && !v.IsOn():
		v.Fail("needs on, off, or keys such as {%s: ...}", inner.keys[0])
	}
	return group
}

// Custom declares a setting of any type. read returns its value, and how that is written.
func Custom[T any](o *Options, key string, read func(yamldoc.Value) (T, string), choices ...string) Declaration[T] {
	v := o.Written(key)
	setting := &Setting{Path: v.Path(), Choices: choices, Hidden: o.hidden, Needs: o.needs, Group: o.heading}
	o.keys = append(o.keys, key)
	*o.settings = append(*o.settings, setting)
	if preset := o.preset.Get(key); !v.Present() && preset.Present() {
		v = preset
	}
	d := Declaration[T]{setting: setting}
	d.value, setting.Value = read(v)
	return d
}

// Written is a key's value as the document has it, for refusing one that is wrong only beside another.
func (o *Options) Written(key string) yamldoc.Value {
	v := o.written.Get(key)
	if slices.Contains(o.unsets, key) && IsDefault(v) {
		return v.As(nil)
	}
	return v
}

// Default is the same as leaving a key out, which an override has no other way to do.
const Default = "default"

func IsDefault(v yamldoc.Value) bool { return v.Present() && v.Node().String() == Default }

// AllowDefault is for a key that it can be a mistake to write at all. It comes before the key's declaration.
func (o *Options) AllowDefault(key string) { o.unsets = append(o.unsets, key) }

// Preset takes the place of the defaults, for the settings that are declared after it.
func (o *Options) Preset(preset *yamldoc.Node) { o.preset = yamldoc.Root(preset) }

// Heading is what the panel lists the settings under that are declared after it.
func (o *Options) Heading(en, zh string) { o.heading = lang.Text{EN: en, ZH: zh} }

// ShowRestIf is ShownIf for all the settings that are declared after it.
func (o *Options) ShowRestIf(matters bool, partners ...string) {
	if !matters && !o.hidden {
		o.hidden, o.needs = true, partners
	}
}

func (o *Options) inside(key string) *Options {
	return &Options{written: o.Written(key).Apart(), preset: o.preset.Get(key), settings: o.settings, hidden: o.hidden, needs: o.needs, heading: o.heading}
}

// report names an unknown key before any wrong value, of which it is often the cause: 0,01 is 0 and a key.
func (o *Options) report(to yamldoc.Value) {
	to.Only(o.keys...)
	to.Report(o.written.Err())
}
