package drive

import (
	"cmp"
	"slices"
)

// folder keeps its entries in each order that it has been listed in, as a table's indexes do.
type folder struct {
	entries []*Entry // as they came
	indexes map[Order][]*Entry
}

func byArrival(a, b *Entry) int { return cmp.Compare(a.arrived, b.arrived) }

func (f *folder) add(e *Entry) {
	f.entries = inserted(f.entries, e, byArrival)
	for order, index := range f.indexes {
		f.indexes[order] = inserted(index, e, order.compare)
	}
}

func (f *folder) remove(e *Entry) {
	f.entries = without(f.entries, e, byArrival)
	for order, index := range f.indexes {
		f.indexes[order] = without(index, e, order.compare)
	}
}

func inserted(sorted []*Entry, e *Entry, compare func(a, b *Entry) int) []*Entry {
	i, _ := slices.BinarySearchFunc(sorted, e, compare)
	return slices.Insert(sorted, i, e)
}

func without(sorted []*Entry, e *Entry, compare func(a, b *Entry) int) []*Entry {
	i, _ := slices.BinarySearchFunc(sorted, e, compare)
	return slices.Delete(sorted, i, i+1)
}

// PageSize is the entries in one page of a listing.
const PageSize = 20

func (f *folder) page(order Order, page int) []*Entry {
	if f.indexes == nil {
		f.indexes = map[Order][]*Entry{}
	}
	index, built := f.indexes[order]
	if !built {
		index = slices.Clone(f.entries)
		slices.SortFunc(index, order.compare)
		f.indexes[order] = index
	}
	first := min((page-1)*PageSize, len(index))
	return index[first:min(first+PageSize, len(index))]
}

// Order is how a listing is sorted.
type Order struct {
	By         string // name, size or time
	Descending bool
}

// Orders is every Order. The first is the default.
var Orders = []Order{{"name", false}, {"name", true}, {"size", false}, {"size", true}, {"time", false}, {"time", true}}

// compare leaves equals as they came, whichever way the order runs.
func (o Order) compare(a, b *Entry) int { return cmp.Or(o.compareField(a, b), byArrival(a, b)) }

func (o Order) compareField(a, b *Entry) int {
	if o.Descending {
		a, b = b, a
	}
	switch o.By {
	case "size":
		return cmp.Compare(a.Size, b.Size)
	case "time":
		return cmp.Compare(a.Modified, b.Modified)
	}
	return cmp.Compare(a.Name, b.Name)
}
