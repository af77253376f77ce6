package states_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// sideshow is a state with a threaded world of its own.
type sideshow struct{ runner *loop.Runner[int64] }

func (*sideshow) Policy() loop.Policy             { return loop.Policy{} }
func (*sideshow) Draw(*gfx.Canvas, *states.Frame) {}
func (s *sideshow) Exit(*states.Frame)            { s.runner.Close() }

func (s *sideshow) Enter(f *states.Frame) error {
	run, err := sim.Start(sim.Rules[int64]{Name: "count", Version: 1, Hz: 10, Step: func(n *int64, _ *sim.Tick) { *n++ }}, sim.Options{})
	if err == nil {
		s.runner = loop.NewRunner(run, f.Clock, nil)
	}
	return err
}

func (s *sideshow) Update(f *states.Frame) error {
	_, err := s.runner.Advance(loop.Policy{Mode: loop.ThreadedInterpolate}, f.Real, f.Game)
	return err
}

func TestAStateRunsAThreadedWorldOnTheFramesClock(t *testing.T) {
	s := new(sideshow)
	game := apptest.Start(t, app.Config{States: states.NewGraph("Side", func() states.State { return s })})
	game.Await("Side").Run(2050 * time.Millisecond)
	if ticks := *s.runner.Latest().World(); ticks != 20 {
		t.Errorf("%d ticks in 2.05 s at 10 Hz", ticks)
	}
}
