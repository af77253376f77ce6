package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// checkout returns the root of this module. Call it before changing folder.
func checkout(t testing.TB) string {
	root, err := filepath.Abs("../..")
	must(t, err)
	return root
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// succeed runs the tool in this process.
func succeed(t testing.TB, args ...string) string {
	t.Helper()
	status, stdout, stderr := escapement(args...)
	if status != 0 {
		t.Fatalf("escapement %q: status %d\n%s", args, status, stderr)
	}
	return stdout
}

// refuse runs the tool, which must fail for a reason and leave the current folder alone.
func refuse(t testing.TB, reason string, args ...string) {
	t.Helper()
	before := readTree(t, ".")
	if status, _, stderr := escapement(args...); status == 0 || !strings.Contains(stderr, reason) {
		t.Errorf("escapement %q: status %d, and no %q in:\n%s", args, status, reason, stderr)
	}
	after := readTree(t, ".")
	for name, text := range after {
		if old, ok := before[name]; !ok || old != text {
			t.Errorf("escapement %q wrote %s", args, name)
		}
	}
	if len(after) < len(before) {
		t.Errorf("escapement %q removed files", args)
	}
}

// readTree returns the text of each file, and "" for each folder.
func readTree(t testing.TB, dir string) map[string]string {
	t.Helper()
	tree := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if tree[name] = ""; err == nil && !entry.IsDir() {
			tree[name] = readText(t, filepath.Join(dir, name))
		}
		return err
	}))
	return tree
}

func readText(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	return string(data)
}

func writeText(t testing.TB, file, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(file), 0o777))
	must(t, os.WriteFile(file, []byte(text), 0o666))
}

// execute runs a program in dir, with more environment, and returns all that it printed.
func execute(t testing.TB, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, printed)
	}
	return string(printed)
}

// commitAll commits the files in dir, whatever the machine's settings for git.
func commitAll(t testing.TB, dir string) {
	t.Helper()
	alone := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	execute(t, dir, alone, "git", "init", "--quiet")
	execute(t, dir, alone, "git", "add", ".")
	execute(t, dir, alone, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Commit")
}

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }
