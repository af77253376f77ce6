package starter

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"

	"github.com/escapement/escapement/cmd/escapement/internal/command"
	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
)

// names are a title's names. Templates can read only the exported ones, which are safe to insert without escaping.
type names struct {
	title, module string
	// Program is what go build calls the executable. It is safe in a Makefile and a shell.
	Program string
}

func nameTitle(ctx context.Context, folder, title, modulePath string) (names, error) {
	n := names{title: cmp.Or(title, folder), module: modulePath}
	switch {
	case !utf8.ValidString(n.title):
		return n, fmt.Errorf("the title %q is not UTF-8", n.title)
	case strings.TrimSpace(n.title) == "" || strings.ContainsFunc(n.title, unicode.IsControl):
		return n, fmt.Errorf("the title %q must be one line of text", n.title)
	}
	if n.module == "" {
		// The dot keeps a folder named time or image from hiding that package.
		if n.module = "example.com/" + slug(folder); checkModule(ctx, n.module) != nil {
			n.module = "example.com/" + slug(folder+" game")
		}
	}
	n.Program = programName(n.module)
	return n, checkModule(ctx, n.module)
}

// slug keeps the letters and digits of a name that a module path may have.
func slug(name string) string {
	bare := regexp.MustCompile(`\pM`).ReplaceAllString(norm.NFD.String(strings.ToLower(name)), "")
	return strings.Join(regexp.MustCompile(`[a-z0-9]+`).FindAllString(bare, -1), "-")
}

func programName(modulePath string) string {
	unversioned, _, _ := module.SplitPathVersion(modulePath)
	return path.Base(unversioned)
}

func checkModule(ctx context.Context, modulePath string) error {
	if err := module.CheckImportPath(modulePath); err != nil {
		return fmt.Errorf("--module: %w", err)
	}
	first, _, _ := strings.Cut(modulePath, "/")
	switch name := programName(modulePath); {
	case strings.HasPrefix(modulePath+"/", snapshot.Module+"/"):
		return fmt.Errorf("--module %s is the framework's own path", modulePath)
	case !strings.Contains(first, ".") && reservedByGo(ctx, modulePath):
		return fmt.Errorf("--module %s is a name that Go keeps for itself: try example.com/%[1]s", modulePath)
	case slices.Contains([]string{"assets", "bin", "dist", "internal", "makefile", "third_party", "vendor"}, strings.ToLower(name)):
		return fmt.Errorf("--module %s would name the program %s, which a title needs for something else", modulePath, name)
	}
	return nil
}

func reservedByGo(ctx context.Context, modulePath string) bool {
	standard, _ := command.Output(ctx, "", nil, "go", "list", "-e", "-find", "-f", "{{.Standard}}", modulePath)
	return strings.HasPrefix(standard, "true") ||
		slices.Contains([]string{"all", "cmd", "go", "main", "std", "tool", "toolchain", "work"}, modulePath)
}

// Heading returns the title as Markdown: in a code span, if it could be taken for markup.
func (n names) Heading() string {
	if !strings.ContainsAny(n.title, "\\`*_[]<>&#~|$") {
		return n.title
	}
	fence := "`"
	for strings.Contains(n.title, fence) {
		fence += "`"
	}
	return fence + " " + n.title + " " + fence
}
