package tilemap

import (
	"image"
	"image/color"
	"iter"
	"slices"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/format/tiledfile"
)

// Map is a level. Treat it, and all that it holds, as read-only.
type Map struct {
	// Width and Height are in cells, as the file declares them. An infinite
	// map's layers can reach beyond them: see [Layer.Bounds].
	Width, Height int
	Infinite      bool
	// TileWidth and TileHeight are the size of a cell, in pixels.
	TileWidth, TileHeight int

	Class          string
	Properties     Properties
	Background     color.NRGBA // transparent if the map sets none
	ParallaxOrigin fixed.Vec   // all layers line up when this is in the middle of the view

	Tilesets []Tileset // in order of their first IDs
	Layers   []Layer   // from the back to the front, without groups

	overhang fixed.Num // how far any tile's picture can reach outside its cell
}

// CellSize returns the size of a cell, in pixels.
func (m *Map) CellSize() fixed.Vec { return fixed.V(m.TileWidth, m.TileHeight) }

// Size returns the declared size of the map, in pixels.
func (m *Map) Size() fixed.Vec { return fixed.V(m.Width*m.TileWidth, m.Height*m.TileHeight) }

// Layer returns the first layer with the given name, or nil. Layers of the same
// name are told apart by [Layer.FullName], as in "Cave/Walls".
func (m *Map) Layer(name string) *Layer {
	for i := range m.Layers {
		if l := &m.Layers[i]; l.Name == name || l.FullName == name {
			return l
		}
	}
	return nil
}

// Objects yields the objects of the given class in every layer, hidden ones too. The empty class yields all objects.
func (m *Map) Objects(class string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for i := range m.Layers {
			objects := m.Layers[i].Objects
			for j := range objects {
				if (class == "" || objects[j].Class == class) && !yield(&objects[j]) {
					return
				}
			}
		}
	}
}

// Object returns the first object with the given name, or nil.
func (m *Map) Object(name string) *Object {
	for object := range m.Objects("") {
		if object.Name == name {
			return object
		}
	}
	return nil
}

// ObjectByID returns the object that a property of type "object" refers to, or nil.
func (m *Map) ObjectByID(id int) *Object {
	for object := range m.Objects("") {
		if id != 0 && object.ID == id {
			return object
		}
	}
	return nil
}

// CellAt returns the column and row of the layer's cell that holds point.
func (m *Map) CellAt(l *Layer, point fixed.Vec) image.Point {
	point, size := point.Sub(l.Offset), m.CellSize()
	return image.Pt(cellIndex(point.X, size.X), cellIndex(point.Y, size.Y))
}

// CellsIn returns the layer's cells whose pictures may show in view, allowing
// for tiles that are larger than the grid. Parallax is left to the caller.
func (m *Map) CellsIn(l *Layer, view fixed.Rect) image.Rectangle {
	view = view.Inset(-m.overhang)
	last := m.CellAt(l, view.Max().Sub(fixed.Vec{X: 1, Y: 1}))
	return image.Rectangle{Min: m.CellAt(l, view.Min()), Max: last.Add(image.Pt(1, 1))}.Intersect(l.Bounds)
}

// Images returns every image that drawing the map needs, each once.
func (m *Map) Images() []Image {
	var images []Image
	seen := map[Image]bool{}
	add := func(img Image) {
		if img.Path != "" && !seen[img] {
			seen[img] = true
			images = append(images, img)
		}
	}
	for _, set := range m.Tilesets {
		add(set.Image)
		for _, tile := range set.Tiles {
			add(tile.Image)
		}
	}
	for _, layer := range m.Layers {
		add(layer.Image)
	}
	return images
}

func (r *reader) readMap(e *tiledfile.Element) {
	if orientation := e.Attr("orientation", "orthogonal"); orientation != "orthogonal" {
		r.fail(e, "the map is %s, and only orthogonal maps are read", orientation)
	}
	m := r.result
	m.Infinite = r.boolAttr(e, "infinite", false)
	m.Width, m.Height = r.intAttr(e, "width", 0, 0, maxSide), r.intAttr(e, "height", 0, 0, maxSide)
	m.TileWidth = r.intAttr(e, "tilewidth", 0, 1, maxTileSide)
	m.TileHeight = r.intAttr(e, "tileheight", 0, 1, maxTileSide)
	m.Class, m.Properties = e.Class(""), r.properties(e, nil)
	m.Background = r.colorAttr(e, "backgroundcolor", color.NRGBA{})
	m.ParallaxOrigin = r.vecAttr(e, "parallaxoriginx", "parallaxoriginy", fixed.Vec{})

	for child := range e.All("tileset") {
		m.Tilesets = append(m.Tilesets, r.tileset(child, Cell(r.intAttr(child, "firstgid", 1, 1, maxID))))
	}
	slices.SortStableFunc(m.Tilesets, func(a, b Tileset) int { return int(a.FirstID) - int(b.FirstID) })

	order := e.Attr("renderorder", "right-down")
	r.layers(e, Layer{
		Visible: true, Opacity: fixed.One, Parallax: fixed.V(1, 1), Tint: white,
		leftward: order == "left-down" || order == "left-up",
		upward:   order == "right-up" || order == "left-up",
	})
	for _, set := range m.Tilesets {
		m.overhang = max(m.overhang, set.overhang(m.CellSize()))
	}
}
