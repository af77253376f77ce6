package pack

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/escapement/escapement/cmd/escapement/internal/command"
)

// A title is a main package and all that is linked into it.
type title struct {
	name     string // of the program, as go build would choose it
	dir      string
	root     string // of its module
	goroot   string // of the Go that builds it
	assets   string // the folder, or "" if it has none
	packages []goPackage
}

// A goPackage is a record of go list.
type goPackage struct {
	Name, ImportPath, Dir string
	GoFiles, EmbedFiles   []string
	Module                *struct { // nil in the standard library
		Path, Version, Dir string
		Main               bool
	}
}

func checkHasSources(dir string) error {
	if !hasSources(dir) {
		shown, _ := filepath.Abs(dir)
		return fmt.Errorf("%s is not a title: run this in the folder of its main.go, or name that folder", shown)
	}
	return nil
}

func findTitle(ctx context.Context, dir string, t target) (title, error) {
	list, err := command.Output(ctx, dir, t.env(), "go", "list", "-deps", "-json=Name,ImportPath,Dir,GoFiles,EmbedFiles,Module", ".")
	if err != nil {
		return title{}, err
	}
	var packages []goPackage
	for records := json.NewDecoder(strings.NewReader(list)); records.More(); {
		var p goPackage
		if err := records.Decode(&p); err != nil {
			return title{}, fmt.Errorf("go list: %w", err)
		}
		packages = append(packages, p)
	}
	main := packages[len(packages)-1] // each comes after what it imports
	if main.Name != "main" || main.Module == nil {
		return title{}, fmt.Errorf("%s is not a title: it is not the main package of a module", main.Dir)
	}
	unversioned, _, _ := module.SplitPathVersion(main.ImportPath)
	found := title{name: path.Base(unversioned), dir: main.Dir, root: main.Module.Dir, packages: packages}
	found.assets = found.findAssets()
	found.goroot, err = command.Output(ctx, found.dir, nil, "go", "env", "GOROOT")
	return found, err
}

// findAssets looks beside main.go, and then beside go.mod. A package there that the title does not link is another program's.
func (t title) findAssets() string {
	own, shared := filepath.Join(t.dir, "assets"), filepath.Join(t.root, "assets")
	linked := slices.ContainsFunc(t.packages, func(p goPackage) bool { return p.Dir == shared })
	switch {
	case isFolder(own):
		return own
	case isFolder(shared) && (linked || !hasSources(shared)):
		return shared
	}
	return ""
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func hasSources(dir string) bool {
	sources, _ := fs.Glob(os.DirFS(dir), "*.go")
	return len(sources) > 0
}

// embedded returns the set of files that are compiled into the program.
func (t title) embedded() map[string]bool {
	files := map[string]bool{}
	for _, p := range t.packages {
		for _, file := range p.EmbedFiles {
			files[filepath.Join(p.Dir, file)] = true
		}
	}
	return files
}
