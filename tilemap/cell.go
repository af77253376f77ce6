package tilemap

// Cell is what a layer holds at one place: a tile's ID among all the map's
// tilesets, and how the tile is flipped. Zero is empty.
type Cell uint32

// The flags in a Cell, by what they swap. The diagonal flip is applied first.
const (
	FlipX        Cell = 1 << 31 // left for right
	FlipY        Cell = 1 << 30 // top for bottom
	FlipDiagonal Cell = 1 << 29 // x for y
)

// maxID is the mask of a tile ID. It also drops a fourth flag, which only hexagonal maps use but which can be left over in
// others.
const maxID = 1<<28 - 1

// ID returns c without its flags.
func (c Cell) ID() Cell { return c & maxID }

// Has reports whether c has any of flags.
func (c Cell) Has(flags Cell) bool { return c&flags != 0 }

// withID returns the tile id, flipped as c is.
func (c Cell) withID(id Cell) Cell { return c&^maxID | id }
