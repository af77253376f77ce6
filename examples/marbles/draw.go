package main

import (
	"image/color"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/states"
)

const holeSpacing, radius = 39.0, 14.0

var (
	middle     = geom.V(436, 178)
	undoButton = geom.R(40, 268, 88, 30)
	menuButton = geom.R(138, 268, 88, 30)

	felt, gold, cream = gfx.Hex(0x123a33), gfx.Hex(0xf2c66d), gfx.Hex(0xf4ecd8)
	glass             = [colours]color.NRGBA{gfx.Hex(0xe8504f), gfx.Hex(0x3fa9f0), gfx.Hex(0x58cf8a), gfx.Hex(0xf5c242), gfx.Hex(0xb583f0)}
)

func drawTable(c *gfx.Canvas) {
	c.VerticalGradient(c.Bounds(), felt, gfx.Hex(0x081c1a))
	c.Text("Marbles", geom.V(40, 48), gfx.TextStyle{Font: gfx.BoldFont(), Size: 36, Color: cream})
	c.RadialGradient(middle.Add(geom.V(4, 10)), 200, color.Black, gfx.Alpha(color.Black, 0))
	c.Circle(middle, 162, gfx.Hex(0x5a341c))
	c.RadialGradient(middle, 156, gfx.Hex(0xb07a45), gfx.Hex(0x84522a))
	c.StrokeCircle(middle, 156, 2, gfx.Hex(0xc08c55))
	c.StrokeCircle(middle, 147, 4, gfx.Hex(0x6b4020))
	for h := range holes {
		c.Circle(h.centre().Add(geom.V(0, 1.2)), 10, gfx.Hex(0xc7955f))
		c.Circle(h.centre(), 10, gfx.Hex(0x452712))
	}
}

// drawMarble draws a marble, if there is one, at a size and a height from 0 to 1.
func drawMarble(c *gfx.Canvas, at geom.Vec, colour uint8, size, height float64) {
	if colour == 0 || size == 0 {
		return
	}
	tint, r := glass[colour-1], radius*size*(1+height/4)
	c.RadialGradient(at.Add(geom.V(2, 4)), 1.4*r, gfx.Alpha(color.Black, 0.9-height/2), gfx.Alpha(color.Black, 0))
	at.Y -= 20 * height
	c.Circle(at, r, gfx.Mix(tint, color.Black, 0.35))
	c.RadialGradient(at.Sub(geom.V(r/10, r/10)), 0.85*r, gfx.Mix(tint, color.White, 0.25), gfx.Alpha(tint, 0.1))
	c.Circle(at.Sub(geom.V(r/3, r/2.6)), r/6, gfx.Alpha(color.White, 0.85))
}

func drawCaption(c *gfx.Canvas, left int, stuck bool) {
	hint := "Jump a marble over its neighbour and into a hole. Leave only one."
	if stuck {
		hint = "No jump is left. Undo, or restart from the menu."
	}
	c.Text(hint, geom.V(40, 100), gfx.TextStyle{Size: 13, Width: 190, Color: gfx.Alpha(cream, 0.7)})
	c.Number(left, geom.V(40, 216), gfx.TextStyle{Font: gfx.BoldFont(), Size: 48, Color: gold, VAlign: gfx.Baseline})
	c.Text("left on the board", geom.V(40, 224), gfx.TextStyle{Size: 13, Color: gfx.Alpha(cream, 0.7)})
}

func drawButton(c *gfx.Canvas, f *states.Frame, r geom.Rect, label string, enabled bool) {
	ink := gold
	if !enabled {
		ink = gfx.Alpha(gold, 0.35)
	} else if r.Contains(f.Input.Cursor.Pos) {
		c.RoundRect(r, r.H/2, gfx.Alpha(gold, 0.2))
	}
	c.StrokeRoundRect(r, r.H/2, 1.5, ink)
	c.Text(label, r.Center(), gfx.TextStyle{Size: 14, Color: ink, Align: gfx.Center, VAlign: gfx.Middle})
}
