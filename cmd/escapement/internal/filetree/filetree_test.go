package filetree

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFailureLeavesOnlyWhatWasThere(t *testing.T) {
	for name, tree := range map[string]Tree{
		".":          {"a/first": nil, "mine": []byte("theirs")}, // found out after a is in place
		"new/deeper": {"file": nil, "file/inside": nil},
	} {
		dir := t.TempDir()
		if err := (Tree{"mine": []byte("mine")}).Create(dir); err != nil {
			t.Fatal(err)
		}
		err := tree.Create(filepath.Join(dir, name))
		left, _ := os.ReadDir(dir)
		if mine, _ := os.ReadFile(filepath.Join(dir, "mine")); err == nil || len(left) != 1 || string(mine) != "mine" {
			t.Errorf("in %s: error %v, leaving %v and %q", name, err, left, mine)
		}
	}
}

func TestReplaceKeepsALinkAndThePermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("file", []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("file", "link"); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat("file")
	if err := Replace("link", []byte("new")); err != nil {
		t.Fatal(err)
	}
	after, _ := os.Stat("file")
	if text, _ := os.ReadFile("file"); string(text) != "new" || after.Mode() != before.Mode() {
		t.Errorf("the file has %q, and the mode %v", text, after.Mode())
	}
}
