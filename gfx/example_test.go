package gfx_test

import (
	"fmt"
	"image"
	"log"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
)

func Example() {
	draw := func(c *gfx.Canvas) {
		c.Clear(gfx.Hex(0x101830))
		c.SetCamera(gfx.Camera{Center: geom.V(1000, 1000)})
		c.Circle(geom.V(1000, 1000), 20, gfx.Hex(0xffc46b))
		c.ResetCamera()
		c.Text("Score", geom.V(8, 8), gfx.TextStyle{Size: 14})
	}

	// The app does the rest for a title.
	device := gfx.NewDevice(raster.New(), gfx.Config{})
	device.Resize(image.Pt(1280, 720))
	draw(device.Begin())
	if err := device.End(); err != nil {
		log.Fatal(err)
	}
	shot, err := device.Screenshot()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shot.At(640, 360), "in", device.Stats().DrawCalls, "draw call")
	// Output: {255 196 107 255} in 1 draw call
}
