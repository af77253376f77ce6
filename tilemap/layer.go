package tilemap

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"slices"
	"sort"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/format/tiledfile"
	"github.com/escapement/escapement/internal/sorting"
)

// LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer   LayerKind = iota // see [Layer.At] and [Layer.Cells]
	ObjectLayer                  // see [Layer.Objects]
	ImageLayer                   // see [Layer.Image]
)

// Layer is one plane of a map: tiles, objects or a single image. Its visibility, opacity, tint, offset, parallax and
// properties include those of the groups that it is in.
type Layer struct {
	Kind        LayerKind
	ID          int // unique among the map's layers
	Name, Class string
	FullName    string // the names of its groups and its own, joined by "/"
	Properties  Properties

	Visible  bool
	Opacity  fixed.Num   // from 0 to 1
	Tint     color.NRGBA // white if there is none
	Offset   fixed.Vec   // in pixels
	Parallax fixed.Vec   // how fast it scrolls as the camera moves: (1, 1) is normal, and less looks farther away
	// Scale is 0, unless LDtk's parallax also resizes the layer. It is then the factor, and the map's top left corner is both
	// the centre of the scaling and the layer's parallax origin.
	Scale fixed.Num

	// CellSize is set if the layer has a grid of its own, as in LDtk.
	CellSize fixed.Vec
	// Tiles holds the pictures of an LDtk layer, in the order in which they are drawn. A cell can have any number.
	// [Layer.At] gives the top one, or in an IntGrid layer the cell's value.
	Tiles []PlacedTile

	// Bounds encloses a tile layer's cells. In an infinite map it can start below zero.
	Bounds image.Rectangle

	// Objects holds an object layer's objects, in the order in which they are drawn.
	Objects []Object

	// Image is an image layer's picture. Its top left corner lies at Offset.
	Image            Image
	ImageSource      image.Rectangle // the part of it that is drawn, or zero for all
	ImageSize        fixed.Vec       // how large that is drawn, or zero for its own size
	RepeatX, RepeatY bool            // whether copies of Image fill the view along that axis

	runs             []cellRun // sorted by row, then column
	leftward, upward bool
	pivot            fixed.Vec // with CellSize, the point that a tile and its cell share, from 0 to 1
	index            boxIndex
}

// PlacedTile is one picture in an LDtk layer. It is drawn at [Map.Place], moved by Shift.
type PlacedTile struct {
	At      image.Point // the cell that holds most of it
	Cell    Cell
	Shift   fixed.Vec
	Opacity fixed.Num
}

func plainLayer() Layer {
	return Layer{Visible: true, Opacity: fixed.One, Parallax: fixed.V(1, 1), Tint: white}
}

// A cellRun is consecutive cells of one row. Storing only the runs that the file has keeps an infinite map small, however
// far apart its filled areas are.
type cellRun struct {
	x, y  int
	cells []Cell
}

func (s cellRun) end() int { return s.x + len(s.cells) }

// At returns the cell in column x of row y. Outside the layer it is empty.
func (l *Layer) At(x, y int) Cell {
	if i := l.findRun(x, y); i < len(l.runs) {
		if s := l.runs[i]; s.y == y && s.x <= x {
			return s.cells[x-s.x]
		}
	}
	return 0
}

// Cells yields the column, row and content of each cell in area that is not empty, row by row, in the map's render order.
func (l *Layer) Cells(area image.Rectangle) iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) { l.walk(area.Intersect(l.Bounds), yield) }
}

// AllCells is [Layer.Cells] with the empty cells too.
func (l *Layer) AllCells(area image.Rectangle) iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) {
		area := area.Intersect(l.Bounds)
		for y, stop, step := loopBounds(area.Min.Y, area.Max.Y, l.upward); y != stop; y += step {
			for x, stop, step := loopBounds(area.Min.X, area.Max.X, l.leftward); x != stop; x += step {
				if !yield(image.Pt(x, y), l.At(x, y)) {
					return
				}
			}
		}
	}
}

func (l *Layer) walk(area image.Rectangle, yield func(image.Point, Cell) bool) {
	for y, stop, step := loopBounds(area.Min.Y, area.Max.Y, l.upward); y != stop; y += step {
		last := min(l.findRun(area.Max.X, y)+1, len(l.runs))
		for i, stop, step := loopBounds(l.findRun(area.Min.X, y), last, l.leftward); i != stop; i += step {
			if s := l.runs[i]; s.y == y && !s.walk(area, l.leftward, yield) {
				return
			}
		}
	}
}

func (s cellRun) walk(area image.Rectangle, leftward bool, yield func(image.Point, Cell) bool) (more bool) {
	for x, stop, step := loopBounds(max(s.x, area.Min.X), min(s.end(), area.Max.X), leftward); x != stop; x += step {
		if cell := s.cells[x-s.x]; cell != 0 && !yield(image.Pt(x, s.y), cell) {
			return false
		}
	}
	return true
}

// loopBounds sets up a loop from lo up to but not including hi, or the same backwards.
func loopBounds(lo, hi int, backwards bool) (start, stop, step int) {
	if hi = max(lo, hi); backwards {
		return hi - 1, lo - 1, -1
	}
	return lo, hi, 1
}

// findRun returns the index of the first run that holds (x, y) or comes after it.
func (l *Layer) findRun(x, y int) int {
	return sort.Search(len(l.runs), func(i int) bool {
		s := &l.runs[i]
		return s.y > y || s.y == y && s.end() > x
	})
}

// layers adds the layers in e, which is the map or a group.
func (r *reader) layers(e *tiledfile.Element, group Layer) {
	for _, child := range e.Children {
		switch child.Name {
		case "group":
			r.layers(child, r.layer(child, group))
		case "layer":
			r.result.Layers = append(r.result.Layers, r.tileLayer(child, r.layer(child, group)))
		case "objectgroup":
			r.result.Layers = append(r.result.Layers, r.objectLayer(child, r.layer(child, group)))
		case "imagelayer":
			r.result.Layers = append(r.result.Layers, r.imageLayer(child, r.layer(child, group)))
		}
	}
}

// layer reads what all kinds of layer have in common, and combines it with their group's.
func (r *reader) layer(e *tiledfile.Element, group Layer) Layer {
	l := group
	l.ID, l.Name, l.Class = r.countAttr(e, "id", 0), e.Attr("name", ""), e.Class("")
	if l.FullName = l.Name; group.FullName != "" {
		l.FullName = group.FullName + "/" + l.Name
	}
	r.countElements(e, len(l.FullName)/64)
	l.Properties = r.inherit(e, group.Properties, r.withDefaults(e, l.Class, r.properties(e, nil)))
	l.Visible = r.boolAttr(e, "visible", true) && group.Visible
	l.Opacity = r.numAttr(e, "opacity", fixed.One).Clamp(0, fixed.One).Mul(group.Opacity)
	l.Tint = multiply(r.colorAttr(e, "tintcolor", white), group.Tint)
	l.Offset = r.vecAttr(e, "offsetx", "offsety", fixed.Vec{}).Add(group.Offset)
	l.Parallax = times(r.vecAttr(e, "parallaxx", "parallaxy", fixed.V(1, 1)), group.Parallax)
	return l
}

func (r *reader) tileLayer(e *tiledfile.Element, l Layer) Layer {
	l.Kind = TileLayer
	data := e.Child("data")
	corner := r.corner(e, "x", "y") // early versions of Tiled moved layers by whole cells
	switch {
	case data == nil && !r.result.Infinite:
		r.fail(e, "layer %q has no data", l.Name)
	case data == nil:
	case data.Child("chunk") != nil || r.result.Infinite && data.Blank():
		for chunk := range data.All("chunk") {
			r.addCells(&l, r.area(chunk, 0, 0).Add(corner), data, chunk)
		}
	default:
		r.addCells(&l, r.area(e, r.result.Width, r.result.Height).Add(r.corner(e, "startx", "starty")), data, data)
	}
	sorting.Sort(l.runs, func(a, b cellRun) int { return cmp.Or(a.y-b.y, a.x-b.x) })
	for i := 1; i < len(l.runs); i++ {
		if a, b := l.runs[i-1], l.runs[i]; a.y == b.y && a.end() > b.x {
			r.fail(e, "layer %q has two chunks at column %d, row %d", l.Name, b.x, b.y)
		}
	}
	return l
}

func (r *reader) area(e *tiledfile.Element, width, height int) image.Rectangle {
	return image.Rect(0, 0, r.intAttr(e, "width", width, 0, maxSide), r.intAttr(e, "height", height, 0, maxSide)).Add(r.corner(e, "x", "y"))
}

func (r *reader) corner(e *tiledfile.Element, x, y string) image.Point {
	return image.Pt(r.intAttr(e, x, 0, -maxSide, maxSide), r.intAttr(e, y, 0, -maxSide, maxSide))
}

// addCells fills area from the text of content, which is encoded as data says.
func (r *reader) addCells(l *Layer, area image.Rectangle, data, content *tiledfile.Element) {
	r.claimCells(content, l.Name, area.Size())
	if r.err != nil || area.Empty() {
		return
	}
	cells, err := r.decoder.decode(content.Body, data.Attr("encoding", ""), data.Attr("compression", ""), area.Dx()*area.Dy())
	if err != nil {
		r.fail(content, "layer %q: %w", l.Name, err)
		return
	}
	for i, cell := range cells {
		cells[i] = r.checkCell(content, cell)
	}
	l.Bounds = l.Bounds.Union(area)
	y := area.Min.Y
	for row := range slices.Chunk(cells, area.Dx()) {
		l.runs = append(l.runs, cellRun{area.Min.X, y, row})
		y++
	}
}

// checkCell returns cell, without flags if it is empty. As in Tiled, an ID past
// the end of its tileset is let through, but one with no tileset is an error.
func (r *reader) checkCell(e *tiledfile.Element, cell Cell) Cell {
	if cell.ID() == 0 {
		return 0
	}
	if sets := r.result.Tilesets; len(sets) == 0 || cell.ID() < sets[0].FirstID {
		r.fail(e, "tile %d belongs to no tileset", cell.ID())
	}
	return cell
}

func (r *reader) objectLayer(e *tiledfile.Element, l Layer) Layer {
	l.Kind, l.Objects = ObjectLayer, r.objects(e, l.Offset)
	if e.Attr("draworder", "topdown") == "topdown" {
		sorting.Stable(l.Objects, func(a, b Object) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	}
	return l
}

func (r *reader) imageLayer(e *tiledfile.Element, l Layer) Layer {
	l.Kind, l.Image = ImageLayer, r.image(e)
	if e.Attr("offsetx", "") == "" { // early versions of Tiled kept it in x and y, and later ones wrote both
		l.Offset = l.Offset.Add(r.vecAttr(e, "x", "y", fixed.Vec{}))
	}
	l.RepeatX, l.RepeatY = r.boolAttr(e, "repeatx", false), r.boolAttr(e, "repeaty", false)
	return l
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

func multiply(a, b color.NRGBA) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}
