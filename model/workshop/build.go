package workshop

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"cachelab/model/workshop/wire"
	"cachelab/sim/lab"
	"cachelab/sim/lang"
)

//go:embed child/*.go standin/*.go wire/*.go
var harness embed.FS

// ErrNoGo is from Build, on a machine that has no Go toolchain.
var ErrNoGo = lang.Errorf("the workshop builds your code with Go, and there is no go command on the PATH; install it from https://go.dev/dl")

// intoModule turns this module's import paths into those of a learner's.
var intoModule = strings.NewReplacer(`"cachelab/model/workshop/`, `"`+wire.Inside, `"cachelab/sim/lab"`, `"workshop/lab"`)

const mainName = "cachelab/main/main.go"

const mainFormat = `//line ` + mainName + `:1
package main

import (
	"os"

	"` + wire.Inside + `child"
%s)

func main() {
	switch os.Args[1] {
%s	}
}
`

// mainFile uses no text/template, which makes the linker keep every exported method and so swells the program.
func mainFile(folders []string) []byte {
	var imports, cases strings.Builder
	for i, folder := range folders {
		fmt.Fprintf(&imports, "\texercise%d \"workshop/cachelab-exercise%[1]d\"\n", i)
		fmt.Fprintf(&cases, "\tcase %q:\n\t\tchild.Main(exercise%d.New)\n", folder, i)
	}
	return fmt.Appendf(nil, mainFormat, &imports, &cases)
}

// Build compiles a folder of a workshop with the learner's own toolchain. It writes nothing
// there: the harness, and the copies of their files that name the stand-ins, are an overlay.
func Build(ctx context.Context, dir string) (*Program, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, ErrNoGo
	}
	root, folder, err := locate(dir)
	if err != nil {
		return nil, err
	}
	return buildTogether(ctx, root, folder)
}

// buildTogether links folders into one program, which runs the first unless it is told otherwise.
func buildTogether(ctx context.Context, root string, folders ...string) (*Program, error) {
	scratch, err := os.MkdirTemp("", "cachelab-workshop-")
	if err != nil {
		return nil, err
	}
	p := &Program{scratch: scratch, binary: filepath.Join(scratch, "exercise.exe"), folder: folders[0]}
	if err := p.build(ctx, root, folders); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Program) build(ctx context.Context, root string, folders []string) error {
	files := map[string][]byte{}
	var shared *Problem
	var entry wire.Place
	for i, folder := range folders {
		copies, err := withStandIns(root, folder)
		if err != nil {
			return err
		}
		shared, entry = cmp.Or(shared, copies.shared), copies.entry
		for name, text := range copies.files {
			if path.Dir(name) == folder { // its name need not be fit for an import path, so it is built under another
				name = path.Join("cachelab-exercise"+strconv.Itoa(i), path.Base(name))
			}
			files[name] = text
		}
	}
	files["lab/lab.go"] = lab.Source
	files[mainName] = mainFile(folders)
	names, _ := fs.Glob(harness, "*/*.go")
	for _, name := range names {
		text, _ := harness.ReadFile(name)
		files["cachelab/"+name] = []byte(intoModule.Replace(string(text)))
	}
	overlay, err := p.writeOverlay(root, files)
	if err != nil {
		return err
	}
	build := tiedCommand(ctx, "go", "build", "-overlay", overlay, "-mod=readonly", "-buildvcs=false", "-trimpath=false", "-ldflags=-s -w",
		"-gcflags="+wire.Inside+"child=-l -dwarf=false", // each new workshop compiles it, and inlining go-redis's methods would be most of that
		"-o", p.binary, "./cachelab/main")
	build.Dir = root
	build.Env = append(build.Environ(), "GOWORK=off", "GOTMPDIR="+p.scratch) // a build that is stopped cannot tidy up
	if output, err := build.CombinedOutput(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return compileProblem(root, folders[0], entry, string(output))
	}
	if shared != nil {
		return shared
	}
	return nil
}

func (p *Program) writeOverlay(root string, files map[string][]byte) (string, error) {
	replace := map[string]string{}
	for name, text := range files {
		copied := filepath.Join(p.scratch, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(copied, text, 0o600); err != nil {
			return "", err
		}
		replace[filepath.Join(root, filepath.FromSlash(name))] = copied
	}
	overlay := filepath.Join(p.scratch, "overlay.json")
	text, _ := json.Marshal(map[string]map[string]string{"Replace": replace})
	return overlay, os.WriteFile(overlay, text, 0o600)
}

// locate finds the module that a folder is in, and the folder's path within it.
func locate(dir string) (root, folder string, err error) {
	full, err := filepath.Abs(dir)
	if err != nil {
		return "", "", err
	}
	for root = full; !isWorkshop(root); root = filepath.Dir(root) {
		if root == filepath.Dir(root) {
			return "", "", lang.Errorf("%s is not in a workshop; make one with cachelab workshop init DIR, and put the folder there", dir)
		}
	}
	if _, err := os.ReadDir(dir); errors.Is(err, fs.ErrNotExist) {
		return "", "", problem(Missing, wire.Place{}, "there is no folder %s; cachelab workshop init adds the exercises that are missing",
			"没有 %s 这个目录；cachelab workshop init 会补上缺少的练习", dir)
	} else if err != nil {
		return "", "", err
	}
	folder, err = filepath.Rel(root, full)
	return root, filepath.ToSlash(folder), err
}

var moduleLine = regexp.MustCompile(`(?m)^module\s+"?workshop"?\s*(//.*)?$`)

func isWorkshop(dir string) bool {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return !errors.Is(err, fs.ErrNotExist) && moduleLine.Match(text)
}

var compileError = regexp.MustCompile(`(?m)^(.+\.go):(\d+)(?::\d+)?: (.*(?:\n\t.*)*)`)

// builtAs is the name under which a folder is built.
var builtAs = regexp.MustCompile(`cachelab-exercise\d+`)

func compileProblem(root, folder string, entry wire.Place, output string) *Problem {
	p := problem(DoesNotCompile, wire.Place{}, "it does not compile", "编译不通过")
	var details []string
	output = builtAs.ReplaceAllLiteralString(output, folder)
	for _, match := range compileError.FindAllStringSubmatch(output, -1) {
		at, said := wire.Place{File: match[1]}, withoutStandIns.Replace(match[3])
		at.Line, _ = strconv.Atoi(match[2])
		if !filepath.IsAbs(at.File) {
			at.File = filepath.Join(root, at.File)
		}
		if strings.HasSuffix(filepath.ToSlash(at.File), mainName) {
			if at = entry; strings.Contains(said, ".New") {
				return problem(DoesNotCompile, at, "the package needs func New(env lab.Env) lab.Cache", "这个包里要有 func New(env lab.Env) lab.Cache")
			}
		}
		if len(details) == 0 {
			p.At = at
		}
		details = append(details, where(at)+said)
	}
	if details == nil { // such as a module that could not be downloaded
		details = []string{strings.TrimSpace(output)}
	}
	p.Detail = strings.Join(details, "\n")
	return p
}
