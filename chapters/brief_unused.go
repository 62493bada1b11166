package chapters

import (
	"regexp"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// unusedFigures is those that no sum names. One in the twist is most often a misspelling of the one that it was to change.
func (b *Brief) unusedFigures() (warnings []*yamldoc.Error) {
	root := yamldoc.Root(b.source)
	common, _ := commonToBriefs() // it has loaded, or b would not have
	named := slices.Concat(namesInSums(root, false), namesInSums(common, false))
	for _, figures := range []yamldoc.Value{root.Get("figures"), root.Get("twist").Get("figures")} {
		for name, v := range figures.Entries() {
			if !slices.Contains(named, name) {
				warnings = append(warnings, &yamldoc.Error{Pos: v.Pos(), Path: v.Path(), Message: lang.Textf("has no effect, since no sum names it")})
			}
		}
	}
	return warnings
}

var (
	keysOfSums = []string{"figures", "budget", "is", "costs", "refuse"} // elsewhere, a sum is in {{ }}
	nameInSum  = regexp.MustCompile(`[a-z][a-z0-9_]*`)
)

func namesInSums(v yamldoc.Value, isSum bool) (names []string) {
	switch {
	case v.IsMap():
		for key, child := range v.Entries() {
			names = append(names, namesInSums(child, isSum || slices.Contains(keysOfSums, key))...)
		}
	case v.IsList():
		for _, item := range v.Items() {
			names = append(names, namesInSums(item, isSum)...)
		}
	case isSum:
		names = nameInSum.FindAllString(v.Text(""), -1)
	default:
		for _, sum := range placeholder.FindAllString(v.Text(""), -1) {
			names = append(names, nameInSum.FindAllString(sum, -1)...)
		}
	}
	return names
}
