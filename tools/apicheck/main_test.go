package main

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestABreakFailsAndAnAdditionPasses(t *testing.T) {
	const promised = "package p\ntype Box[T any] struct{ Item T }\nfunc (Box[T]) Open(n int) {}\ntype State interface{ Draw() }\n"
	for name, c := range map[string]struct{ file, source, want string }{
		"a new function":      {"ui/p.go", promised + "func New() {}", ""},
		"a private change":    {"internal/x/p.go", "package p", ""},
		"a changed argument":  {"ui/p.go", strings.Replace(promised, "n int", "n int64", 1), "Open: changed"},
		"a renamed field":     {"ui/p.go", strings.Replace(promised, "Item", "Value", 1), "Item: removed"},
		"a wider interface":   {"ui/p.go", strings.Replace(promised, "Draw()", "Draw(); Tick()", 1), "Tick: added"},
		"a withdrawn package": {"ui/p.go", "package main\nfunc main() {}", "the package is gone"},
		"a new package":       {"net/p.go", promised, "has no baseline"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			save(t, "go.mod", "module kit\ngo 1.26\n")
			for _, file := range []string{"ui/p.go", "sim/ecs/p.go", "internal/x/p.go"} {
				save(t, file, promised)
			}
			if err := write(mustLoad(t)); err != nil {
				t.Fatal(err)
			}
			save(t, c.file, c.source)
			err := check(mustLoad(t))
			if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func save(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func mustLoad(t *testing.T) map[string]*types.Package {
	t.Helper()
	public, err := load()
	if err != nil {
		t.Fatal(err)
	}
	return public
}
