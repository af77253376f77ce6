package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/escapement/escapement/cmd/escapement/internal/filetree"
)

// Update refreshes the snapshot of the title that dir is in, and reports whether that
// changed anything. With no framework named, a snapshot from a git URL follows that
// URL; for the rest, see [Take]. It refuses if the snapshot was edited.
func Update(ctx context.Context, dir, framework string) (now *Snapshot, changed bool, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, false, err
	}
	root, ok := Above(dir, func(dir string) bool { return exists(dir, lockFile) })
	if !ok {
		return nil, false, fmt.Errorf("%s is not in a title: there is no %s in it or above it", dir, lockFile)
	}
	before := filetree.Tree{}
	for _, name := range []string{lockFile, "go.mod", "go.sum"} {
		if before[name], err = os.ReadFile(filepath.Join(root, name)); err != nil && (name != "go.sum" || !errors.Is(err, fs.ErrNotExist)) {
			return nil, false, err
		}
	}
	if exists(root, "go.work") {
		if before["go.work"], err = os.ReadFile(filepath.Join(root, "go.work")); err != nil {
			return nil, false, err
		}
	}
	pinned, err := decodeLock(before[lockFile])
	if err != nil {
		return nil, false, err
	}
	folder := filepath.Join(root, Folder)
	if edits, err := pinned.edits(folder); err != nil {
		return nil, false, err
	} else if len(edits) > 0 {
		return nil, false, fmt.Errorf("%s was edited, and an update would lose that:\n\t%s\nUndo the edits, or move the folder away, and try again", Folder, strings.Join(edits, "\n\t"))
	}

	if now, err = Take(ctx, cmp.Or(framework, pinned.URL)); err != nil {
		return nil, false, err
	}
	after := maps.Clone(before)
	if err := now.updateLockAndModuleFiles(after); err != nil {
		return nil, false, err
	}
	if exists(folder) && maps.EqualFunc(before, after, bytes.Equal) {
		return now, false, nil
	}
	return now, true, now.swapInto(root, before, after)
}

// swapInto replaces a title's snapshot, lock file and module files. If any step fails, it puts the old ones back.
func (s *Snapshot) swapInto(root string, before, after filetree.Tree) (err error) {
	folder := filepath.Join(root, Folder)
	old := filetree.Scratch(filepath.Dir(folder))
	if err := os.Rename(folder, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err = s.files.Create(folder)
	for name, data := range after {
		if err == nil {
			err = filetree.Replace(filepath.Join(root, name), data)
		}
	}
	if err == nil {
		return os.RemoveAll(old)
	}
	// Roll back. A step that was never reached may fail to be undone, so only the first error is reported.
	_ = os.RemoveAll(folder)
	_ = os.Rename(old, folder)
	for name, data := range before {
		_ = filetree.Replace(filepath.Join(root, name), data)
	}
	return err
}
