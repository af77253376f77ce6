package tilemap

import (
	"image"
	"slices"

	"github.com/escapement/escapement/geom/fixed"
)

// Place returns where, in the map's pixels, to draw c in the layer's cell at.
// A tile that is larger than the grid stands on its cell's bottom left corner.
func (m *Map) Place(l *Layer, at image.Point, c Cell) fixed.Rect {
	set := m.Tileset(c)
	if set == nil {
		return fixed.Rect{}
	}
	natural, cell := set.tile(c.ID()).size(), m.CellSize()
	room := set.room(natural, cell)
	size, offset := set.fit(natural, room)
	if c.Has(FlipDiagonal) {
		size.X, size.Y, room.X, room.Y = size.Y, size.X, room.Y, room.X
	}
	corner := fixed.Vec{X: cell.X.Times(at.X), Y: cell.Y.Times(at.Y+1) - room.Y}
	return centred(size, room).Move(corner).Move(l.Offset).Move(offset)
}

// room returns the size that a tile layer gives a picture.
func (s *Tileset) room(natural, cell fixed.Vec) fixed.Vec {
	if s.fitGrid {
		return cell
	}
	return natural
}

// fit returns the size at which a picture is drawn in room, and the tileset's
// offset, which stretches with the picture.
func (s *Tileset) fit(natural, room fixed.Vec) (size, offset fixed.Vec) {
	if natural == room || natural.X == 0 || natural.Y == 0 {
		return room, s.Offset
	}
	size = room
	if s.keepForm {
		size.X = min(room.X, room.Y.Mul(natural.X).Div(natural.Y))
		size.Y = min(room.Y, room.X.Mul(natural.Y).Div(natural.X))
	}
	return size, fixed.Vec{X: s.Offset.X.Mul(size.X).Div(natural.X), Y: s.Offset.Y.Mul(size.Y).Div(natural.Y)}
}

// centred returns a box of the given size in the middle of room.
func centred(size, room fixed.Vec) fixed.Rect {
	return fixed.Rect{X: (room.X - size.X) / 2, Y: (room.Y - size.Y) / 2, W: size.X, H: size.Y}
}

func (t Tile) size() fixed.Vec { return fixed.V(t.Source.Dx(), t.Source.Dy()) }

// overhang returns how far the tiles can reach outside a cell, however they are flipped.
func (s *Tileset) overhang(cell fixed.Vec) fixed.Num {
	var farthest fixed.Num
	measure := func(natural fixed.Vec) {
		room := s.room(natural, cell)
		_, offset := s.fit(natural, room)
		farthest = max(farthest, max(0, max(room.X, room.Y)-min(cell.X, cell.Y))+max(offset.X.Abs(), offset.Y.Abs()))
	}
	measure(fixed.V(s.TileWidth, s.TileHeight))
	for _, tile := range s.Tiles {
		measure(tile.size())
	}
	return farthest
}

// anchor returns the point of a box that an alignment names, from 0 to 1.
func anchor(alignment string) fixed.Vec {
	i := slices.Index([]string{
		"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright",
	}, alignment)
	if i < 0 {
		return fixed.V(0, 1)
	}
	return fixed.V(i%3, i/3).Scale(fixed.Half)
}
