package tilemap

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/escapement/escapement/geom/fixed"
)

// The limits, which docs/maps.md states. The first three count a map together
// with its tilesets and templates.
const (
	maxBytes    = 128 << 20
	maxCells    = 1 << 25
	maxElements = 1 << 20
	maxSide     = 1 << 16 // cells; with maxTileSide, this keeps pixels within fixed.Num
	maxTileSide = 1 << 14 // pixels, of an image too
	maxDepth    = 64
)

var errTooDeep = fmt.Errorf("it nests deeper than the limit of %d levels", maxDepth)

// Read returns the map at name in fsys, with its tilesets and templates. It may
// be TMX or JSON, whatever its extension. Images are named but not loaded.
func Read(fsys fs.FS, name string) (*Map, error) {
	r := newReader(fsys)
	if root := r.open(name, MapFile); r.err == nil {
		r.readMap(root)
	}
	return r.finish()
}

// ReadPart reads a tileset or a template by itself, for tools that check files.
// It returns a map of no size that holds just that tileset or object.
func ReadPart(fsys fs.FS, name string) (*Map, error) {
	r := newReader(fsys)
	switch root := r.open(name, TilesetFile, TemplateFile); kindNamed(root.name) {
	case TilesetFile:
		r.result.Tilesets = []Tileset{r.tileset(root, 1)}
	case TemplateFile:
		object := r.placed(root, r.readTemplate(root))
		r.result.Layers = []Layer{{Kind: ObjectLayer, Opacity: fixed.One, Objects: []Object{object}}}
	}
	return r.finish()
}

// A reader builds one map. It keeps the first error and carries on with
// harmless values, so that its methods need not check after every attribute.
type reader struct {
	fsys   fs.FS
	result *Map
	err    error

	decoder   cellDecoder
	templates map[string]Object
	listings  map[string]map[string]string

	bytes, cells, elements int64 // used so far
}

func newReader(fsys fs.FS) *reader {
	return &reader{fsys: fsys, result: new(Map), templates: map[string]Object{}, listings: map[string]map[string]string{}}
}

func (r *reader) finish() (*Map, error) {
	if r.err != nil {
		return nil, r.err
	}
	return r.result, nil
}

func (r *reader) fail(e *element, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %w", e.place(), fmt.Errorf(format, args...))
	}
}

// spend counts n more elements against the limit.
func (r *reader) spend(e *element, n int) {
	if r.elements += int64(n); r.elements > maxElements {
		r.fail(e, "the map has more than the limit of %d objects, properties and other elements", maxElements)
	}
}

// follow opens the file that from refers to. An error names both files.
func (r *reader) follow(from *element, name string, kind FileKind) *element {
	if r.err != nil {
		return &element{file: name}
	}
	root := r.open(name, kind)
	if r.err != nil {
		r.err = fmt.Errorf("%s: %v %w", from.place(), kind, r.err)
	}
	return root
}

// open returns the root of the named file, or an empty element if it fails.
func (r *reader) open(name string, wanted ...FileKind) *element {
	document := &element{file: name}
	if err := r.parse(document, wanted); err != nil {
		r.fail(document, "%w", err)
	}
	if r.err != nil {
		return &element{file: name}
	}
	if !slices.Contains(r.result.Files, name) {
		r.result.Files = append(r.result.Files, name)
	}
	return document.children[0]
}

func (r *reader) parse(document *element, wanted []FileKind) error {
	content, err := r.load(document.file)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err // the caller names the file
	} else if err != nil {
		return err
	}
	text := toUTF8(content)
	first := bytes.TrimSpace(text)
	switch {
	case len(first) == 0:
		return errors.New("the file is empty")
	case bytes.HasPrefix(first, []byte("version https://git-lfs")):
		return errors.New("it is a Git LFS pointer, not the file itself: run git lfs pull")
	case first[0] == '<':
		err = r.parseXML(document, text)
	case first[0] == '{':
		err = r.parseJSON(document, text)
	default:
		return fmt.Errorf("it is not a Tiled %v: it is neither XML nor JSON", wanted[0])
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short")
	} else if err != nil || r.err != nil {
		return err
	}
	switch kind := kindNamed(document.children[0].name); {
	case kind == OtherFile:
		return fmt.Errorf("it is not a Tiled %v", wanted[0])
	case !slices.Contains(wanted, kind):
		return fmt.Errorf("it is a Tiled %v, not a %v", kind, wanted[0])
	}
	return nil
}

func (r *reader) load(name string) ([]byte, error) {
	file, err := r.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("it takes the map's files past the limit of %d MiB", maxBytes>>20)
	if info, err := file.Stat(); err == nil && info.Size() > maxBytes-r.bytes {
		return nil, tooLarge
	}
	content, err := io.ReadAll(io.LimitReader(file, maxBytes-r.bytes+1))
	if r.bytes += int64(len(content)); r.bytes > maxBytes {
		return nil, tooLarge
	}
	return content, err
}
