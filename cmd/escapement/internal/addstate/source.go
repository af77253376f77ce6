package addstate

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
)

// A source is a Go file.
type source struct {
	path    string
	text    []byte
	syntax  *ast.File
	fileSet *token.FileSet
}

// readSources parses the Go files of a module in and below dir.
func readSources(dir string) (sources []source, err error) {
	fileSet := token.NewFileSet()
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		file, base := filepath.Join(dir, name), entry.Name()
		hidden := base[0] == '.' || base[0] == '_'
		if entry.IsDir() && (hidden || base == "testdata" || base == "vendor" || isModule(file)) {
			return fs.SkipDir
		}
		if entry.IsDir() || hidden || path.Ext(name) != ".go" {
			return nil
		}
		s := source{path: file, fileSet: fileSet}
		if s.text, err = os.ReadFile(file); err != nil {
			return err
		}
		s.syntax, err = parser.ParseFile(fileSet, file, s.text, parser.SkipObjectResolution)
		sources = append(sources, s)
		return err
	})
	return sources, err
}

func isModule(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil
}

func (s source) isTest() bool { return strings.HasSuffix(s.path, "_test.go") }

// prefix returns the file's qualifier for one of the framework's packages, such as "states.", and whether it imports it.
func (s source) prefix(pkg string) (string, bool) {
	for _, spec := range s.syntax.Imports {
		switch imported, _ := strconv.Unquote(spec.Path.Value); {
		case imported != snapshot.Module+"/"+pkg:
		case spec.Name == nil:
			return pkg + ".", true
		case spec.Name.Name == ".":
			return "", true
		default:
			return spec.Name.Name + ".", true
		}
	}
	return "", false
}

func (s source) offset(p token.Pos) int { return s.fileSet.PositionFor(p, false).Offset }

// indent returns the white space that the line of p starts with.
func (s source) indent(p token.Pos) string {
	line := s.text[bytes.LastIndexByte(s.text[:s.offset(p)], '\n')+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// restOfLine returns what follows p on its line.
func (s source) restOfLine(p token.Pos) string {
	rest, _, _ := strings.Cut(string(s.text[s.offset(p):]), "\n")
	return strings.TrimSuffix(rest, "\r")
}

// declared returns the file's package-level names.
func (s source) declared() (names []*ast.Ident) {
	for _, decl := range s.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name)
				case *ast.ValueSpec:
					names = append(names, spec.Names...)
				}
			}
		}
	}
	return names
}
