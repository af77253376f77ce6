package scene

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// A fixture plays the forest as the app does, but on one goroutine and with no
// waiting, so that the time it takes is the CPU that a game uses.
type fixture struct {
	*Scene
	runner *loop.Runner[forest.World]
	policy loop.Policy
	frame  states.Frame
	tb     testing.TB
	events int
}

func newFixture(tb testing.TB, o forest.Options) *fixture {
	run, err := sim.Start(forest.Rules(&o), sim.Options{Seed: 1, Workers: 1})
	if err != nil {
		tb.Fatal(err)
	}
	s := &fixture{
		Scene: New(o.Naive), runner: loop.NewRunner(run, stoppedClock{}, nil), policy: loop.Policy{Mode: loop.Interpolate}, tb: tb,
		frame: states.Frame{Real: new(loop.RealClock), Game: new(loop.GameClock), Graphics: gfx.NewDevice(nullBackend{}, gfx.Config{})},
	}
	if o.Naive {
		s.policy.Mode = loop.Variable
	}
	tb.Cleanup(s.runner.Close)
	s.frame.Graphics.Resize(image.Pt(1280, 720))
	s.Reset(&s.frame, s.runner.Latest().World())
	return s
}

// play runs and draws so many seconds, at 60 frames each.
func (s *fixture) play(seconds int) {
	f := &s.frame
	for range 60 * seconds {
		f.Real.Advance(time.Second/60 + 1)
		f.Game.Advance(f.Real.Delta())
		progress, err := s.runner.Advance(s.policy, f.Real, f.Game)
		if err != nil {
			s.tb.Fatal(err)
		}
		for _, e := range progress.Events {
			s.Hear(f, e)
		}
		s.events += len(progress.Events)
		s.Update(f, s.runner.View())
		s.Draw(f.Graphics.Begin(), f, s.runner.View())
		if err := f.Graphics.End(); err != nil {
			s.tb.Fatal(err)
		}
	}
}

// stoppedClock is the clock of a runner that never uses its goroutine.
type stoppedClock struct{}

func (stoppedClock) Now() time.Duration                          { return 0 }
func (stoppedClock) Sleep(_ time.Duration, wake <-chan struct{}) { <-wake }

// nullBackend stands for the graphics card: it is handed finished triangles, and fills them at no cost to the CPU.
type nullBackend struct{}

func (nullBackend) MaxTextureSize() int                             { return 4096 }
func (nullBackend) NewTexture(gfx.TextureSpec) (gfx.Texture, error) { return nullBackend{}, nil }
func (nullBackend) Begin(image.Point) error                         { return nil }
func (nullBackend) Clear(gfx.Texture, color.NRGBA) error            { return nil }
func (nullBackend) Draw(*gfx.Batch) error                           { return nil }
func (nullBackend) ReadPixels(gfx.Texture, *image.RGBA) error       { return nil }
func (nullBackend) Write(image.Point, *image.NRGBA) error           { return nil }
func (nullBackend) Free()                                           {}
