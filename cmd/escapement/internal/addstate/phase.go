package addstate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"strconv"
)

// planPhase is planState for a phase, which also needs the type of the world.
func (t title) planPhase(o Options) (state, error) {
	if !t.graph.standard {
		return state{}, errors.New("a phase shows the world of a states.Game, so its graph must come from states.Standard")
	}
	o.From = "Playing"
	s, err := t.planState(o)
	if err != nil {
		return s, err
	}
	if err := s.checkUndeclared("in"+s.Type, "TestANewGameIsNotIn"+s.Type); err != nil {
		return s, err
	}
	s.phase = true
	for _, source := range t.sources {
		if filepath.Dir(source.path) == filepath.Dir(t.graph.path) && !source.isTest() {
			if s.World, s.WorldImport = source.worldType(); s.World != "" {
				return s, nil
			}
		}
	}
	return s, fmt.Errorf("cannot tell the type of the world: nothing beside %s names states.Game[W] or loop.View[W]", filepath.Base(t.graph.path))
}

// worldType returns the W of the file's first states.Game[W] or loop.View[W], and the line that imports its package, if any.
func (s source) worldType() (world, importLine string) {
	states, _ := s.prefix("states")
	loop, _ := s.prefix("loop")
	for n := range ast.Preorder(s.syntax) {
		generic, ok := n.(*ast.IndexExpr)
		if !ok || types.ExprString(generic.X) != states+"Game" && types.ExprString(generic.X) != loop+"View" {
			continue
		}
		qualified, ok := generic.Index.(*ast.SelectorExpr)
		if !ok {
			return types.ExprString(generic.Index), ""
		}
		for _, spec := range s.syntax.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if pkg := types.ExprString(qualified.X); spec.Name != nil && spec.Name.Name == pkg {
				return types.ExprString(qualified), pkg + " " + spec.Path.Value
			} else if spec.Name == nil && path.Base(imported) == pkg {
				return types.ExprString(qualified), spec.Path.Value
			}
		}
	}
	return "", ""
}

// withPhase returns the graph's file with a call of states.Phase, on the line after the graph is made.
func (g graph) withPhase(s state) ([]byte, error) {
	prefix, _ := g.prefix("states")
	variable, statements := g.variable(g.firstChain())
	if variable == "" || variable+"." == prefix {
		return nil, fmt.Errorf("states.Phase is given the graph, so first put it in a variable in %s, as in: graph := states.Standard(game)", filepath.Base(g.path))
	}
	return g.insertAfter(statements[0], fmt.Sprintf("%sPhase(%s, %q, new%s, in%[4]s)", prefix, variable, s.Name, s.Type))
}

// phaseName returns the argument that names the phase, if n is a call of states.Phase. prefix qualifies that package.
func phaseName(n ast.Node, prefix string) ast.Expr {
	if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 4 && types.ExprString(call.Fun) == prefix+"Phase" {
		return call.Args[1]
	}
	return nil
}
