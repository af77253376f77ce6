package rectpack_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/escapement/escapement/gfx/internal/rectpack"
)

func Example() {
	p := rectpack.New(image.Pt(16, 16))
	for range 3 {
		fmt.Println(p.Add(image.Pt(10, 8)))
	}
	// Output:
	// (0,0) true
	// (0,8) true
	// (0,0) false
}

func TestRectanglesNeverOverlapAndAllSpaceComesBack(t *testing.T) {
	area, random := image.Rect(0, 0, 250, 250), rand.New(rand.NewPCG(1, 2))
	p := rectpack.New(area.Size())
	var held []image.Rectangle
	for range 20000 {
		size := image.Pt(1+random.IntN(40), 1+random.IntN(40))
		at, ok := p.Add(size)
		if !ok {
			i := random.IntN(len(held))
			p.Remove(held[i])
			held = slices.Delete(held, i, i+1)
			continue
		}
		r := image.Rectangle{Min: at, Max: at.Add(size)}
		if !r.In(area) || slices.ContainsFunc(held, r.Overlaps) {
			t.Fatalf("%v is not free", r)
		}
		held = append(held, r)
	}
	for _, r := range held {
		p.Remove(r)
	}
	if _, ok := p.Add(area.Size()); !ok {
		t.Error("the emptied area is not whole again")
	}
}
