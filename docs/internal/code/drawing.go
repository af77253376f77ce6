package code

import (
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
)

// Draw draws a [World].
func Draw(c *gfx.Canvas, v loop.View[World], moth *gfx.Image) {
	player := sim.Blend(v.Prev.Player, v.Cur.Player, v.Alpha).Float()
	c.Clear(gfx.Hex(0x0b0d1a))

	c.SetCamera(gfx.Camera{Center: player, Zoom: 2})
	c.Glow(player, 80, gfx.Alpha(gfx.Hex(0xffc060), 0.6))
	c.Sprite(moth, player, gfx.Sprite{Centered: true, Rotation: v.Time.Seconds()})

	c.ResetCamera()
	c.Number(int(v.Cur.Score), geom.V(632, 8), gfx.TextStyle{Align: gfx.Right})
}
