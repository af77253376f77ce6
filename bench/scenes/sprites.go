package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

const spriteSize = 16

func sprites(count int) app.Config {
	return app.Config{States: states.NewGraph("Sprites", func() states.State { return &spriteScene{balls: make([]ball, count)} })}
}

type ball struct{ at, step geom.Vec }

// A spriteScene moves its sprites once a frame, as the other frameworks' entries do.
type spriteScene struct {
	disc  *gfx.Image
	balls []ball
	limit geom.Vec
}

func (*spriteScene) Policy() loop.Policy { return loop.Policy{MaxFPS: loop.Uncapped} }

func (s *spriteScene) Enter(f *states.Frame) (err error) {
	random := rand.New(rand.NewPCG(1, 1))
	s.limit = f.Graphics.Size().Sub(geom.V(spriteSize, spriteSize))
	for i := range s.balls {
		s.balls[i] = ball{
			at:   geom.V(random.Float64()*s.limit.X, random.Float64()*s.limit.Y),
			step: geom.V(random.Float64()*4-2, random.Float64()*4-2),
		}
	}
	disc := image.NewNRGBA(image.Rect(0, 0, spriteSize, spriteSize))
	for y := range spriteSize {
		for x := range spriteSize {
			disc.SetNRGBA(x, y, gfx.Alpha(gfx.Hex(0xffa040), 1-math.Hypot(float64(x)-7.5, float64(y)-7.5)/8))
		}
	}
	// The plain SDL and Ebitengine entries also use the Nearest filter.
	s.disc, err = f.Graphics.NewImage(disc, gfx.ImageOptions{Filter: gfx.Nearest})
	return err
}

func (s *spriteScene) Update(*states.Frame) error {
	for i := range s.balls {
		b := &s.balls[i]
		if b.at = b.at.Add(b.step); b.at.X < 0 || b.at.X > s.limit.X {
			b.step.X = -b.step.X
		}
		if b.at.Y < 0 || b.at.Y > s.limit.Y {
			b.step.Y = -b.step.Y
		}
	}
	return nil
}

func (s *spriteScene) Draw(c *gfx.Canvas, _ *states.Frame) {
	c.Clear(background)
	for _, b := range s.balls {
		c.Sprite(s.disc, b.at, gfx.Sprite{})
	}
}
