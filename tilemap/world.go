package tilemap

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/format/ldtkfile"
	"github.com/escapement/escapement/internal/format/tiledfile"
)

// World is an LDtk project or a Tiled world: a list of levels, each of which is read as a [Map] when it is needed.
type World struct {
	Levels []Level

	file    string
	byName  map[string]int
	project *ldtkProject // nil for Tiled
	maps    []string     // the file of each level, for Tiled
}

// Level says where a map lies in its [World].
type Level struct {
	// Name is LDtk's identifier, after that of its world and a slash if the project has several.
	// For Tiled it is the map's path from the world's folder, with no "../" and no extension.
	Name string
	// Box is in the world's pixels. Positions in the level's Map are measured from its top left corner.
	Box fixed.Rect
	// Depth is the floor that it is on, in an LDtk world with several.
	Depth int

	world int // its place among the project's worlds
}

// ReadWorld returns the LDtk project or Tiled world at name in fsys. It opens no other file.
func ReadWorld(fsys fs.FS, name string) (*World, error) {
	r := newReader(fsys)
	w := r.world(name, r.content(name))
	if r.err != nil {
		return nil, r.err
	}
	return w, nil
}

// Read returns the level of the given name, or the first for "". fsys is the one that w was read from. Unlike the function
// [Read], it does not scan the world's file again, so it suits reading many levels.
func (w *World) Read(fsys fs.FS, level string) (*Map, error) {
	r := newReader(fsys)
	r.readLevel(w, level)
	return r.finish()
}

// isWorld reports whether a file is for [reader.world]. A Tiled world is told by its name, as Tiled itself does,
// unless it holds a map.
func isWorld(name string, content []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	return ldtkfile.Sniff(content) || (extension == ".world" || extension == ".ldtk") && tiledfile.Sniff(content) != tiledfile.Map
}

func (r *reader) world(name string, content []byte) *World {
	w := &World{file: name, byName: map[string]int{}}
	if strings.EqualFold(path.Ext(name), ".world") {
		r.tiledWorld(w, r.parse(name, content, tiledfile.World))
	} else {
		r.ldtkWorld(w, content)
	}
	if len(w.Levels) > maxLevels {
		r.fail(inFile(name), "it has more than the limit of %d levels", maxLevels)
	}
	for i, level := range slices.Backward(w.Levels) { // a Tiled world can show one map twice
		w.byName[level.Name] = i
	}
	return w
}

// readLevel reads the named level of w, or its first if name is empty.
func (r *reader) readLevel(w *World, name string) {
	i, found := w.byName[name]
	switch {
	case r.err != nil:
		return
	case len(w.Levels) == 0:
		r.fail(inFile(w.file), "it has no levels")
		return
	case !found && name != "":
		r.fail(inFile(w.file), "it has no level named %q: the first of its %d is %q", name, len(w.Levels), w.Levels[0].Name)
		return
	case w.project != nil:
		r.readLDtkLevel(w, i)
	default:
		r.readMap(r.openReferenced(inFile(w.file), w.maps[i], tiledfile.Map))
	}
	m := r.result
	m.Level = w.Levels[i]
	for j, other := range w.Levels {
		if j != i && m.Level.adjoins(other) {
			m.Neighbors = append(m.Neighbors, other)
		}
	}
}

// adjoins reports whether two levels touch on one floor, if only at a corner, or overlap on floors next to each other.
func (l Level) adjoins(other Level) bool {
	switch l.Depth - other.Depth {
	case 0:
		return l.world == other.world && l.Box.Inset(-1).Overlaps(other.Box)
	case -1, 1:
		return l.world == other.world && l.Box.Overlaps(other.Box)
	}
	return false
}

func (r *reader) tiledWorld(w *World, root *tiledfile.Element) {
	const far = 1 << 29
	number := func(e *tiledfile.Element, name string, fallback int) int {
		return r.intAttr(e, name, fallback, -far, far)
	}
	add := func(ref string, box fixed.Rect) {
		ref = path.Clean(strings.ReplaceAll(ref, `\`, "/"))
		w.Levels = append(w.Levels, Level{Name: strings.ReplaceAll(strings.TrimSuffix(ref, path.Ext(ref)), "../", ""), Box: box})
		w.maps = append(w.maps, r.locate(root, ref))
	}
	for e := range root.All("map") {
		if e.Attr("fileName", "") == "" {
			r.fail(e, "a map has no fileName")
		}
		add(e.Attr("fileName", ""), fixed.R(number(e, "x", 0), number(e, "y", 0), number(e, "width", 0), number(e, "height", 0)))
	}
	for e := range root.All("pattern") {
		pattern := r.pattern(e)
		if r.err != nil || len(w.Levels) > maxLevels {
			return
		}
		step := fixed.V(number(e, "multiplierX", 1), number(e, "multiplierY", 1))
		first := fixed.R(number(e, "offsetX", 0), number(e, "offsetY", 0),
			number(e, "mapWidth", step.X.Abs().Floor()), number(e, "mapHeight", step.Y.Abs().Floor()))
		for _, name := range r.matching(path.Dir(w.file), pattern.MatchString) {
			numbers := pattern.FindStringSubmatch(name)
			add(name, first.Move(fixed.Vec{
				X: step.X.Mul(r.numInAttr(e, "regexp", numbers[1])), Y: step.Y.Mul(r.numInAttr(e, "regexp", numbers[2])),
			}))
		}
	}
}

// pattern compiles the expression with which a Tiled world finds its maps, and their columns and rows.
func (r *reader) pattern(e *tiledfile.Element) *regexp.Regexp {
	const maxLength = 1024
	text := e.Attr("regexp", "")
	if r.countElements(e, 1024); len(text) > maxLength { // each is tried on a whole folder, so it counts for more
		r.fail(e, "a pattern is longer than the limit of %d bytes", maxLength)
		return nil
	}
	pattern, err := regexp.Compile(text)
	if err == nil && pattern.NumSubexp() != 2 {
		err = fmt.Errorf("it captures %d values, and must capture a column and a row", pattern.NumSubexp())
	}
	if err != nil {
		r.fail(e, "the pattern %#.60q: %w", text, err)
	}
	return pattern
}
