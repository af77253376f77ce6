package game

import (
	"math"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// zoom is the number of logical screen units to one world unit, unless players are far apart. A world unit is one pixel of the art.
const zoom = 0.5

type view = loop.View[rules.World]

// scene draws one run of the game, and plays its sounds.
type scene struct {
	sheet   loader.Handle[gfx.Sheet]
	stage   stageAssets
	sounds  sounds
	effects effects
	light   lighting
	pond    pond
	hud     hud
	hint    hint
	seats   *seats
	figures figures
	inView  []int // scratch for drawProps

	// skipTo is the stage that --stage asked for, until the command to go there has been sent.
	skipTo   uint8
	camera   gfx.Camera
	follower gfx.Follower
}

func newScene(f *states.Frame, firstStage uint8) *scene {
	f.SetPointer(states.PointerHidden)
	return &scene{sheet: sprites(f.Assets), sounds: newSounds(f), effects: newEffects(), seats: new(seats), skipTo: firstStage, follower: gfx.Follower{Lag: time.Second / 6}}
}

func (s *scene) Enter(f *states.Frame) error { return s.light.open(f.Graphics) }

func (s *scene) Reset(f *states.Frame, w *rules.World) {
	s.seats.update(f)
	if s.skipTo > 0 && s.seats.local.Has(0) && w.Stage == 0 && w.Ticks == 0 {
		rules.Practise.Send(f, s.skipTo)
	}
	s.skipTo = 0
	s.follower.Reset()
	s.effects.clear()
	s.hud.reset(w)
}

func (s *scene) Exit(*states.Frame) {
	s.light.free()
	s.pond.water.Free()
}

func (s *scene) Hear(f *states.Frame, e sim.Event) {
	s.sounds.hear(f, e)
	s.effects.hear(f, e, s.seats)
}

func (s *scene) Update(f *states.Frame, v view) {
	w := v.Cur
	if s.stage.follow(f, w.Stage) {
		s.Reset(f, w)
	}
	s.seats.update(f)
	s.figures.update(v)
	s.effects.update(f, w, &s.figures)
	s.updateCamera(f, v)
	s.light.update(f, v, s)
	s.pond.follow(f.Graphics, s.stage.garden.Get())
	s.sounds.update(f, w, s.seats.watched(w))
	s.hud.update(f, w)
	s.hint.update(f, w, s.seats.local, &s.figures)
}

// easeFraction returns the fraction of the remaining distance to move in dt, to approach a goal exponentially at rate.
func easeFraction(dt time.Duration, rate float64) float64 { return 1 - math.Exp(-rate*dt.Seconds()) }

func (s *scene) Draw(c *gfx.Canvas, f *states.Frame, v view) {
	// Snap the camera to whole pixels, or tiles and sprites would round differently and jitter against each other.
	camera := s.camera
	camera.Center = camera.Center.Add(s.effects.shake.Offset())
	pixel := c.PixelSize() / camera.Zoom
	camera.Center = geom.V(math.Round(camera.Center.X/pixel), math.Round(camera.Center.Y/pixel)).Scale(pixel)
	sheet := s.sheet.Get()
	s.drawWithLook(c, f, func(c *gfx.Canvas) {
		c.SetCamera(camera)
		s.pond.draw(c, f, v, func(c *gfx.Canvas) {
			c.ResetCamera()
			s.light.draw(c, sheet, v.Cur, camera)
			c.SetCamera(camera)
			s.drawGround(c, v)
		})
		s.drawGarden(c, v)
		drawLamps(c, sheet, v)
		drawEmbers(c, sheet, v)
		drawMoths(c, sheet, v, &s.light)
		drawOutside(c, gardenSize(v))
		s.drawPlayers(c, v)
		s.effects.draw(c, sheet, v)
	})

	c.ResetCamera()
	s.effects.drawOver(c, f, camera)
	if v.Cur.Phase.Live() {
		drawLampMarkers(c, f, sheet, v.Cur, camera)
		drawPlayerMarkers(c, f, v.Cur, &s.figures, camera)
		s.hint.draw(c, f, camera)
		s.hud.draw(c, f, sheet, v.Cur, s.seats)
	}
}
