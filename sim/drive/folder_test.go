package drive

import (
	"slices"
	"testing"

	"cachelab/sim/sched"
)

func TestIndexesAgreeWithAStableSortAfterAnyWrites(t *testing.T) {
	s, random := NewStore(Config{Users: 1, Folders: 2, Files: 30}), sched.Stream(1, sched.Arrivals, 0)
	for range 400 {
		file, folder := 1+random.Int64N(s.lastFile), 1+random.Int64N(2)
		edits := []func(){
			func() { s.insert(s.newFile(), folder) },
			func() { s.copy(file, s.newFile(), folder) },
			func() { s.rename(file) },
			func() { s.move(file, folder) },
			func() { s.delete(file) },
			func() { s.mkdir(folder) },
		}
		edits[random.IntN(len(edits))]()
		order := Orders[random.IntN(len(Orders))]
		want := slices.Clone(s.folders[folder].entries)
		slices.SortStableFunc(want, order.compareField)
		var got []*Entry
		for page := 1; len(s.page(folder, order, page)) > 0; page++ {
			got = append(got, s.page(folder, order, page)...)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("folder %d by %v has %d entries, and should have %d in another order", folder, order, len(got), len(want))
		}
	}
}

func TestAChainOfCopiesKeepsShortNames(t *testing.T) {
	s := NewStore(Config{Users: 1, Folders: 1, Files: 1})
	for id := range int64(100) {
		if _, err := s.copy(id+1, s.newFile(), 1); err != nil {
			t.Fatal(err)
		}
	}
	if second, last := s.files[2].Name, s.files[101].Name; second != "file-037 (copy)" || len(last) > 80 {
		t.Errorf("got %q and %q", second, last)
	}
}
