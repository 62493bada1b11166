package search

import (
	"strings"
	"testing"
)

func FuzzAliases(f *testing.F) {
	f.Add([]byte("same: [[ttl, expiry]]\nleads: [{words: 雪崩, to: [lesson/avalanche]}]\nfiller: [the]\n"))
	usual := aliasFile
	defer func() { aliasFile = usual }()
	f.Fuzz(func(t *testing.T, text []byte) {
		aliasFile = text
		if _, err := readAliases(); err != nil && !strings.HasPrefix(err.Error(), "model/search/aliases.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
