package main

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"
)

const ms = time.Millisecond

// try starts the example, and picks an experiment from its menu.
func try(t *testing.T, experiment string) (*apptest.Game, *screen) {
	s := new(screen)
	game := apptest.Start(t, config(s)).Await("Loops")
	for range experiments {
		if experiments[s.experiment].name == experiment {
			return game.Run(50 * ms), s
		}
		game.Tap(input.Right)
	}
	t.Fatalf("the menu does not offer %q", experiment)
	return nil, nil
}

func (s *screen) lane(mode loop.Mode) *lane { return s.lanes[slices.Index(loop.Modes(), mode)] }

func TestEachLoopsFrameRateAndDelay(t *testing.T) {
	type figures struct {
		fps  float64
		late time.Duration
	}
	// In the order of loop.Modes, after 4 s. A tick lasts 50 ms, and a frame of the display 16.7.
	for experiment, wants := range map[string][6]figures{
		"Easy going": {{20, 0}, {60, 0}, {60, 50 * ms}, {60, 0}, {60, 50 * ms}, {60, 0}},
		// With 12 ticks of every 20, simple is 0.8 s behind after 2 s, and 1.6 s after 4.
		"Slow frames": {{12, 1200 * ms}, {12, 0}, {12, 50 * ms}, {12, 0}, {12, 50 * ms}, {12, 0}},
		// A tick of 30 ms takes two frames, and three with a partial step.
		"Heavy ticks": {{20, 0}, {30, 0}, {40, 50 * ms}, {20, 0}, {60, 67 * ms}, {60, 0}},
	} {
		t.Run(experiment, func(t *testing.T) {
			game, s := try(t, experiment)
			game.Run(4 * time.Second)
			for i, l := range s.lanes {
				want := wants[i]
				if fps, late := l.recentStats(); math.Abs(fps-want.fps) > 1 || (late-want.late).Abs() > 3*ms+want.late/20 {
					t.Errorf("%v: %.1f fps and %v late, want %v", l.policy.Mode, fps, late, want)
				}
			}
		})
	}
}

func TestTheBallIsDrawnWhereItsDelaySays(t *testing.T) {
	game, s := try(t, "Easy going")
	game.Run(700 * ms) // on the first straight
	for mode, behind := range map[loop.Mode]float64{
		loop.Variable: 0, loop.Partial: 0, loop.ThreadedPartial: 0,
		loop.Interpolate: speed / 20, loop.ThreadedInterpolate: speed / 20,
	} {
		now := s.lane(mode).latest()
		if got := speed*now.at.Seconds() - now.ball; math.Abs(got-behind) > 0.5 {
			t.Errorf("%v: the ball is %.1f units behind, want %v", mode, got, behind)
		}
	}
}

func TestOnlyVariableGoesThroughTheWall(t *testing.T) {
	game, s := try(t, "Slow frames")
	game.Run(2 * time.Second)
	if s.lane(loop.Variable).escapes() == 0 {
		t.Error("the first shot did not go through")
	}
	game.Run(4 * time.Second)
	for _, l := range s.lanes {
		if (l.escapes() > 0) != (l.policy.Mode == loop.Variable) {
			t.Errorf("%v went through %d times", l.policy.Mode, l.escapes())
		}
	}
}

func TestThreadedPartialTakesBackAWrongGuess(t *testing.T) {
	game, s := try(t, "Overload")
	l := s.lane(loop.ThreadedPartial)
	for range 10 {
		game.Run(historyLength)
		if slices.ContainsFunc(l.history, func(s sample) bool { return s.ball > wall.Float() }) {
			if l.escapes() != 0 {
				t.Error("the guess reached the world")
			}
			return
		}
	}
	t.Error("the ball was never drawn beyond the wall")
}

func TestOverloadSlowsAllButVariable(t *testing.T) {
	game, s := try(t, "Overload")
	game.Run(5 * time.Second)
	for _, l := range s.lanes {
		rate := l.shown.Seconds() / l.latest().at.Seconds()
		if rate < 0.5 || (rate > 0.9) != (l.policy.Mode == loop.Variable) {
			t.Errorf("%v runs at %.2f of full speed", l.policy.Mode, rate)
		}
	}
}

func TestNoLoopDrawsTheBallInsideTheTeleporter(t *testing.T) {
	game, s := try(t, "Easy going")
	game.Run(1700 * ms) // from the wall nearly back to the start
	for _, l := range s.lanes {
		if l.latest().ball > portalOut.Float() {
			t.Errorf("%v has not teleported", l.policy.Mode)
		}
		for _, s := range l.history {
			if s.at > 1100*ms && s.ball > portalOut.Float() && s.ball < portalIn.Float() {
				t.Errorf("%v drew the ball at %.1f", l.policy.Mode, s.ball)
			}
		}
	}
}

func TestTheTickRateSliderShortensTheDelay(t *testing.T) {
	game, s := try(t, "Easy going")
	game.Tap(input.Down, input.Right, input.Right).Run(3 * time.Second)
	if _, late := s.lane(loop.Interpolate).recentStats(); (late - time.Second/40).Abs() > ms {
		t.Errorf("interpolate is %v late at 40 Hz", late)
	}
}

func TestTheRingFollowsTheRulesAtEveryTickRate(t *testing.T) {
	for hz := 20; hz <= 120; hz += 10 {
		run, err := sim.Start(sim.Rules[world]{Name: "loops", Version: 1, Hz: hz, Step: step}, sim.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer run.Close()
		for range 60 * hz {
			run.Step(new(sim.Input))
			// On the very edge of the teleporter, rounding picks the side.
			off := (run.World().Ball.Value - ideal(run.Time())).Abs().Float()
			if off > 0.01 && math.Abs(off-(portalIn-portalOut).Float()) > 0.01 {
				t.Fatalf("at %d Hz, the ring is %.2f off after %v", hz, off, run.Time())
			}
		}
	}
}

func TestTheRulesAreDeterministic(t *testing.T) {
	simtest.Check(t, sim.Rules[world]{Name: "loops", Version: 1, Hz: 20, Step: step}, simtest.Options[world]{})
}

func TestTheScreenShowsEachLanesBall(t *testing.T) {
	game, s := try(t, "Easy going")
	shot := game.Resize(960, 540).Run(800 * ms).Screenshot()
	for i, l := range s.lanes {
		at := geom.V(41+l.latest().ball, 101+80*float64(i))
		if got := shot.NRGBAAt(int(at.X), int(at.Y)); got != gold {
			t.Errorf("%v: the pixel at %v is %v", l.policy.Mode, at, got)
		}
	}
}
