package loader

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/unicode/norm"

	"github.com/escapement/escapement/internal/assetfile"
)

// Layer stacks file systems, the top one first, for example a mod over a title's own assets. A file comes from the first
// layer that has it, even if it is broken there. A folder lists the files of all layers. Nil layers are left out.
func Layer(layers ...fs.FS) fs.FS { return newLayered(layers...) }

type layered []*assetfile.Finder

func newLayered(layers ...fs.FS) (stack layered) {
	for _, layer := range layers {
		if inner, ok := layer.(layered); ok {
			stack = append(stack, inner...)
		} else if layer != nil {
			stack = append(stack, assetfile.NewFinder(layer))
		}
	}
	return stack
}

// isMissing reports whether a layer has nothing at a path, as opposed to something unreadable.
func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func inFirstLayer[T any](stack layered, op, name string, use func(fs.FS, string) (T, error)) (T, error) {
	for _, layer := range stack {
		if result, err := use(layer, name); !isMissing(err) {
			return result, err
		}
	}
	var none T
	return none, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

func (s layered) Stat(name string) (fs.FileInfo, error) {
	return inFirstLayer(s, "stat", name, fs.Stat)
}

func (s layered) Open(name string) (fs.File, error) {
	file, err := inFirstLayer(s, "open", name, fs.FS.Open)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		entries, err := s.ReadDir(name)
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		return &mergedFolder{file, entries}, nil
	}
	return file, nil
}

func (s layered) ReadDir(name string) ([]fs.DirEntry, error) {
	if info, err := s.Stat(name); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: syscall.ENOTDIR}
	}
	var merged []fs.DirEntry
	seen := map[string]bool{}
	for _, layer := range s {
		entries, err := fs.ReadDir(layer, name)
		if err != nil && !isMissing(err) {
			return nil, err
		}
		for _, entry := range entries {
			if name := norm.NFC.String(entry.Name()); !seen[name] {
				seen[name] = true
				merged = append(merged, entry)
			}
		}
	}
	slices.SortFunc(merged, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return merged, nil
}

// A mergedFolder is the top layer's folder, listing the entries of all layers.
type mergedFolder struct {
	fs.File
	unread []fs.DirEntry
}

func (f *mergedFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	entries := f.unread[:n:n]
	f.unread = f.unread[n:]
	return entries, nil
}
