package scanline_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/scanline"
)

func Example() {
	t := scanline.New(gfx.Vertex{}, gfx.Vertex{X: 4}, gfx.Vertex{Y: 2})
	for span := range t.Spans(image.Rect(0, 0, 9, 9)) {
		fmt.Printf("%+v\n", span)
	}
	// Output:
	// {Y:0 X0:0 X1:3}
	// {Y:1 X0:0 X1:1}
}

func TestAFanCoversEveryPixelOnce(t *testing.T) {
	random, corners := rand.New(rand.NewPCG(1, 2)), []gfx.Vertex{{}, {X: 8}, {X: 8, Y: 8}, {Y: 8}}
	for range 200 {
		// Halves put many centres exactly on an edge.
		hub := gfx.Vertex{X: float32(random.IntN(17)) / 2, Y: float32(random.IntN(17)) / 2}
		var hits [64]int
		for i := range corners {
			triangle := scanline.New(hub, corners[i], corners[(i+1)%4])
			for s := range triangle.Spans(image.Rect(-9, -9, 99, 99)) {
				for x := s.X0; x < s.X1; x++ {
					hits[8*s.Y+x]++
				}
			}
		}
		for i, n := range hits {
			if n != 1 {
				t.Fatalf("around %v, pixel %d is drawn %d times", hub, i, n)
			}
		}
	}
}
