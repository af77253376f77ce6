package shadergen

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Uniforms are not copied. A variable that holds them, or a part of them, and is never assigned to, is a view: in GLSL it is an int, the
// offset of its first word. Only the fields and elements that a pixel uses are read.

// Limits of package gfx.
const (
	maxWords  = 768
	maxImages = 4
)

func (p *program) checkUniforms(uniforms *types.Var) {
	defer p.visit(uniforms.Pos())()
	if n := p.words(uniforms.Type()); n > maxWords {
		p.refuse("the uniforms have more than %d numbers: shorten an array, or put the data in an image", maxWords)
	}
}

// words returns the size of a uniform, or something over maxWords.
func (p *program) words(t types.Type) (n int) {
	switch u := t.Underlying().(type) {
	case *types.Array:
		n = int(min(u.Len(), maxWords+1)) * p.words(u.Elem())
	case *types.Struct:
		for i, field := range fields(t) {
			leave := p.visit(field.Pos())
			size := p.words(field.Type())
			if size == 0 && n > 0 && i == u.NumFields()-1 { // Go pads such a struct
				p.refuse("the last field of uniforms cannot be empty: remove it")
			}
			n += size
			leave()
		}
	default:
		basic, _ := u.(*types.Basic)
		if basic == nil || !slices.Contains([]types.BasicKind{types.Float32, types.Int32, types.Uint32, types.Invalid}, basic.Kind()) {
			p.refuse("a uniform cannot be of type %s: use float32, int32, uint32, and structs and arrays of them; pass images with Shader.WithImages", describe(t))
		}
		p.typeName(t) // refuses an invalid type
		n = 1
	}
	return min(n, maxWords+1)
}

// fieldOffset returns the offset of field i of the struct at an offset.
func (p *program) fieldOffset(t types.Type, offset string, i int) string {
	words := 0
	for _, field := range fields(t)[:i] {
		words += p.words(field.Type())
	}
	if words == 0 {
		return offset
	}
	return fmt.Sprintf("%s + %d", offset, words)
}

// load returns the value of the uniform at an offset.
func (p *program) load(t types.Type, offset string) string {
	name := p.typeName(t)
	switch u := t.Underlying().(type) {
	case *types.Array:
		return call(p.fillArray("load", u, "int at", p.load(u.Elem(), fmt.Sprintf("at + i * %d", p.words(u.Elem())))), offset)
	case *types.Struct:
		var parts []string
		for i, field := range fields(t) {
			parts = append(parts, p.load(field.Type(), p.fieldOffset(t, "at", i)))
		}
		return call(p.declare("load"+name, "%s @(int at) { return %s; }", name, p.construct(t, parts)), offset)
	}
	if name == "float" {
		name = "uintBitsToFloat"
	}
	return call(name, call("uniformWord", offset))
}

// isAssigned reports whether a function changes any part of a variable after declaring it.
func (p *program) isAssigned(v types.Object, in *ast.FuncDecl) bool {
	for n := range ast.Preorder(in) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		case *ast.RangeStmt:
			if n.Tok == token.ASSIGN {
				targets = []ast.Expr{n.Key, n.Value}
			}
		}
		if slices.ContainsFunc(targets, func(e ast.Expr) bool { return p.info.Uses[rootName(e)] == v }) {
			return true
		}
	}
	return false
}

// rootName returns the a of a.b[i].c, or nil.
func rootName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return rootName(e.X)
	case *ast.IndexExpr:
		return rootName(e.X)
	case *ast.Ident:
		return e
	}
	return nil
}
