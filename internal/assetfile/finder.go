package assetfile

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

// A Finder is a file system in which a name is found however its accents are
// encoded. macOS stores é as two characters, and most editors write one.
//
// To look for another spelling of a name it must list the folder. It caches that listing until the folder's modification
// time changes, or until [Finder.Forget].
type Finder struct {
	fsys fs.FS

	mu       sync.Mutex
	listings map[string]listing // by folder
}

type listing struct {
	changed time.Time
	names   func() map[string][]string // by searchKey; it reads the folder once
}

// NewFinder returns a Finder on fsys, or fsys if it is one.
func NewFinder(fsys fs.FS) *Finder {
	if f, ok := fsys.(*Finder); ok {
		return f
	}
	return &Finder{fsys: fsys, listings: map[string]listing{}}
}

// Forget drops the listings. Not every file system says when a folder has changed.
func (f *Finder) Forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(f.listings)
}

// Open opens a file.
func (f *Finder) Open(name string) (fs.File, error) { return withStoredName(f, name, fs.FS.Open) }

// Stat describes a file.
func (f *Finder) Stat(name string) (fs.FileInfo, error) { return withStoredName(f, name, fs.Stat) }

// ReadDir lists a folder.
func (f *Finder) ReadDir(name string) ([]fs.DirEntry, error) {
	return withStoredName(f, name, fs.ReadDir)
}

func withStoredName[T any](f *Finder, name string, use func(fs.FS, string) (T, error)) (T, error) {
	result, err := use(f.fsys, name)
	if !errors.Is(err, fs.ErrNotExist) || norm.NFD.String(name) == norm.NFC.String(name) {
		return result, err
	}
	if result, err := use(f.fsys, norm.NFD.String(name)); !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	if stored, ok := f.search(name, func(a, b string) bool { return a == b }); ok {
		return use(f.fsys, stored)
	}
	return result, err
}

// search returns the stored path that matches name, comparing each part of the two with same.
func (f *Finder) search(name string, same func(a, b string) bool) (string, bool) {
	found := "."
parts:
	for part := range strings.SplitSeq(norm.NFC.String(name), "/") {
		for _, stored := range f.list(found).names()[searchKey(part)] {
			if same(norm.NFC.String(stored), part) {
				found = path.Join(found, stored)
				continue parts
			}
		}
		return "", false
	}
	return found, true
}

// searchKey is the same for names that differ only in case or in the encoding of accents.
func searchKey(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

func (f *Finder) list(folder string) listing {
	var changed time.Time
	if info, err := fs.Stat(f.fsys, folder); err == nil {
		changed = info.ModTime()
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if kept, ok := f.listings[folder]; ok && kept.changed.Equal(changed) {
		return kept
	}
	f.listings[folder] = listing{changed, sync.OnceValue(func() map[string][]string {
		entries, _ := fs.ReadDir(f.fsys, folder)
		names := make(map[string][]string, len(entries))
		for _, entry := range entries {
			key := searchKey(entry.Name())
			names[key] = append(names[key], entry.Name())
		}
		return names
	})}
	return f.listings[folder]
}
