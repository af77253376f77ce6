package assetfile

import (
	"time"

	"github.com/escapement/escapement/tilemap"
)

// ShortSound is the length up to which a sound file is decoded whole when it is loaded, even if no Sound was asked for.
const ShortSound = 10 * time.Second

// MapCounts sums up a map. Hidden layers count too.
type MapCounts struct {
	TileLayers int
	Tiles      int // cells that are not empty
	Flipped    int // those of them with any flip flag
	Unknown    int // those of them that their tileset no longer has, and so are not drawn
	Objects    int // not counting the collision shapes of tiles
}

// CountMap walks the whole map and sums it up.
func CountMap(m *tilemap.Map) MapCounts {
	var counts MapCounts
	for _, layer := range m.Layers {
		counts.Objects += len(layer.Objects)
		if layer.Kind == tilemap.TileLayer {
			counts.TileLayers++
		}
		for _, cell := range layer.Cells(layer.Bounds) {
			counts.Tiles++
			if cell != cell.ID() {
				counts.Flipped++
			}
			if m.Tile(cell).Image.Path == "" {
				counts.Unknown++
			}
		}
	}
	return counts
}

// MapBytes returns about how much memory a map takes, without its images.
func MapBytes(m *tilemap.Map) int {
	const cellSize, objectSize = 4, 256
	counts := CountMap(m)
	total := counts.Objects * objectSize
	if m.Infinite { // its bounds may be mostly empty space, which is not stored
		return total + counts.Tiles*cellSize
	}
	return total + counts.TileLayers*m.Width*m.Height*cellSize
}
