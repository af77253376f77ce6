package code

import (
	"image"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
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

// Minimap is a picture that is drawn once.
type Minimap struct{ target *gfx.Image }

// Enter makes it.
func (m *Minimap) Enter(f *states.Frame) (err error) {
	m.target, err = f.Graphics.NewTarget(image.Pt(64, 64), gfx.ImageOptions{})
	f.Graphics.DrawTo(m.target, m.paint) // in Enter
	return err
}

func (m *Minimap) paint(c *gfx.Canvas) { c.Clear(gfx.Hex(0x204020)) }

// Draw shows it.
func (m *Minimap) Draw(c *gfx.Canvas) {
	if m.target.Lost() { // in Draw, which also runs under an overlay
		c.DrawTo(m.target, m.paint)
	}
	c.Sprite(m.target, geom.V(8, 8), gfx.Sprite{})
}
