package addstate

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/types"
	"slices"
	"strings"
)

// A graph is a call of states.Standard or states.NewGraph.
type graph struct {
	source
	start     *ast.CallExpr
	ancestors []ast.Node // the nodes that enclose start, outermost first
	standard  bool
}

func graphsIn(s source) (graphs []graph) {
	prefix, imported := s.prefix("states")
	if !imported || s.isTest() {
		return nil
	}
	ast.PreorderStack(s.syntax, nil, func(n ast.Node, ancestors []ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			if name := types.ExprString(call.Fun); name == prefix+"Standard" || name == prefix+"NewGraph" {
				graphs = append(graphs, graph{s, call, slices.Clone(ancestors), name == prefix+"Standard"})
			}
		}
		return true
	})
	return graphs
}

// splitBuilderCall takes apart a call such as g.Screen(...), which adds to a graph and returns it. Otherwise method is "".
func splitBuilderCall(n ast.Node) (call *ast.CallExpr, receiver ast.Expr, method string) {
	if call, ok := n.(*ast.CallExpr); ok {
		methods := []string{"Add", "Connect", "Menus", "Options", "Overlay", "Replace", "Screen"}
		if dot, ok := call.Fun.(*ast.SelectorExpr); ok && slices.Contains(methods, dot.Sel.Name) {
			return call, dot.X, dot.Sel.Name
		}
	}
	return nil, nil, ""
}

// chainIn returns the longest chain of builder calls in n, such as g.Add(...).Screen(...), whose receiver is wanted.
func chainIn(n ast.Node, wanted func(ast.Expr) bool) ast.Expr {
	for n := range ast.Preorder(n) {
		call, receiver, _ := splitBuilderCall(n)
		for receiver != nil {
			if wanted(receiver) {
				return call
			}
			_, receiver, _ = splitBuilderCall(receiver)
		}
	}
	return nil
}

// firstChain returns the call that makes the graph, with the builder calls that follow it in the same expression.
func (g graph) firstChain() ast.Expr {
	if chain := chainIn(g.syntax, func(e ast.Expr) bool { return e == g.start }); chain != nil {
		return chain
	}
	return g.start
}

// withState returns the graph's file with s added after all the other states, so that its menu row comes last.
func (g graph) withState(s state) ([]byte, error) {
	prefix, _ := g.prefix("states")
	call := s.Wiring(prefix)
	chain := g.firstChain()
	variable, statements := g.variable(chain)
	if variable == "" || variable+"." == prefix { // the variable hides the package
		return g.extendChain(chain, call)
	}

	isVariable := func(e ast.Expr) bool { return types.ExprString(e) == variable }
	last, usedLater := statements[0], false
	for _, statement := range slices.Backward(statements[1:]) {
		chain, alone := chainIn(statement, isVariable), callIn(statement)
		if chain != nil && chain != alone && !usedLater { // as in: return graph.Screen(...)
			return g.extendChain(chain, call)
		}
		// A function that is passed the graph may add states to it, unless it is the graph's last use, which runs it.
		if chain != nil || usedLater && alone != nil && slices.ContainsFunc(alone.Args, isVariable) {
			last = statement
			break
		}
		for n := range ast.Preorder(statement) {
			e, ok := n.(*ast.Ident)
			usedLater = usedLater || ok && strings.HasPrefix(variable+".", e.Name+".")
		}
	}
	return g.insertAfter(last, variable+"."+call)
}

// insertAfter adds a statement on a line of its own. A comment after the last one stays with that one.
func (g graph) insertAfter(last ast.Stmt, statement string) ([]byte, error) {
	at := g.offset(last.End())
	if rest := g.restOfLine(last.End()); isComment(rest) {
		at += len(rest)
	}
	return g.splice(at, at, "\n"+g.indent(last.Pos())+statement)
}

// variable returns the variable that chain is assigned to, if any, and the statements of the block from that assignment on.
func (g graph) variable(chain ast.Expr) (string, []ast.Stmt) {
	for _, n := range slices.Backward(g.ancestors) {
		block, ok := n.(*ast.BlockStmt)
		if !ok {
			continue
		}
		for i, statement := range block.List {
			switch statement := statement.(type) {
			case *ast.AssignStmt:
				if j := slices.Index(statement.Rhs, chain); j >= 0 && j < len(statement.Lhs) {
					return types.ExprString(statement.Lhs[j]), block.List[i:]
				}
			case *ast.DeclStmt:
				for _, spec := range statement.Decl.(*ast.GenDecl).Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) == 1 && spec.Values[0] == chain {
						return spec.Names[0].Name, block.List[i:]
					}
				}
			}
		}
	}
	return "", nil
}

// callIn returns the call that a statement consists of, or nil.
func callIn(statement ast.Stmt) *ast.CallExpr {
	if alone, ok := statement.(*ast.ExprStmt); ok {
		call, _ := alone.X.(*ast.CallExpr)
		return call
	}
	return nil
}

// extendChain appends a method call to a chain. A comment after the last call stays with that call.
func (g graph) extendChain(chain ast.Expr, call string) ([]byte, error) {
	at := g.offset(chain.End())
	link := "\n" + g.indent(chain.Pos()) + "\t" + call
	rest := g.restOfLine(chain.End())
	if comment := strings.TrimPrefix(rest, ","); isComment(comment) {
		return g.splice(at, at+len(rest), "."+comment+link+strings.TrimSuffix(rest, comment))
	}
	return g.splice(at, at, "."+link)
}

func isComment(rest string) bool {
	rest = strings.TrimSpace(rest)
	return strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") && strings.Index(rest, "*/") == len(rest)-2
}

// splice replaces a part of the file. It keeps a byte order mark and the kind of line
// ending, and runs gofmt only if the file was formatted before.
func (s source) splice(from, to int, text string) ([]byte, error) {
	const mark = "\ufeff"
	plain := func(text []byte) []byte {
		return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte(mark)), []byte("\r\n"), []byte("\n"))
	}
	endings := func(text []byte) []byte {
		if bytes.Contains(s.text, []byte("\r\n")) {
			return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
		}
		return text
	}
	edited := slices.Concat(s.text[:from], endings([]byte(text)), s.text[to:])
	formatted, err := format.Source(plain(edited))
	if err != nil {
		return nil, fmt.Errorf("cannot add to the graph in %s: %w", s.path, err)
	}
	if before, _ := format.Source(plain(s.text)); !bytes.Equal(before, plain(s.text)) {
		return edited, nil
	}
	if bytes.HasPrefix(s.text, []byte(mark)) {
		formatted = append([]byte(mark), formatted...)
	}
	return endings(formatted), nil
}
