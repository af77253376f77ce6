package game

import (
	"math"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/states"
)

const (
	nightPicture = "menu/night.png"
	dawnPicture  = "menu/dawn.png"
	menuMusic    = "menu/music.ogg"

	// restAfter is how long the moths of a backdrop keep flying after the last input.
	restAfter = 4 * time.Second
)

// A backdrop is the picture behind a menu, with a stream of moths that flies from the sky to the lantern. The moths stop after
// a while, so that an idle menu draws no frames.
type backdrop struct {
	picture loader.Handle[gfx.Image]
	sheet   loader.Handle[gfx.Sheet]
	moths   int

	flightTime, idleTime time.Duration
}

func newBackdrop(f *states.Frame, picture string) backdrop {
	b := backdrop{picture: loader.Load[gfx.Image](f.Assets, picture), sheet: sprites(f.Assets), moths: 150}
	if picture == dawnPicture {
		b.moths = 14
	}
	return b
}

func (b *backdrop) update(f *states.Frame) {
	dt := min(f.Real.Delta(), 50*ms)
	if b.idleTime += f.Real.Delta(); f.Input.Active {
		b.idleTime = 0
	}
	if b.idleTime < restAfter && !f.UI.Theme.ReducedMotion {
		b.flightTime += time.Duration(float64(dt) * min((restAfter-b.idleTime).Seconds()/2, 1))
		f.Redraw()
	}
}

func (b *backdrop) draw(c *gfx.Canvas) {
	c.Sprite(b.picture.Get(), geom.Vec{}, gfx.Sprite{Size: c.Size()})
	c.Push()
	defer c.Pop()
	c.Scale(zoom)
	dark, lit := b.sheet.Get().Animation("dusk"), b.sheet.Get().Animation("dusk-lit")
	for i := range b.moths {
		_, along := math.Modf(float64(i)/float64(b.moths) + b.flightTime.Seconds()/18)
		at, wings := streamPosition(i, along), &dark
		if along > 0.62+0.1*math.Sin(float64(i)) {
			wings = &lit
		}
		drawMoth(c, wings, at, streamPosition(i, along+0.002).Sub(at).Angle(), b.flightTime+time.Duration(i*i)*17*ms)
	}
}

// streamPosition returns where a moth is, in the picture's pixels, at the fraction along of its path to the lantern.
func streamPosition(moth int, along float64) geom.Vec {
	left, n := max(1-along, 0), float64(moth)
	stream := geom.V(916+230*math.Sin(7.5*left)*math.Sqrt(left)+120*left, 568-640*left)
	aside := geom.V(math.Sin(n*n+20*along), math.Cos(n*7.3+14*along)).Scale(58 * math.Sqrt(left) * math.Sin(n))
	return stream.Add(aside)
}
