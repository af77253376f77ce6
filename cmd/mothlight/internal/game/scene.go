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

// zoom is the number of logical screen units to one world unit. A world unit is one pixel of the art.
const zoom = 0.5

type view = loop.View[rules.World]

// scene draws one run of the game, and plays its sounds.
type scene struct {
	sheet   loader.Handle[gfx.Sheet]
	stage   stageAssets
	sounds  sounds
	effects effects
	light   lighting
	hud     hud
	hint    hint

	// skipTo is the stage that --stage asked for, until the command to go there has been sent.
	skipTo uint8
	// player is where the player is drawn, and cameraTarget trails it.
	player, cameraTarget geom.Vec
	camera               gfx.Camera
	facingLeft           bool
}

func newScene(f *states.Frame, firstStage uint8) *scene {
	f.SetPointer(states.PointerHidden)
	return &scene{sheet: sprites(f.Assets), sounds: newSounds(f), effects: newEffects(), skipTo: firstStage}
}

func (s *scene) Enter(f *states.Frame) error { return s.light.open(f.Graphics) }

func (s *scene) Reset(f *states.Frame, w *rules.World) {
	if s.skipTo > 0 && w.Stage == 0 && w.Ticks == 0 {
		rules.Practise.Send(f, s.skipTo)
	}
	s.skipTo = 0
	s.cameraTarget = w.Lantern.Pos.Value.Float()
	s.effects.clear()
	s.hud.reset(w)
}

func (s *scene) Exit(*states.Frame) { s.light.free() }

func (s *scene) Hear(f *states.Frame, e sim.Event) {
	s.sounds.hear(f, e)
	s.effects.hear(f, e)
}

func (s *scene) Update(f *states.Frame, v view) {
	w := v.Cur
	if s.stage.follow(f, w.Stage) {
		s.Reset(f, w)
	}
	s.player = sim.Blend(v.Prev.Lantern.Pos, w.Lantern.Pos, v.Alpha).Float()
	if x := w.Lantern.Facing.X; x != 0 {
		s.facingLeft = x < 0
	}
	s.effects.update(f, w, s.flame())
	s.updateCamera(f, v)
	s.light.update(f, v, s)
	s.sounds.update(f, w)
	s.hud.update(f, w, s.camera.ToScreen(s.player, f.Graphics.Size()))
	s.hint.update(f, w, s.player)
}

// flame returns the position of the lantern in the player's hand.
func (s *scene) flame() geom.Vec {
	if s.facingLeft {
		return s.player.Add(geom.V(-17, -8))
	}
	return s.player.Add(geom.V(17, -8))
}

// updateCamera moves the camera smoothly after the player, and keeps it inside the garden.
func (s *scene) updateCamera(f *states.Frame, v view) {
	s.cameraTarget = s.cameraTarget.Lerp(s.player, easeFraction(f.Game.Delta(), 6))
	half := f.Graphics.Size().Scale(0.5 / zoom)
	far := rules.Gardens.In(v.Level)[v.Cur.Stage].Size.Float().Sub(half)
	center := geom.V(min(max(s.cameraTarget.X, half.X), far.X), min(max(s.cameraTarget.Y, half.Y), far.Y))
	s.camera = gfx.Camera{Center: center.Add(s.effects.shake(v.Time)), Zoom: zoom}
}

// easeFraction returns the fraction of the remaining distance to move in dt, to approach a goal exponentially at rate.
func easeFraction(dt time.Duration, rate float64) float64 { return 1 - math.Exp(-rate*dt.Seconds()) }

func (s *scene) Draw(c *gfx.Canvas, f *states.Frame, v view) {
	// Snap the camera to whole pixels, or tiles and sprites would round differently and jitter against each other.
	camera := s.camera
	pixel := c.PixelSize() / zoom
	camera.Center = geom.V(math.Round(camera.Center.X/pixel), math.Round(camera.Center.Y/pixel)).Scale(pixel)
	sheet := s.sheet.Get()
	s.light.draw(c, sheet, v.Cur, camera)

	c.SetCamera(camera)
	s.drawGarden(c, v)
	drawLamps(c, sheet, v)
	drawEmbers(c, sheet, v)
	drawMoths(c, sheet, v, &s.light)
	s.drawPlayer(c, v)
	s.effects.draw(c, sheet, v)

	c.ResetCamera()
	s.effects.drawOver(c, f, camera)
	if v.Cur.Phase.Live() {
		drawPointers(c, sheet, v.Cur, camera)
		s.hint.draw(c, f, camera)
		s.hud.draw(c, f, sheet, v.Cur)
	}
}
