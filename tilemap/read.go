package tilemap

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/escapement/escapement/internal/format/tiledfile"
)

// Limits, which docs/maps.md lists along with those of package tiledfile. The first two apply to a map together with its
// tilesets and templates.
const (
	maxBytes    = 128 << 20
	maxCells    = 1 << 25
	maxSide     = 1 << 16 // cells; with maxTileSide, this keeps pixels within fixed.Num
	maxTileSide = 1 << 14 // pixels, of an image too
)

// Read returns the map at name in fsys, with its tilesets and templates. It may
// be TMX or JSON, whatever its extension. Images are named but not loaded.
func Read(fsys fs.FS, name string) (*Map, error) {
	r := &reader{fsys: fsys, result: new(Map), templates: map[string]Object{}, listings: map[string]map[string]string{}}
	if part, ok := fsys.(tiledfile.PartFS); ok {
		r.fsys = part.FS
		r.readPart(name, part.Kind)
	} else if root := r.open(name, tiledfile.Map); r.err == nil {
		r.readMap(root)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.result, nil
}

// readPart reads a lone tileset or template. The result is an empty map with the tileset that the file holds or uses.
func (r *reader) readPart(name string, kind tiledfile.Kind) {
	r.result.TileWidth, r.result.TileHeight = 1, 1 // for a tileset that leaves its tile size to the map
	if root := r.open(name, kind); kind == tiledfile.Template {
		r.readTemplate(root)
	} else {
		r.result.Tilesets = []Tileset{r.readTileset(root, Tileset{Path: name, FirstID: 1})}
	}
}

// A reader builds one map. It keeps the first error and carries on with
// harmless values, so that its methods need not check after every attribute.
type reader struct {
	fsys   fs.FS
	result *Map
	err    error

	parser    tiledfile.Parser
	decoder   cellDecoder
	templates map[string]Object
	listings  map[string]map[string]string

	bytes, cells int64 // used so far
}

func (r *reader) fail(e *tiledfile.Element, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %w", e.Place(), fmt.Errorf(format, args...))
	}
}

// countElements counts n more elements against the limit.
func (r *reader) countElements(e *tiledfile.Element, n int) {
	if err := r.parser.Count(n); err != nil {
		r.fail(e, "%w", err)
	}
}

// openReferenced opens the file that from refers to. An error names both files.
func (r *reader) openReferenced(from *tiledfile.Element, name string, kind tiledfile.Kind) *tiledfile.Element {
	if r.err != nil {
		return &tiledfile.Element{File: name}
	}
	root := r.open(name, kind)
	if r.err != nil {
		r.err = fmt.Errorf("%s: %v %w", from.Place(), kind, r.err)
	}
	return root
}

// open returns the root of the named file, or an empty element if it fails.
func (r *reader) open(name string, wanted tiledfile.Kind) (root *tiledfile.Element) {
	content, err := r.readFile(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // fail names the file
	} else if err == nil {
		root, err = r.parser.Parse(name, content, wanted)
	}
	if err != nil {
		root = &tiledfile.Element{File: name}
		r.fail(root, "%w", err)
	}
	return root
}

func (r *reader) readFile(name string) ([]byte, error) {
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
