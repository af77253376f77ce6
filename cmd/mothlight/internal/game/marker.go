package game

import (
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// drawLampMarkers marks, at the edge of the screen, the dark lamps that are out of sight.
func drawLampMarkers(c *gfx.Canvas, f *states.Frame, sheet *gfx.Sheet, w *rules.World, camera gfx.Camera) {
	if w.Since.Float() < bannerTime {
		return
	}
	for i := range w.Lamps {
		if at := camera.ToScreen(w.Lamps[i].Pos.Float(), c.Size()); !w.Lamps[i].Lit() && !c.Bounds().Contains(at) {
			drawIcon(c, sheet, lanternIcon, drawEdgeMarker(c, f, at, gold), 0.25, 0.15)
		}
	}
}

// drawPlayerMarkers puts each of several players' numbers over their head or, if they are out of sight, at the edge of the screen.
func drawPlayerMarkers(c *gfx.Canvas, f *states.Frame, w *rules.World, all *figures, camera gfx.Camera) {
	if w.Present.Count() == 1 {
		return
	}
	for player, l := range w.Lanterns(w.Present) {
		at := camera.ToScreen(all[player].at, c.Size())
		if c.Bounds().Contains(at) {
			at.Y -= 48*camera.Zoom + 6
		} else {
			at = drawEdgeMarker(c, f, at, playerStyles[player].color)
		}
		if l.Down {
			c.Circle(at, 7.5, crimson)
		}
		drawBadge(c, player, at)
	}
}

// drawEdgeMarker draws a disc at the edge of the screen that points at something beyond it, and returns the disc's centre.
func drawEdgeMarker(c *gfx.Canvas, f *states.Frame, target geom.Vec, hue color.NRGBA) geom.Vec {
	middle := c.Bounds().Center()
	away := target.Sub(middle)
	at := middle.Add(away.Scale(min((middle.X-18)/math.Abs(away.X), (playArea(f).Max().Y-middle.Y-12)/math.Abs(away.Y))))
	c.Circle(at, 8, gfx.Alpha(ink, 0.7))
	c.Circle(at.Add(away.Unit().Scale(11)), 1.8, hue)
	c.Circle(at.Add(away.Unit().Scale(15)), 1.1, hue)
	return at
}

// drawBadge draws a player's number on their colour.
func drawBadge(c *gfx.Canvas, player int, at geom.Vec) {
	style := caption(7.5, ink)
	style.Font = gfx.BoldFont()
	c.Circle(at, 5, playerStyles[player].color)
	c.Number(player+1, at, style)
}
