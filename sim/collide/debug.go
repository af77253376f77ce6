package collide

import (
	"image/color"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
)

// showReach is how far from a mover [Space.Show] shows tiles.
const showReach = 128

// Show gives the inspector the outlines of the space's bodies, of movers, and of the tiles within 128 pixels of those.
// Solids are red, one-way platforms yellow, ladders green and sensors blue. A mover is white, with where it is going in the
// next tenth of a second. Without an inspector it does nothing.
func (s *Space) Show(t *sim.Tick, movers ...*Mover) {
	d := t.Debug()
	if d == nil {
		return
	}
	for i := range s.Bodies {
		s.Bodies[i].Shape.show(d, s.Bodies[i].Position.Value, s.Bodies[i].Kind.color())
	}
	tiles, white := Space{Tiles: s.Tiles, Override: s.Override}, color.NRGBA{255, 255, 255, 255}
	for _, m := range movers {
		at := m.Position.Value
		tiles.visit(&m.Body, &path{from: m.bounds().grow(fixed.Int(showReach))}, func(o obstacle) bool {
			o.piece.show(d, o.at, o.kind.color())
			return true
		})
		m.Shape.show(d, at, white)
		d.Line(at, at.Add(m.Velocity.Scale(fixed.Ratio(1, 10))), white)
	}
}

func (k Kind) color() color.NRGBA {
	return [...]color.NRGBA{
		Solid: {255, 80, 80, 255}, OneWay: {255, 220, 60, 255}, Ladder: {80, 230, 110, 255}, Sensor: {90, 170, 255, 255}, Empty: {},
	}[min(k, Empty)]
}

func (s *Shape) show(d *sim.Debug, at fixed.Vec, c color.NRGBA) {
	switch {
	case s.radius > 0:
		d.Circle(at, s.radius, c)
	case s.count == 0:
		d.Rect(s.bounds().move(at).rect(), c)
	}
	for i := range s.count {
		d.Line(at.Add(s.corners[i]), at.Add(s.corners[(i+1)%s.count]), c)
	}
}
