package raster_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
)

func Example() {
	backend := raster.New()
	device := gfx.NewDevice(backend, gfx.Config{})
	for range 100 {
		device.Begin().Circle(geom.V(9, 9), 5, color.White)
		_ = device.End()
	}
	shot, _ := device.Screenshot()
	fmt.Println(shot.At(9, 9), "after painting", backend.Stats().Painted, "draw call")
	// Output: {255 255 255 255} after painting 1 draw call
}

// play runs random frames that draw between targets and rewrite an image, and
// returns the last. If watched, every frame is looked at, so none is skipped.
func play(t *testing.T, seed uint64, watched bool) []byte {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	random, d := rand.New(rand.NewPCG(seed, 0)), gfx.NewDevice(raster.New(), gfx.Config{Size: geom.V(32, 8)})
	pixels := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	var images [4]*gfx.Image // a picture, then three targets
	renew := func(i int) {
		images[i].Free()
		var err error
		if i == 0 {
			images[i], err = d.NewImage(pixels, gfx.ImageOptions{})
		} else {
			images[i], err = d.NewTarget(image.Pt(8, 8), gfx.ImageOptions{})
		}
		check(err)
	}
	for i := range images {
		renew(i)
	}
	var shot *image.NRGBA
	for frame := 20; frame >= 0; frame-- {
		c := d.Begin()
		for range 3 {
			to, shade := 1+random.IntN(3), gfx.Hex(random.Uint32())
			switch from := (to + 1 + random.IntN(3)) % 4; random.IntN(8) {
			case 0:
				renew(from)
			case 1:
				c.DrawTo(images[to], func(c *gfx.Canvas) { c.Clear(shade) })
			case 2, 3:
				pixels.SetNRGBA(random.IntN(4), random.IntN(4), shade)
				check(images[0].SetPixels(pixels))
			default:
				c.DrawTo(images[to], func(c *gfx.Canvas) { c.Sprite(images[from], geom.V(1, 0), gfx.Sprite{Fade: 0.3}) })
			}
		}
		for i, img := range images {
			c.Sprite(img, geom.V(float64(8*i), 0), gfx.Sprite{})
		}
		err := d.End()
		check(err)
		if watched || frame == 0 {
			shot, err = d.Screenshot()
			check(err)
		}
	}
	return shot.Pix
}

func TestSkippingFramesNeverChangesThePicture(t *testing.T) {
	for seed := range uint64(40) {
		if !bytes.Equal(play(t, seed, false), play(t, seed, true)) {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestATargetThatIsNeverClearedDoesNotPileUp(t *testing.T) {
	b := raster.New()
	d := gfx.NewDevice(b, gfx.Config{})
	trail, _ := d.NewTarget(image.Pt(4, 4), gfx.ImageOptions{})
	for range 1500 {
		d.Begin().DrawTo(trail, func(c *gfx.Canvas) { c.Rect(c.Bounds(), nil) })
	}
	if b.Stats().Painted < 1000 {
		t.Errorf("only %d of 1500 draw calls have left the journal", b.Stats().Painted)
	}
}
