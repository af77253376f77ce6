package game

import (
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/escapement/internal/starter/templates/topdown/internal/rules"
)

// scene is how one game looks and sounds. It follows the world, and never changes it.
type scene struct {
	beach   loader.Handle[gfx.Image]
	sprites loader.Handle[gfx.Sheet]
	chime   loader.Handle[audio.Sound]
	sting   loader.Handle[audio.Sound]
	sparks  gfx.Particles
}

func newScene(f *states.Frame) states.Scene[rules.World] {
	return &scene{
		beach:   loader.Load[gfx.Image](f.Assets, "beach.png"),
		sprites: loader.Load[gfx.Sheet](f.Assets, "sprites.json"),
		chime:   loader.Load[audio.Sound](f.Assets, "chime.wav"),
		sting:   loader.Load[audio.Sound](f.Assets, "sting.wav"),
	}
}

func (s *scene) Reset(*states.Frame, *rules.World) { s.sparks.Clear() }

func (s *scene) Hear(f *states.Frame, e sim.Event) {
	if found, ok := sim.As[rules.Found](e); ok {
		f.Audio.Play(s.chime.Get(), audio.Options{})
		s.sparks.Emit(gfx.Burst{At: found.At.Float(), Count: 16, Speed: 30, Vary: 0.6, Color: gfx.Hex(0x45b5c4)})
	}
	if stung, ok := sim.As[rules.Stung](e); ok {
		f.Audio.Play(s.sting.Get(), audio.Options{})
		s.sparks.Emit(gfx.Burst{At: stung.At.Float(), Count: 24, Speed: 45, Vary: 0.6, Color: gfx.Hex(0xe0452f)})
	}
}

func (s *scene) Update(f *states.Frame, _ loop.View[rules.World]) { s.sparks.Update(f.Game.Delta()) }

func (s *scene) Draw(c *gfx.Canvas, _ *states.Frame, v loop.View[rules.World]) {
	sprite := func(tag string, at geom.Vec) {
		c.Animation(s.sprites.Get().Animation(tag), v.Time, at, gfx.Sprite{Centered: true})
	}
	c.Sprite(s.beach.Get(), geom.V(0, 0), gfx.Sprite{})
	sprite("pearl", v.Cur.Pearl.Float())
	if blink := v.Time / (time.Second / 8); v.Cur.Safe > 0 && blink%2 == 0 {
		c.SetAlpha(0.3)
	}
	sprite("crab", sim.Blend(v.Prev.Crab, v.Cur.Crab, v.Alpha).Float())
	c.SetAlpha(1)
	for was, is := range sim.Pairs(v.Prev.Urchins, v.Cur.Urchins) {
		sprite("urchin", sim.Blend(was.At, is.At, v.Alpha).Float())
	}
	s.sparks.Draw(c)
	for i := range v.Cur.Lives {
		sprite("heart", geom.V(308-11*float64(i), 9))
	}
	sprite("pearl", geom.V(12, 9))
	c.Number(int(v.Cur.Pearls), geom.V(22, 9), gfx.TextStyle{Font: gfx.BoldFont(), Size: 11, VAlign: gfx.Middle})
}
