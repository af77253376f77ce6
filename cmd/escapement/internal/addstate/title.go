package addstate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
)

// A title is the code around one graph.
type title struct {
	graph   graph
	sources []source
}

// findTitle looks below dir, and then below each folder above it in its module.
func findTitle(dir string) (title, error) {
	root, ok := snapshot.Above(dir, isModule)
	if !ok {
		return title{}, fmt.Errorf("%s is not in a title: there is no go.mod in it or above it", dir)
	}
	if mod, err := os.ReadFile(filepath.Join(root, "go.mod")); err != nil {
		return title{}, err
	} else if !strings.Contains(string(mod), snapshot.Module) {
		return title{}, fmt.Errorf("%s is not in a title: its go.mod does not require %s", dir, snapshot.Module)
	}
	for scope := dir; ; scope = filepath.Dir(scope) {
		sources, err := readSources(scope)
		if err != nil {
			return title{}, err
		}
		var graphs []graph
		for _, s := range sources {
			graphs = append(graphs, graphsIn(s)...)
		}
		switch {
		case len(graphs) == 1:
			return title{graphs[0], sources}, nil
		case len(graphs) > 1:
			var list strings.Builder
			for _, g := range graphs {
				fmt.Fprintf(&list, "\n\t%s:%d", relative(dir, g.path), g.fileSet.Position(g.start.Pos()).Line)
			}
			return title{}, fmt.Errorf("%s is not in a title with one graph: run this in a folder that has only one of these%s", dir, &list)
		case scope == root:
			return title{}, fmt.Errorf("%s is not in a title: nothing in its module calls states.Standard or states.NewGraph", dir)
		}
	}
}

// firstScreen returns the name of the first screen.
func (t title) firstScreen() string {
	if t.graph.standard || len(t.graph.start.Args) == 0 {
		return "Menu"
	}
	return t.stringValue(t.graph.start.Args[0])
}

// stateNames maps the name of every state to whether the title's own code runs in it.
func (t title) stateNames() map[string]bool {
	own := map[string]bool{"Boot": false, "Loading": false, "Error": false, t.firstScreen(): true}
	if t.graph.standard {
		for _, name := range []string{"Menu", "Playing", "Paused", "Options", "Controls", "Saves"} {
			own[name] = name == "Playing"
		}
	}
	for _, s := range t.sources {
		prefix, imported := s.prefix("states")
		if !imported || s.isTest() {
			continue
		}
		for n := range ast.Preorder(s.syntax) {
			if call, _, method := splitBuilderCall(n); slices.Contains([]string{"Add", "Screen", "Overlay", "Replace"}, method) && len(call.Args) >= 2 {
				own[t.stringValue(call.Args[0])] = true
			} else if name := phaseName(n, prefix); name != nil {
				own[t.stringValue(name)] = true
			}
		}
	}
	delete(own, "")
	return own
}

// stringValue returns the value of a string literal or a string constant, or "" for any other expression.
func (t title) stringValue(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); err == nil && e.Kind == token.STRING {
			return text
		}
	case *ast.SelectorExpr:
		return t.stringValue(e.Sel)
	case *ast.Ident:
		for _, s := range t.sources {
			for n := range ast.Preorder(s.syntax) {
				if spec, ok := n.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
					for i, name := range spec.Names {
						if value, ok := spec.Values[i].(*ast.BasicLit); ok && name.Name == e.Name {
							return t.stringValue(value)
						}
					}
				}
			}
		}
	}
	return ""
}

// declared returns where each name of the graph's package is declared.
func (t title) declared() map[string]string {
	names := map[string]string{}
	for _, s := range t.sources {
		if filepath.Dir(s.path) == filepath.Dir(t.graph.path) && s.syntax.Name.Name == t.graph.syntax.Name.Name {
			for _, name := range s.declared() {
				names[name.Name] = fmt.Sprintf("%s:%d", filepath.Base(s.path), s.fileSet.Position(name.Pos()).Line)
			}
		}
	}
	return names
}

// configFunc returns the name of the function that builds the graph, if it is a func() app.Config that a test can call.
func (t title) configFunc() string {
	prefix, _ := t.graph.prefix("app")
	f, ok := t.graph.ancestors[1].(*ast.FuncDecl)
	if ok && f.Recv == nil && f.Type.TypeParams == nil && f.Type.Params.NumFields() == 0 &&
		f.Type.Results.NumFields() == 1 && types.ExprString(f.Type.Results.List[0].Type) == prefix+"Config" {
		return f.Name.Name
	}
	return ""
}
