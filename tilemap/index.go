package tilemap

import (
	"cmp"
	"image"
	"slices"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/sorting"
)

// AppendInView appends the index of each of [Layer.Objects], or of [Layer.Tiles], whose picture may show in view, in the order
// in which they are drawn. The others cost next to nothing.
func (l *Layer) AppendInView(indexes []int, view fixed.Rect) []int {
	x := &l.index
	if len(x.objects) != len(l.Objects) || len(l.Objects) > 0 && &x.objects[0] != &l.Objects[0] { // a title's changed copy
		for i := range l.Objects {
			indexes = append(indexes, i)
		}
		return indexes
	}
	start := len(indexes)
	indexes = x.search(indexes, wholePixels(view), len(x.tiers)-1, 0)
	slices.Sort(indexes[start:])
	return indexes
}

// A boxIndex finds the boxes that overlap a view. It keeps them in Z order, in which neighbours lie close together.
type boxIndex struct {
	places  []int32             // where each box of the first tier is in the layer
	tiers   [][]image.Rectangle // a box of a later tier encloses branching boxes of the one before
	objects []Object            // what it was built from
}

const branching = 8

// newBoxIndex indexes those of count boxes that are not empty.
func newBoxIndex(count int, box func(int) fixed.Rect) (x boxIndex) {
	type entry struct {
		key   uint64
		place int32
		box   image.Rectangle
	}
	var entries []entry
	for i := range count {
		if b := box(i); !b.Empty() {
			pixels := wholePixels(b)
			entries = append(entries, entry{spreadBits(pixels.Min.X) | spreadBits(pixels.Min.Y)<<1, int32(i), pixels})
		}
	}
	sorting.Sort(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	var tier []image.Rectangle
	for _, e := range entries {
		x.places, tier = append(x.places, e.place), append(tier, e.box)
	}
	for len(tier) > 0 {
		x.tiers = append(x.tiers, tier)
		if len(tier) <= branching {
			break
		}
		above := make([]image.Rectangle, (len(tier)+branching-1)/branching)
		for i, b := range tier {
			above[i/branching] = above[i/branching].Union(b)
		}
		tier = above
	}
	return x
}

// search appends what overlaps view under the boxes of a tier from first on.
func (x *boxIndex) search(found []int, view image.Rectangle, tier, first int) []int {
	for i := first; tier >= 0 && i < min(first+branching, len(x.tiers[tier])); i++ {
		switch {
		case !x.tiers[tier][i].Overlaps(view):
		case tier == 0:
			found = append(found, int(x.places[i]))
		default:
			found = x.search(found, view, tier-1, i*branching)
		}
	}
	return found
}

func wholePixels(r fixed.Rect) image.Rectangle {
	return image.Rect(r.X.Floor(), r.Y.Floor(), r.Max().X.Ceil(), r.Max().Y.Ceil())
}

// spreadBits puts a zero between the bits of a coordinate.
func spreadBits(n int) (spread uint64) {
	for bit := range 32 {
		spread |= uint64(uint32(n)>>bit&1) << (2 * bit)
	}
	return spread
}

// prepareForDrawing works out what culling needs, once all tilesets and layers are read.
func (m *Map) prepareForDrawing() {
	for _, set := range m.Tilesets {
		m.overhang = max(m.overhang, set.overhang(m.CellSize(), m.Orientation == Hexagonal))
	}
	for i := range m.Layers {
		l := &m.Layers[i]
		l.index = newBoxIndex(len(l.Tiles)+len(l.Objects), func(j int) fixed.Rect {
			if l.Kind == ObjectLayer {
				return l.Objects[j].reach()
			}
			return m.Place(l, l.Tiles[j].At, l.Tiles[j].Cell).Move(l.Tiles[j].Shift)
		})
		l.index.objects = l.Objects
	}
}

// reach returns a box around the object's picture as it is turned.
func (o *Object) reach() fixed.Rect {
	picture := o.Picture()
	if o.Rotation == 0 || picture.Empty() {
		return picture
	}
	middle := picture.Center().Sub(o.Position).Rotate(o.Rotation).Add(o.Position)
	diagonal := picture.Size().Len()
	return fixed.Around(middle, fixed.Vec{X: diagonal, Y: diagonal})
}
