package lang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// englishOnly may use fmt.Errorf and errors.New: the code being taught, and errors that only code reads.
var englishOnly = []string{
	"sim/lang/", "sim/cache/", "sim/evict/", "sim/kv/", "sim/overload/", "sim/sale/", "sim/rig/storage/side.go",
	"sim/backend/faults.go", "sim/backend/db.go", "sim/backend/relay.go", "sim/explore/explore.go",
	"docs/examples/", "sim/lab/", "chapters/workshop/", "model/workshop/child/", "model/workshop/testdata/", "model/workshop/service.go",
}

// eachCall visits the calls in the module's source, tests and englishOnly apart.
func eachCall(t *testing.T, visit func(at token.Position, callee string, call *ast.CallExpr)) {
	const root = "../../"
	files := token.NewFileSet()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		name := strings.TrimPrefix(filepath.ToSlash(path), root)
		exempt := slices.ContainsFunc(englishOnly, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		if err != nil || exempt || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				visit(files.Position(call.Pos()), types.ExprString(call.Fun), call)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func literal(e ast.Expr) (text string, ok bool) {
	if lit, isLiteral := e.(*ast.BasicLit); isLiteral && lit.Kind == token.STRING {
		text, _ = strconv.Unquote(lit.Value)
		return text, true
	}
	return "", false
}

var (
	catalogued = regexp.MustCompile(`\.(Errorf|Textf|Fail)$`)
	verb       = regexp.MustCompile(`%([.\d]*)(?:\[(\d+)\])?([a-z%])`)
	words      = regexp.MustCompile(`[a-zA-Z]`)
	chinese    = regexp.MustCompile(`\p{Han}`)
)

func hasWords(format string) bool { return words.MatchString(verb.ReplaceAllString(format, "")) }

func TestTheCatalogueHasEveryErrorAndNoOther(t *testing.T) {
	used := map[string]bool{}
	eachCall(t, func(at token.Position, callee string, call *ast.CallExpr) {
		if callee == "fmt.Errorf" || callee == "errors.New" {
			t.Errorf("%s: %s is only in English; use lang.Errorf", at, callee)
			return
		}
		if !catalogued.MatchString(callee) || len(call.Args) == 0 || call.Ellipsis.IsValid() {
			return
		}
		format, ok := literal(call.Args[0])
		if !ok {
			t.Errorf("%s: the format must be one literal; pass a shared part as a lang.Textf", at)
		}
		if hasWords(format) && inChinese(format) == format && !used[format] {
			t.Errorf("%s: the catalogue lacks %s", at, types.ExprString(call.Args[0]))
		}
		used[format] = true
		for _, arg := range call.Args[1:] {
			if text, _ := literal(arg); hasWords(text) || strings.HasSuffix(types.ExprString(arg), ".EN") {
				t.Errorf("%s: the argument %s would stay in English; pass a lang.Text", at, types.ExprString(arg))
			}
		}
	})
	for _, entry := range catalogue {
		if !used[entry.EN] {
			t.Errorf("the catalogue has %q twice, or nothing uses it", entry.EN)
		}
		delete(used, entry.EN)
	}
}

// verbs is how a format prints each argument.
func verbs(format string) map[int]string {
	byArgument, next := map[int]string{}, 1
	for _, found := range verb.FindAllStringSubmatch(format, -1) {
		if found[3] == "%" {
			continue
		}
		if found[2] != "" {
			next, _ = strconv.Atoi(found[2])
		}
		byArgument[next] = found[1] + found[3]
		next++
	}
	return byArgument
}

func TestEachTranslationTakesTheSameArguments(t *testing.T) {
	for _, entry := range catalogue {
		same := maps.Equal(verbs(entry.EN), verbs(entry.ZH)) && !strings.Contains(verb.ReplaceAllString(entry.ZH, ""), "%")
		if !same || !chinese.MatchString(entry.ZH) {
			t.Errorf("%q is no translation of %q", entry.ZH, entry.EN)
		}
	}
}
