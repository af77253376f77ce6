package loader

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
)

// A diskFolder reads whichever folder is at a path. It opens an [os.Root] for each
// call, because one that was kept would stay with a folder that has been replaced.
type diskFolder struct {
	path   string
	closed atomic.Bool
}

func openDiskFolder(path string) (*diskFolder, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	d := &diskFolder{path: path}
	_, err = d.Stat(".")
	return d, err
}

func inRoot[T any](d *diskFolder, name string, use func(fs.FS, string) (T, error)) (none T, err error) {
	if d.closed.Load() {
		return none, &fs.PathError{Op: "open", Path: name, Err: fs.ErrClosed}
	}
	root, err := os.OpenRoot(d.path)
	if err != nil {
		return none, err
	}
	defer root.Close()
	return use(root.FS(), name)
}

func (d *diskFolder) Open(name string) (fs.File, error) { return inRoot(d, name, fs.FS.Open) }

func (d *diskFolder) Stat(name string) (fs.FileInfo, error) { return inRoot(d, name, fs.Stat) }

func (d *diskFolder) Lstat(name string) (fs.FileInfo, error) { return inRoot(d, name, fs.Lstat) }

func (d *diskFolder) ReadLink(name string) (string, error) { return inRoot(d, name, fs.ReadLink) }

func (d *diskFolder) Close() error {
	d.closed.Store(true)
	return nil
}
