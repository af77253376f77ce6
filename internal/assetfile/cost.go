package assetfile

import (
	"time"

	"github.com/escapement/escapement/tilemap"
)

// ShortSound is the longest sound that is decoded whole without being asked to be.
const ShortSound = 10 * time.Second

// MapBytes returns about how much memory a map takes, without its images.
func MapBytes(m *tilemap.Map) int {
	const cellSize, objectSize = 4, 256
	total := m.Count().Objects * objectSize
	if m.Infinite { // its bounds may be mostly empty space, which is not stored
		return total + m.Count().Tiles*cellSize
	}
	return total + m.Count().TileLayers*m.Width*m.Height*cellSize
}
