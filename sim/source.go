package sim

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
	"sync"

	"cachelab/sim/trace"
)

//go:embed cache/*.go drive/*.go evict/*.go kv/*.go overload/*.go rig/*/*.go sale/*.go
var source embed.FS

// Function is a function that a lesson can show, as it was compiled into this program.
type Function struct {
	Name  string // Aside.Read, dbThenDelete
	File  string
	First int      // the line number of Body[0]
	Head  []string // its comment and signature
	Body  []string // between the braces; a one-line function is whole

	callee   callee
	calls    []call
	subjects map[int]int // for each line of instrumentation, the line that it reports, or 0
}

// Contains says whether a running line is in f.
func (f Function) Contains(line trace.Line) bool {
	return line.File == f.File && f.First <= line.Number && line.Number < f.First+len(f.Body)
}

// FunctionsBeside is the source of a function's package, by name. Names from
// sim/cache and sim/drive stand alone; others start with their package's.
func FunctionsBeside(name string) map[string]Function {
	pkg, _, _ := strings.Cut(name, ".")
	if functions, ok := packages[pkg]; ok {
		return functions()
	}
	return Functions()
}

// FunctionAt is the function that a running line is in.
func FunctionAt(line trace.Line) (Function, bool) {
	for _, f := range functionsBesideFile(line.File) {
		if f.Contains(line) {
			return f, true
		}
	}
	return Function{}, false
}

func functionsBesideFile(file string) map[string]Function {
	return FunctionsBeside(path.Base(path.Dir(file)))
}

// Functions is the source of sim/cache and sim/drive.
var Functions = parsed("", "cache", "drive")

var packages = func() map[string]func() map[string]Function {
	all := map[string]func() map[string]Function{}
	rigs, _ := fs.Glob(source, "rig/*")
	for _, dir := range append(rigs, "evict", "kv", "overload", "sale") {
		all[path.Base(dir)] = parsed(path.Base(dir)+".", dir)
	}
	return all
}()

func parsed(prefix string, dirs ...string) func() map[string]Function {
	return sync.OnceValue(func() map[string]Function {
		var names []string
		for _, dir := range dirs {
			more, _ := fs.Glob(source, dir+"/*.go")
			names = append(names, more...)
		}
		return parse(prefix, names)
	})
}

func parse(prefix string, names []string) map[string]Function {
	functions := map[string]Function{}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		// Neither can fail: the file is embedded, and it compiled.
		text, _ := source.ReadFile(name)
		positions := token.NewFileSet()
		file, _ := parser.ParseFile(positions, name, text, parser.ParseComments|parser.SkipObjectResolution)
		lines := strings.Split(string(text), "\n")
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok {
				functions[prefix+functionName(f)] = newFunction(f, positions.File(f.Pos()), lines)
			}
		}
	}
	return functions
}

func newFunction(f *ast.FuncDecl, file *token.File, lines []string) Function {
	first, last := file.Line(f.Body.Lbrace), file.Line(f.Body.Rbrace)
	top := file.Line(f.Pos()) - strings.Count(f.Doc.Text(), "\n")
	if first < last {
		first++
		last--
	}
	return Function{
		Name: functionName(f), File: file.Name(), First: first, Head: lines[top-1 : first-1], Body: lines[first-1 : last],
		callee: calleeOf(f), calls: callsIn(f, file), subjects: subjectsIn(f, file),
	}
}

func functionName(f *ast.FuncDecl) string {
	if f.Recv == nil {
		return f.Name.Name
	}
	var receiver string
	for node := range ast.Preorder(f.Recv.List[0].Type) { // past any * and before any type parameters
		if name, ok := node.(*ast.Ident); ok && receiver == "" {
			receiver = name.Name
		}
	}
	return receiver + "." + f.Name.Name
}
