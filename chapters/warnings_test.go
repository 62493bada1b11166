package chapters

import (
	"path"
	"slices"
	"testing"
)

func everything(...string) bool { return true }

func TestTheCourseHasNoWarningButThoseThatItTeaches(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the whole course")
	}
	course, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range []string{"course", "practice"} {
		folder, err := course.AddFolder("../docs/examples/" + example)
		if err != nil || folder.Unread() != nil {
			t.Fatal(err, folder.Unread())
		}
	}
	lessons, _ := course.Lessons()
	library, _ := course.Library()
	var got []string
	for _, warning := range (&Folder{Lessons: lessons, Library: *library}).Warnings(everything) {
		got = append(got, path.Base(path.Dir(warning.File))+"/"+path.Base(warning.File)+" "+warning.Path)
	}
	onPurpose := []string{
		"course/bloom-filter.yaml cache.bloom.expected", "course/flash-sale.yaml redis.aof",
		"races/no-token.yaml cache.lock.ttl", "races/change-log.yaml db.log_lag", "races/lost-lock.yaml cache.lock.renew",
		"quiz/bloom-filter.yaml cache.bloom.expected", "quiz/flash-sale.yaml redis.aof",
	}
	if !slices.Equal(got, onPurpose) {
		t.Errorf("warnings: %q", got)
	}
}
