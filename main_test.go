package main

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// sources calls visit for each Go file, other than tests, under a folder.
func sources(t *testing.T, dir string, visit func(path string, file *ast.File)) {
	t.Helper()
	seen := 0
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if seen++; err == nil {
			visit(filepath.ToSlash(path), file)
		}
		return err
	})
	if err != nil || seen == 0 {
		t.Fatalf("read %d files in %s: %v", seen, dir, err)
	}
}

func inViews(names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, "cachelab/views/"+name)
	}
	return paths
}

func TestImportsRunOneWay(t *testing.T) {
	const charm = "github.com/charmbracelet/"
	pictures := inViews("scene", "instruments", "lanes", "code", "rigs")
	screens := inViews("lessons", "settings", "races", "live", "quizzes", "menus", "curves", "workshops", "rounds")
	for dir, banned := range map[string][]string{
		"sim":               {charm, "cachelab/chapters", "cachelab/views", "cachelab/model"},
		"sim/cache":         {"cachelab/"},
		"sim/evict":         {"cachelab/"},
		"chapters":          {charm, "cachelab/views", "cachelab/model"},
		"views":             {charm + "bubble", "cachelab/model", `cachelab/chapters"`},
		"views/canvas":      {"cachelab/views"},
		"views/parts":       slices.Concat(pictures, screens),
		"views/scene":       screens,
		"views/instruments": screens,
		"views/lanes":       screens,
		"views/code":        screens,
		"views/rigs":        screens,
	} {
		sources(t, dir, func(path string, file *ast.File) {
			for _, spec := range file.Imports {
				if dir == "sim/cache" && spec.Path.Value == `"cachelab/sim/evict"` {
					continue
				}
				if slices.ContainsFunc(banned, func(prefix string) bool { return strings.HasPrefix(spec.Path.Value, `"`+prefix) }) {
					t.Errorf("%s imports %s", path, spec.Path.Value)
				}
			}
		})
	}
}

func TestSimulatedCodeHasNoWallClockOrGlobalRandomness(t *testing.T) {
	wallClock := []string{"Now", "Since", "Until", "Sleep", "After", "AfterFunc", "Tick", "NewTimer", "NewTicker"}
	seeded := []string{"Rand", "Source", "New", "NewChaCha8"}
	for _, dir := range []string{"sim", "chapters", "views"} {
		sources(t, dir, func(path string, file *ast.File) {
			// These are the defaults that a simulation replaces, and code that is to be ordinary Go.
			if path == "sim/cache/runtime.go" || strings.HasPrefix(path, "chapters/workshop/") {
				return
			}
			for node := range ast.Preorder(file) {
				selector, ok := node.(*ast.SelectorExpr)
				if !ok {
					continue
				}
				pkg, _ := selector.X.(*ast.Ident)
				if name := selector.Sel.Name; pkg != nil &&
					(pkg.Name == "time" && slices.Contains(wallClock, name) || pkg.Name == "rand" && !slices.Contains(seeded, name)) {
					t.Errorf("%s uses %s.%s", path, pkg.Name, name)
				}
			}
		})
	}
}

// Templates call methods by name, so the linker would keep every exported method of every library.
func TestNothingImportsTemplates(t *testing.T) {
	sources(t, ".", func(path string, file *ast.File) {
		for _, spec := range file.Imports {
			if strings.HasSuffix(spec.Path.Value, `/template"`) {
				t.Errorf("%s imports %s", path, spec.Path.Value)
			}
		}
	})
}

// A package that can reach one of go-redis's client types compiles all of its methods again, which takes seconds.
func TestOnlyTwoPackagesCompileGoRedissClients(t *testing.T) {
	listed, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	var payers []string
	for line := range strings.Lines(string(listed)) {
		path, archive, _ := strings.Cut(strings.TrimSpace(line), "=")
		if !strings.HasPrefix(path, "cachelab") {
			continue
		}
		compiled, err := os.ReadFile(archive)
		if err != nil {
			t.Fatal(err)
		}
		if bytes.Contains(compiled, []byte("XAutoClaim")) { // a command that nothing here uses
			payers = append(payers, path)
		}
	}
	if want := []string{"cachelab/sim/cache", "cachelab/sim/backend"}; !slices.Equal(payers, want) {
		t.Errorf("%v do; see docs/architecture.md", payers)
	}
}
