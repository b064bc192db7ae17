//go:build !race

package layout

import (
	"bytes"
	"cmp"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Compiling the dependencies for another system takes minutes. Their declarations are enough to check our code.
func TestCodeTypeChecksForEverySystem(t *testing.T) {
	for system, arch := range map[string]string{"linux": "arm64", "darwin": "arm64", "windows": "amd64"} {
		t.Run(system, func(t *testing.T) {
			files, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
			for _, p := range packagesFor(t, system, arch) {
				if checked[p.ImportPath] != nil {
					continue
				}
				ours := strings.HasPrefix(p.ImportPath, module)
				config := types.Config{
					IgnoreFuncBodies: !ours,
					Sizes:            types.SizesFor("gc", arch),
					Importer:         importer(func(path string) *types.Package { return checked[cmp.Or(p.ImportMap[path], path)] }),
					Error:            func(err error) { t.Error(err) },
				}
				checked[p.ImportPath], _ = config.Check(p.ImportPath, files, p.parse(t, files), nil) // Error has reported
			}
			if checked[module+"cmd/saccaded"] == nil {
				t.Error("the daemon was not among the packages")
			}
		})
	}
}

type importer func(path string) *types.Package

func (find importer) Import(path string) (*types.Package, error) { return find(path), nil }

type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
}

// packagesFor lists the root module as `go install` sees it, each package after those that it imports.
func packagesFor(t *testing.T, system, arch string) (all []listed) {
	list := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap", "./...")
	list.Dir, list.Stderr = root, t.Output()
	list.Env = append(os.Environ(), "GOWORK=off", "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
		var p listed
		if err := packages.Decode(&p); err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	return all
}

func (p listed) parse(t *testing.T, files *token.FileSet) (parsed []*ast.File) {
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, file)
	}
	return parsed
}
