// Package filetree writes generated files so that a failure leaves none of them.
package filetree

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Tree is the content of files, by paths with forward slashes.
type Tree map[string][]byte

// Create writes the tree into dir. dir may exist, if it holds none of the tree's top-level files and folders.
func (t Tree) Create(dir string) (err error) {
	var made []string
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(made) {
				_ = os.RemoveAll(path) // the first error is the one to report
			}
		}
	}()

	// Write into a temporary folder on the same disk, and rename the files into place when all are complete.
	above, missing := dir, "."
	for {
		if _, err := os.Lstat(above); err == nil || above == filepath.Dir(above) {
			break
		}
		above, missing = filepath.Dir(above), filepath.Join(filepath.Base(above), missing)
	}
	temp := Scratch(above)
	defer os.RemoveAll(temp)
	for name, data := range t {
		path := filepath.Join(temp, missing, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return cannotWrite(dir, err)
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return cannotWrite(filepath.Join(dir, name), err)
		}
	}
	entries, err := os.ReadDir(temp)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(above, entry.Name())
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s already exists", path)
		}
		if err := os.Rename(filepath.Join(temp, entry.Name()), path); err != nil {
			return err
		}
		made = append(made, path)
	}
	return nil
}

// Replace gives a file new content all at once. It keeps the file's permissions,
// and follows a symbolic link.
func Replace(file string, data []byte) error {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	temp := Scratch(filepath.Dir(file))
	defer os.Remove(temp)
	if err := os.WriteFile(temp, data, 0o666); err != nil {
		return cannotWrite(file, err)
	}
	if info, err := os.Stat(file); err == nil {
		if err := os.Chmod(temp, info.Mode().Perm()); err != nil {
			return cannotWrite(file, err)
		}
	}
	return os.Rename(temp, file)
}

// Scratch returns an unused path in dir for a temporary file. It starts with a dot, so the go command ignores it.
func Scratch(dir string) string { return filepath.Join(dir, ".escapement-"+rand.Text()) }

// cannotWrite returns an error that names the intended file, and not the temporary one.
func cannotWrite(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
