package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
)

// smallFramework commits the least that passes for the framework.
func smallFramework(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":                    "module " + snapshot.Module + "\ngo 1.25\nrequire example.com/a v1.0.0\n",
		"go.sum":                    "example.com/a v1.0.0 h1:a\n",
		"app/desktop/main.go":       "package desktop\n",
		"app/desktop/old.go":        "package desktop\n",
		"app/desktop/gen.go":        "//go:build ignore\n\npackage main\n",
		"app/desktop/windows.go":    "//go:build windows\n\npackage desktop\n\nimport _ \"" + snapshot.Module + "/internal/font\"\n",
		"internal/font/font.go":     "package font\n\nimport _ \"embed\"\n\n//go:embed faces/a.ttf\nvar face string\n",
		"internal/font/faces/a.ttf": "a",
		"internal/unused/a.go":      "package unused\n",
		"mygame/go.mod":             "module mygame\n",
		"mygame/main.go":            "package main\n",
	} {
		writeText(t, filepath.Join(dir, name), text)
	}
	commitAll(t, dir)
	return dir
}

func TestASnapshotFollowsImportsOnEverySystem(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new", "game", "--framework", filepath.Join(smallFramework(t), ".git"))
	files := readTree(t, "game/third_party/escapement")
	if files["internal/font/faces/a.ttf"] == "" || files["internal/unused/a.go"] != "" || files["mygame/main.go"] != "" {
		t.Errorf("the snapshot is %q", files)
	}
}

func TestUpdateFollowsTheURLAndKeepsTheTitlesOwnRequirements(t *testing.T) {
	framework := smallFramework(t)
	execute(t, framework, nil, "git", "branch", "first")
	t.Chdir(t.TempDir())
	succeed(t, "new", ".", "--framework", fileURL(framework))
	if said := succeed(t, "update"); !strings.Contains(said, "already") {
		t.Errorf("with nothing new: %s", said)
	}
	writeText(t, "go.mod", readText(t, "go.mod")+"\nrequire example.com/b v1.9.0 // mine\n")
	writeText(t, "go.sum", readText(t, "go.sum")+"example.com/b v1.9.0 h1:b\r\n")
	// Neither git on Windows nor a file browser counts as an editor.
	writeText(t, "third_party/escapement/app/desktop/main.go", "package desktop\r\n")
	writeText(t, "third_party/escapement/.DS_Store", "")

	writeText(t, filepath.Join(framework, "go.mod"), "module "+snapshot.Module+"\ngo 1.26\nrequire example.com/a v1.1.0\nrequire example.com/b v1.2.0\n")
	writeText(t, filepath.Join(framework, "go.sum"), "example.com/a v1.1.0 h1:newer\n")
	must(t, os.Rename(filepath.Join(framework, "app/desktop/old.go"), filepath.Join(framework, "app/desktop/new.go")))
	commitAll(t, framework)

	t.Chdir("internal/game")
	succeed(t, "update")
	files := readTree(t, "../..")
	for name, wants := range map[string][]string{
		"go.mod": {"go 1.26\n", "example.com/a v1.1.0", "example.com/b v1.9.0 // mine", "=> ./third_party/escapement"},
		"go.sum": {"h1:newer\n", "h1:b\n"},
		"third_party/escapement/app/desktop/new.go": {"package"},
	} {
		for _, want := range wants {
			if !strings.Contains(files[name], want) {
				t.Errorf("%s lacks %q:\n%s", name, want, files[name])
			}
		}
	}
	for name := range files {
		if strings.HasSuffix(name, "old.go") || strings.Contains(name, ".escapement-") {
			t.Errorf("%s was left", name)
		}
	}

	succeed(t, "update", "--framework", fileURL(framework)+"#first")
	readText(t, "../../third_party/escapement/app/desktop/old.go")
}

func TestUpdateRefusesToLoseAnEdit(t *testing.T) {
	framework := smallFramework(t)
	t.Chdir(t.TempDir())
	succeed(t, "new", ".", "--framework", framework)
	refuse(t, "name one with --framework", "update")

	writeText(t, "third_party/escapement/app/desktop/main.go", "package desktop // mine\n")
	writeText(t, "third_party/escapement/app/mine.go", "package app\n")
	must(t, os.Remove("third_party/escapement/go.sum"))
	refuse(t, "app/desktop/main.go was changed\n\tapp/mine.go was added\n\tgo.sum was removed", "update", "--framework", framework)

	must(t, os.RemoveAll("third_party/escapement"))
	succeed(t, "update", "--framework", framework)
	if text := readText(t, "third_party/escapement/app/desktop/main.go"); text != "package desktop\n" {
		t.Errorf("a deleted snapshot came back with %q", text)
	}

	writeText(t, "third_party/escapement.lock", "<<<<<<<")
	refuse(t, "escapement.lock is damaged", "update", "--framework", framework)
}
