// Package starter makes new titles.
//
// Each template is a program of this module, which is built and tested with the
// rest. A title is a copy of one, with other import paths and another name.
package starter

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"golang.org/x/mod/modfile"

	"github.com/escapement/escapement/cmd/escapement/internal/filetree"
	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
)

//go:embed templates
var templates embed.FS

// Templates returns the names of the templates, the default first.
func Templates() []string { return []string{"topdown", "platformer", "adventure"} }

// Options describe a new title.
type Options struct {
	// Dir must be absent, or empty but for a .git.
	Dir string
	// Title and Module follow from Dir's name by default.
	Title, Module string
	// Template is one of [Templates].
	Template string
	// Framework is as for [snapshot.Take].
	Framework string
}

// New writes a title, or else nothing.
func New(ctx context.Context, o Options) error {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return err
	}
	names, err := nameTitle(ctx, filepath.Base(dir), o.Title, o.Module)
	if err != nil {
		return err
	}
	if err := checkEmpty(o.Dir); err != nil {
		return err
	}
	files, err := render(o.Template, names)
	if err != nil {
		return err
	}
	framework, err := snapshot.Take(ctx, o.Framework)
	if err != nil {
		return err
	}
	// Go refuses to build a module that the nearest go.work does not list. Adding titles to that file would fail at the second
	// one, since each has a different replace for the framework.
	if _, inWorkspace := snapshot.Above(dir, hasWorkFile); inWorkspace {
		files["go.work"] = []byte("// This keeps the title out of the workspace around it.\n\nuse .\n")
	}
	if err := framework.AddTo(files); err != nil {
		return err
	}
	return files.Create(dir)
}

func hasWorkFile(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.work"))
	return err == nil
}

func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	if _, absent := os.Lstat(dir); err != nil && absent == nil {
		return fmt.Errorf("%s already exists, and is not a folder that can be read", dir)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != ".git" }) {
		return fmt.Errorf("%s already exists, and is not empty: name a new folder", dir)
	}
	return nil
}

func render(name string, n names) (filetree.Tree, error) {
	files := filetree.Tree{"go.mod": []byte("module " + modfile.AutoQuote(n.module) + "\n")}
	root := "templates/" + name
	// Replace in one pass, so that a name which looks like another placeholder is left alone.
	rename := strings.NewReplacer(
		snapshot.Module+"/cmd/escapement/internal/starter/"+root, n.module,
		`"Untitled"`, strconv.Quote(n.title),
		strconv.Quote(name), strconv.Quote(n.Program),
	)
	err := fs.WalkDir(templates, root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := templates.ReadFile(file)
		if err == nil && path.Ext(file) == ".go" {
			data, err = format.Source([]byte(rename.Replace(string(data))))
		}
		files[strings.TrimPrefix(file, root+"/")] = data
		return err
	})
	if err != nil {
		return nil, err
	}

	common, err := template.ParseFS(templates, "templates/common/*")
	if err != nil {
		return nil, err
	}
	for from, to := range map[string]string{
		"Makefile.tmpl": "Makefile", "README.tmpl": "README.md", "smoke.tmpl": "smoke.script",
		"ci.tmpl": ".github/workflows/ci.yml", "gitignore.tmpl": ".gitignore", "gitattributes.tmpl": ".gitattributes",
	} {
		var text bytes.Buffer
		if err := common.ExecuteTemplate(&text, from, struct {
			names
			Template string
		}{n, name}); err != nil {
			return nil, err
		}
		files[to] = text.Bytes()
	}
	return files, nil
}
