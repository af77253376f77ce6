package inspect

import (
	"image/color"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/hidden"
)

func (in *Inspector) toggleShapes() { in.HideShapes = !in.HideShapes }

// keepShapes copies the shapes, since the next tick may run before they are drawn.
func (in *Inspector) keepShapes() {
	if in.shapes = in.shapes[:0]; in.timeline != nil && !in.HideShapes {
		in.shapes = append(in.shapes, in.timeline.Shapes()...)
	}
}

func (in *Inspector) drawShapes(c *gfx.Canvas) {
	c.Reset()
	c.SetCamera(hidden.Of(c.Device()).LastCamera())
	unit := c.PixelSize() * in.scale
	for _, s := range in.shapes {
		switch at := s.From.Float(); {
		case s.Text != "":
			c.Text(s.Text, at, gfx.TextStyle{Size: textSize * unit, Color: s.Color, Outline: color.Black})
		case s.Radius > 0:
			c.StrokeCircle(at, s.Radius.Float(), 1.5*unit, s.Color)
		default:
			c.Line(at, s.To.Float(), 1.5*unit, s.Color)
		}
	}
}
