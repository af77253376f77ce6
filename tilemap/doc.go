// Package tilemap reads Tiled's orthogonal maps as plain data, and moves boxes
// through them.
//
// [Read] follows a map's tilesets and templates and settles everything that
// Tiled leaves to the reader: groups are folded into their layers, templates
// into their objects, and paths are made relative to the file system's root.
// What comes back holds no image and no pointer, and every position is in fixed
// point, so a title's rules can read it and still replay on any CPU. Nothing
// writes to a [Map] afterwards, and any number of goroutines may share one.
//
// Rules find things with [Map.Objects] and [Layer.At], and collide with
// [Walls.Sweep]. Drawing asks for the cells in view with [Map.CellsIn] and
// [Layer.Cells], and for their pictures with [Map.Animate], [Map.Tile] and
// [Map.Place].
package tilemap
