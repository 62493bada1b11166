package workshop

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"testing"
)

// A learner's file that parses still does with its stand-ins, and its last declaration stays on its line.
func FuzzRewrite(f *testing.F) {
	f.Add("package p\n\nimport (\n\tclock \"time\"\n\t\"math/rand/v2\"\n\t\"context\"\n)\n\nfunc New() {\n\tclock.Sleep(rand.N(9))\n\tfor {}\n}\n\nvar _ = context.WithTimeout")
	f.Add("\uFEFFpackage p; import \"sync\"\r\nvar shared sync.Mutex\r\nfunc New() { shared.Lock() }\r\n")
	f.Add("package p\nfunc New( {")
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(root, "cache.go"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := readSource(root, ".")
		if err != nil {
			t.Fatal(err)
		}
		s.sharedVariable()
		before := s.files["cache.go"]
		if before == nil || len(before.Decls) == 0 {
			return
		}
		positions := token.NewFileSet()
		after, err := parser.ParseFile(positions, "cache.go", s.rewrite("cache.go"), parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		last := len(before.Decls) - 1
		const added = 1 // the import of the stand-ins
		if was, is := s.positions.Position(before.Decls[last].Pos()), positions.Position(after.Decls[last+added].Pos()); was.Line != is.Line {
			t.Errorf("line %d is now %d", was.Line, is.Line)
		}
	})
}
