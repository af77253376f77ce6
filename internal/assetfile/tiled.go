package assetfile

import (
	"fmt"
	"html"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/escapement/escapement/tilemap"
)

// ReadTiled reads a file of the kind Map, Tileset or Template. A tileset or a
// template is read as a map would read it, through a map that holds nothing else.
// Its errors leave the name to the caller.
func ReadTiled(fsys fs.FS, name string, kind Kind) (*tilemap.Map, error) {
	if kind == Map {
		m, err := tilemap.Read(fsys, name)
		return m, withoutName(name, err)
	}
	use := `<tileset source="%s"/>`
	if kind == Template {
		use = `<objectgroup><object template="%s"/></objectgroup>`
	}
	holder := holderFS{FS: fsys, name: name + ".holder"}
	holder.text = fmt.Sprintf(`<map tilewidth="1" tileheight="1">`+use+`</map>`, html.EscapeString(path.Base(name)))
	m, err := tilemap.Read(holder, holder.name)
	if err != nil {
		// The holder is no file of the user's, so it must not be named.
		err = &rewordedError{strings.TrimPrefix(err.Error(), fmt.Sprintf("%s:1: %s ", holder.name, kind)), err}
	}
	return m, withoutName(name, err)
}

// withoutName drops the file's name from the start of an error, for a caller that
// will name it again.
func withoutName(name string, err error) error {
	if err == nil {
		return nil
	}
	rest, ok := strings.CutPrefix(err.Error(), name)
	switch {
	case ok && strings.HasPrefix(rest, ": "):
		return &rewordedError{rest[2:], err}
	case ok && strings.HasPrefix(rest, ":"):
		return &rewordedError{"line " + rest[1:], err}
	}
	return err
}

type rewordedError struct {
	text  string
	cause error
}

func (e *rewordedError) Error() string { return e.text }

func (e *rewordedError) Unwrap() error { return e.cause }

// A holderFS is a file system with one more file.
type holderFS struct {
	fs.FS
	name, text string
}

func (h holderFS) Open(name string) (fs.File, error) {
	if name == h.name {
		return holderFile{io.NopCloser(strings.NewReader(h.text))}, nil
	}
	return h.FS.Open(name)
}

// ReadDir is passed on, so that [References] can refuse it.
func (h holderFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(h.FS, name) }

type holderFile struct{ io.ReadCloser }

func (holderFile) Stat() (fs.FileInfo, error) { return nil, fs.ErrInvalid }
