package tilemap

// Cell is what a layer holds at one place: a tile's ID among all the map's
// tilesets, and how the tile is flipped. Zero is empty.
type Cell uint32

// The flags in a Cell. The diagonal flip swaps x and y, and is applied first.
const (
	FlipX        Cell = 1 << 31
	FlipY        Cell = 1 << 30
	FlipDiagonal Cell = 1 << 29
)

// maxID also clears a fourth flag, which only hexagonal maps use but others can keep.
const maxID = 1<<28 - 1

// ID returns c without its flags.
func (c Cell) ID() Cell { return c & maxID }

// Has reports whether c has the given flag.
func (c Cell) Has(flag Cell) bool { return c&flag != 0 }

// showing returns the tile id, flipped as c is.
func (c Cell) showing(id Cell) Cell { return c&^maxID | id }
