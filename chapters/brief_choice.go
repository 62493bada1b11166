package chapters

import (
	"maps"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// Decision is one thing that a designer chooses.
type Decision struct {
	Item
	Label, Help lang.Text
	Group       lang.Text // the heading that it stands under
	Lesson      string    // that teaches it, or ""
	Options     []*Alternative
	Needs       *Decision // if set, it applies only while that one is not at its first option
	Protection  bool      // its first option is to do without
}

// Alternative is one way to settle a Decision.
type Alternative struct {
	Item
	Label lang.Text

	overrides []scenario.Override // in real figures
}

// Design is the id of the alternative that is chosen, by the id of each decision. It is never
// changed in place. A decision that it lacks, or an id that is unknown, stands for the start's.
type Design map[string]string

// With is d with one decision settled otherwise.
func (d Design) With(decision *Decision, option *Alternative) Design {
	changed := Design{}
	maps.Copy(changed, d)
	changed[decision.ID] = option.ID
	return changed
}

// Chosen is what a design has for a decision.
func (b *Brief) Chosen(d Design, decision *Decision) *Alternative {
	for _, id := range []string{d[decision.ID], b.Start[decision.ID]} {
		if option := withID(decision.Options, id); option != nil {
			return option
		}
	}
	return decision.Options[0]
}

// Applies is false for a decision about something that the design does not have, such as L1's TTL with no L1.
func (b *Brief) Applies(d Design, decision *Decision) bool {
	return decision.Needs == nil || b.Applies(d, decision.Needs) && b.Chosen(d, decision.Needs) != decision.Needs.Options[0]
}

// Said is the label of what a design has for a decision, or a dash if that does not apply.
func (b *Brief) Said(d Design, decision *Decision) lang.Text {
	if !b.Applies(d, decision) {
		return lang.Same("-")
	}
	return b.Chosen(d, decision).Label
}

// decodeDesign reads the choices in which a design differs from another.
func (b *Brief) decodeDesign(v yamldoc.Value, from Design) Design {
	d := Design{}
	for _, decision := range b.Decisions {
		d[decision.ID] = v.Get(decision.ID).OneOf(b.Chosen(from, decision).ID, idsOf(decision.Options)...)
	}
	v.Only(idsOf(b.Decisions)...)
	for _, decision := range b.Decisions {
		// What start sets is there for the learner who turns the rest on.
		if chosen := v.Get(decision.ID); from != nil && chosen.Present() && !b.Applies(d, decision) {
			chosen.Fail("has no effect without %s", decision.Needs.ID)
		}
	}
	return d
}

// decodeDecision takes the id of a common choice, or a mapping. With a common id, its keys replace that choice's.
func (b *Brief) decodeDecision(item, common yamldoc.Value) *Decision {
	var ids []string
	for id := range common.Entries() {
		ids = append(ids, id)
	}
	d := &Decision{Item: Item{Pos: item.Pos()}}
	if item.IsMap() {
		d.ID = decodeID(item.Only("id", "group", "help", "lesson", "protection", "needs", "with", "options", "only", "en", "zh"))
	} else {
		d.ID = item.OneOf("", ids...)
	}
	v := item.As(overlaid(common.Get(d.ID).Node(), item))
	if v.Err() != nil {
		return d
	}
	d.Label, d.Help, d.Group = bothLanguages(v), b.figures.text(v.Need("help")), decodeText(v.Need("group"), "")
	d.Lesson = v.Get("lesson").Text("")
	d.Protection = v.Get("protection").Bool(v.Get("with").Present())
	if needs := v.Get("needs").Text(""); needs != "" {
		if d.Needs = b.Decision(needs); d.Needs == nil {
			item.Fail("needs the choice %q before it", needs)
		}
	}
	b.decodeAlternatives(d, v)
	return d
}

func overlaid(base *yamldoc.Node, over yamldoc.Value) *yamldoc.Node {
	if base == nil {
		return over.Node()
	} else if !over.IsMap() {
		return base
	}
	for key, value := range over.Entries() {
		changed, err := base.Without(key).With(key, value.Node())
		if over.Report(err); err == nil {
			base = changed
		}
	}
	return base
}

func (b *Brief) decodeAlternatives(d *Decision, v yamldoc.Value) {
	if with := v.Get("with"); with.Present() == v.Get("options").Present() {
		v.Fail("needs either options, or with for a switch")
	} else if with.Present() {
		d.Options = []*Alternative{
			{Item: Item{setting.Off, v.Pos()}, Label: setting.Setting{Value: setting.Off}.Said()},
			{Item: Item{setting.On, v.Pos()}, Label: setting.Setting{Value: setting.On}.Said(), overrides: b.decodeWith(with)},
		}
	}
	for id, written := range v.Get("options").Entries() {
		option := &Alternative{Item: Item{decodeName(written, id), written.Pos()}, Label: lang.Same(id)}
		if written.Only("with", "en", "zh"); written.Get("en").Present() || written.Get("zh").Present() {
			option.Label, _ = b.figures.say(written)
		}
		option.overrides = b.decodeWith(written.Get("with"))
		d.Options = append(d.Options, option)
	}
	if only := v.Get("only"); only.Present() {
		var kept []string
		for _, id := range only.Items() {
			kept = append(kept, id.OneOf("", idsOf(d.Options)...))
		}
		d.Options = slices.DeleteFunc(d.Options, func(option *Alternative) bool { return !slices.Contains(kept, option.ID) })
	}
	if len(d.Options) < 2 || len(d.Options) > mostInBrief {
		v.Fail("needs 2 to %d options", mostInBrief)
	}
}

func (b *Brief) decodeWith(v yamldoc.Value) []scenario.Override {
	if !v.Present() {
		return nil
	}
	worked, err := workOut(v.Node(), b.figures.names, b.figures.lookUp)
	v.Report(err)
	return decodeOverrides(v.As(worked))
}

// overridesOf is all that a design sets.
func (b *Brief) overridesOf(d Design) (all []scenario.Override) {
	for _, decision := range b.Decisions {
		if b.Applies(d, decision) {
			all = append(all, b.Chosen(d, decision).overrides...)
		}
	}
	return all
}

// differences is the decisions that two designs settle differently.
func (b *Brief) differences(one, other Design) []*Decision {
	return slices.DeleteFunc(slices.Clone(b.Decisions), func(d *Decision) bool { return b.Said(one, d) == b.Said(other, d) })
}
