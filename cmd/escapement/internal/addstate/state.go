package addstate

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/module"

	"github.com/escapement/escapement/cmd/escapement/internal/filetree"
	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// A state describes the state to generate. The templates read its exported fields and methods.
type state struct {
	Name, From    string
	Package, Type string
	Overlay       bool
	// Config names the function that returns the title's app.Config, and Route lists the signals that lead from its menu to
	// From. If Config is empty, the generated test builds a small graph of its own.
	Config string
	Route  []string
	// World is the type that a phase shows, and WorldImport the line that imports it, if it is of another package.
	World, WorldImport string

	phase      bool
	hasMenuRow bool   // From gets a row
	file       string // without .go
	declared   map[string]string
}

// planState checks that a state can be added, and works out its names.
func (t title) planState(o Options) (state, error) {
	name, from := o.Name, cmp.Or(o.From, t.firstScreen())
	initial, size := utf8.DecodeRuneInString(name)
	switch {
	case token.IsKeyword(name):
		return state{}, fmt.Errorf("%q is not a Go name: it is a keyword", name)
	case !token.IsIdentifier(name) || !unicode.IsLetter(initial):
		return state{}, fmt.Errorf("%q is not a Go name for a state: start with a letter, and go on with letters or digits, as in HighScores", name)
	}
	s := state{
		Name: name, From: from, Overlay: o.Overlay,
		Package: t.graph.syntax.Name.Name, Type: string(unicode.ToUpper(initial)) + name[size:],
		hasMenuRow: t.graph.standard && (from == "Menu" || from == "Paused"),
		// Underscores are dropped, since the go command treats file names that end in _test or _windows specially.
		file:     strings.ToLower(strings.ReplaceAll(name, "_", "")),
		declared: t.declared(),
	}
	if route, ok := map[string][]string{"Menu": nil, "Playing": {"Play"}, "Paused": {"Play", "Pause"}}[from]; ok && t.graph.standard {
		s.Config, s.Route = t.configFunc(), route
	}

	names := t.stateNames()
	for existing := range names {
		if strings.EqualFold(existing, name) {
			return s, fmt.Errorf("%s is taken: the graph already has a state named %s", name, existing)
		}
	}
	if isReserved(sim.Signal(name)) {
		return s, fmt.Errorf("%s is taken: a state is reached by a signal of its own name, and the framework uses that one", name)
	}
	if err := s.checkUndeclared(s.Type, "new"+s.Type, "Test"+s.Type+"OpensAndCloses"); err != nil {
		return s, err
	}
	if err := s.checkFiles(filepath.Dir(t.graph.path)); err != nil {
		return s, err
	}
	switch own, known := names[from]; {
	case !known:
		return s, fmt.Errorf("--from: there is no state %q, only %s", from, strings.Join(slices.Sorted(maps.Keys(names)), ", "))
	case !own && !s.hasMenuRow:
		return s, fmt.Errorf("--from: %s is a stock screen that cannot lead to others: use Menu, Paused, Playing or a state of your own", from)
	}
	return s, nil
}

// isReserved reports whether package states gives a signal a meaning of its own. Some of those signals are not exported, so
// they are found by checking a graph that uses one.
func isReserved(signal sim.Signal) bool {
	menu := func() states.State { return new(states.Menu) }
	return slices.Contains([]sim.Signal{states.Back, states.Home, states.Pause, states.Play, states.Quit}, signal) ||
		states.NewGraph("First", menu).Screen("Second", menu, states.On("First", signal)).Check() != nil
}

func (s state) checkUndeclared(identifiers ...string) error {
	for _, identifier := range identifiers {
		if place, taken := s.declared[identifier]; taken {
			return fmt.Errorf("%s is taken: %s declares %s", s.Name, place, identifier)
		}
	}
	return nil
}

func (s state) checkFiles(folder string) error {
	if err := module.CheckFilePath(s.file + ".go"); err != nil {
		return fmt.Errorf("%s cannot name a file: %w", s.Name, err)
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), s.file+".go") || strings.EqualFold(entry.Name(), s.file+"_test.go") {
			return fmt.Errorf("%s is taken: %s already exists", s.Name, filepath.Join(folder, entry.Name()))
		}
	}
	return err
}

// Wiring returns the source of the call that adds the state to a graph. prefix qualifies the names of package states.
func (s state) Wiring(prefix string) string {
	method, way := "Screen", "On"
	if s.Overlay {
		method = "Overlay"
	}
	if s.hasMenuRow {
		way = "MenuRow"
	}
	return fmt.Sprintf("%s(%q, new%s, %s%s(%q, %[2]q))", method, s.Name, s.Type, prefix, way, s.From)
}

// Use returns the name to import a package under: its own, unless the title uses that.
func (s state) Use(pkg string) string {
	for s.declared[pkg] != "" {
		pkg += "pkg"
	}
	return pkg
}

// Import returns the line that imports one of the framework's packages.
func (s state) Import(pkg string) string {
	line := fmt.Sprintf("%q", snapshot.Module+"/"+pkg)
	if name := s.Use(path.Base(pkg)); name != path.Base(pkg) {
		return name + " " + line
	}
	return line
}

//go:embed *.tmpl
var templates embed.FS

func (s state) render() (filetree.Tree, error) {
	parsed, err := template.ParseFS(templates, "*.tmpl")
	if err != nil {
		return nil, err
	}
	files := filetree.Tree{}
	code, test := "state.tmpl", "test.tmpl"
	if s.phase {
		code, test = "phase.tmpl", "phasetest.tmpl"
	}
	for from, to := range map[string]string{code: s.file + ".go", test: s.file + "_test.go"} {
		var text bytes.Buffer
		if err := parsed.ExecuteTemplate(&text, from, s); err != nil {
			return nil, err
		}
		if files[to], err = format.Source(text.Bytes()); err != nil {
			return nil, err
		}
	}
	return files, nil
}
