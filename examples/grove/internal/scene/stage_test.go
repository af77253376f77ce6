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

// A stage plays the forest as the app does, but on one goroutine and with no
// waiting, so that the time it takes is the CPU that a game uses.
type stage struct {
	*Scene
	runner *loop.Runner[forest.World]
	policy loop.Policy
	frame  states.Frame
	tb     testing.TB
	events int
}

func newStage(tb testing.TB, o forest.Options) *stage {
	run, err := sim.Start(forest.Rules(&o), sim.Options{Seed: 1, Workers: 1})
	if err != nil {
		tb.Fatal(err)
	}
	s := &stage{
		Scene: New(o.Naive), runner: loop.NewRunner(run, stopped{}, nil), policy: loop.Policy{Mode: loop.Interpolate}, tb: tb,
		frame: states.Frame{Real: new(loop.RealClock), Game: new(loop.GameClock), Graphics: gfx.NewDevice(card{}, gfx.Config{})},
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
func (s *stage) play(seconds int) {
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

// stopped is the clock of a runner that never uses its goroutine.
type stopped struct{}

func (stopped) Now() time.Duration                          { return 0 }
func (stopped) Sleep(_ time.Duration, wake <-chan struct{}) { <-wake }

// card stands for the graphics card: it is handed finished triangles, and fills them at no cost to the CPU.
type card struct{}

func (card) MaxTextureSize() int                             { return 4096 }
func (card) NewTexture(gfx.TextureSpec) (gfx.Texture, error) { return card{}, nil }
func (card) Begin(image.Point) error                         { return nil }
func (card) Clear(gfx.Texture, color.NRGBA) error            { return nil }
func (card) Draw(*gfx.Batch) error                           { return nil }
func (card) ReadPixels(gfx.Texture, *image.RGBA) error       { return nil }
func (card) Write(image.Point, *image.NRGBA) error           { return nil }
func (card) Free()                                           {}
