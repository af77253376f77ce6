package scene

import (
	"image/color"
	"math"

	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
)

var (
	dry, wet             = gfx.Hex(0x9fb35a), gfx.Hex(0x24593c)
	sand, shallows, pond = gfx.Hex(0xb8b47e), gfx.Hex(0x6cbcc4), gfx.Hex(0x3f93b5)
	light                = gfx.Hex(0xfff0a0)
)

// buildGround colours the soil in view by how wet it is.
func (s *Scene) buildGround(w *forest.World) {
	corner := func(column, row int) gfx.Corner {
		water := w.Soil.Water[min(row, s.side-1)*s.side+min(column, s.side-1)]
		return gfx.Corner{At: geom.V(float64(column), float64(row)).Scale(forest.PlotSize), Color: gfx.Mix(dry, wet, water.Float())}
	}
	s.ground.Clear()
	for row := s.plots.Min.Y; row < s.plots.Max.Y; row++ {
		for column := s.plots.Min.X; column < s.plots.Max.X; column++ {
			s.ground.Quad(corner(column, row), corner(column+1, row), corner(column+1, row+1), corner(column, row+1))
		}
	}
}

// drawPonds draws every shore before any water, so that neighbouring plots run together.
func (s *Scene) drawPonds(c *gfx.Canvas, v loop.View[forest.World]) {
	for _, layer := range [...]struct {
		radius float64
		color  color.NRGBA
	}{{22, sand}, {20, shallows}, {17.6, pond}} {
		for row := s.plots.Min.Y; row < s.plots.Max.Y; row++ {
			for column := s.plots.Min.X; column < s.plots.Max.X; column++ {
				if v.Cur.Soil.Pond(row*s.side + column) {
					lap := math.Sin(v.Time.Seconds()*1.5+float64(column+2*row)) * 0.6
					c.Circle(center(column, row), layer.radius+lap, layer.color)
				}
			}
		}
	}
}

// drawRain lets a drop fall on each plot under a shower, over and over.
func (s *Scene) drawRain(c *gfx.Canvas, v loop.View[forest.World]) {
	for row := s.plots.Min.Y; row < s.plots.Max.Y; row++ {
		rain := v.Cur.Rain(row).Float()
		for column := s.plots.Min.X; column < s.plots.Max.X && rain > 0; column++ {
			_, scatter := math.Modf(float64(column*column*7+row*row*13+column*row) * math.Phi)
			_, fallen := math.Modf(v.Time.Seconds()*2 + scatter*17)
			at := center(column, row).Add(geom.V(scatter*forest.PlotSize-fallen*10, fallen*50-40))
			c.Line(at, at.Add(geom.V(-1.6, 8)), 0.5, gfx.Alpha(cream, rain*0.5))
		}
	}
}
