package loop_test

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/backend/wallclock"
	"github.com/escapement/escapement/internal/pace"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
)

const jump input.Action = "jump"

// A track is a body that moves at a steady speed, and counts what reaches it.
type track struct {
	X                 sim.Smooth[fixed.Num]
	Presses, Releases int32
	Luck              uint64
}

type ticked struct{ Button input.Button }

func trackRules(speed int) sim.Rules[track] {
	return sim.Rules[track]{
		Init: func(w *track, _ *sim.Tick) { w.X = sim.At(fixed.Num(0)) },
		Step: func(w *track, t *sim.Tick) {
			b := t.Input(0).Button(jump)
			w.X.Set(w.X.Value + t.DT.Times(speed))
			w.Presses, w.Releases = w.Presses+int32(b.Presses), w.Releases+int32(b.Releases)
			w.Luck += t.Rand.Uint64() + uint64(b.Level)
			sim.Emit(t, ticked{b})
		},
	}
}

// A rig turns a runner as the app does, on the clock of a synctest bubble.
type rig struct {
	*testing.T
	*loop.Runner[track]
	policy  loop.Policy
	clock   *wallclock.Clock
	pacer   pace.Pacer
	real    loop.RealClock
	game    loop.GameClock
	devices *input.Devices
	ticks   int
}

func newRig(t *testing.T, rules sim.Rules[track], mode loop.Mode, source sim.Source) *rig {
	run, err := sim.Start(rules, sim.Options{Seed: 7, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{T: t, policy: loop.Policy{Mode: mode}, clock: wallclock.New()}
	r.devices = input.NewDevices(input.Config{Bindings: input.Bindings{input.Bind(jump, "", input.Space)}})
	r.Runner = loop.NewRunner(run, r.clock, source)
	r.policy.MaxFPS = loop.Uncapped // frames count as measured, until a test names a display
	t.Cleanup(r.Close)
	return r
}

func (r *rig) display(refresh time.Duration) {
	r.policy.MaxFPS = 0
	r.pacer.SetDisplay(refresh, true)
}

// wait lets time pass, and advances the clocks.
func (r *rig) wait(length time.Duration) {
	time.Sleep(length)
	synctest.Wait()
	r.real.Advance(r.pacer.Begin(r.clock.Now(), r.policy.Interval(1)))
	r.game.Advance(r.real.Delta())
}

func (r *rig) frame(length time.Duration) loop.Progress {
	r.wait(length)
	r.Feed(r.devices.Freeze(), fixed.Vec{})
	progress, err := r.Advance(r.policy, &r.real, &r.game)
	if err != nil {
		r.Fatal(err)
	}
	r.ticks += progress.Ticks
	return progress
}

func (r *rig) press() { r.devices.Handle(input.Press(input.Space)) }

func (r *rig) tap() {
	r.devices.Handle(input.Press(input.Space))
	r.devices.Handle(input.Release(input.Space))
}

// x returns where the body is drawn.
func (r *rig) x() float64 {
	v := r.View()
	return sim.Blend(v.Prev.X, v.Cur.X, v.Alpha).Float()
}

func (r *rig) near(what string, got, want, tolerance float64) {
	r.Helper()
	if math.Abs(got-want) > tolerance {
		r.Fatalf("%s is %.4f at %v, want %.4f ± %v", what, got, r.clock.Now(), want, tolerance)
	}
}

var (
	smoothModes = []loop.Mode{loop.Interpolate, loop.Partial, loop.ThreadedInterpolate, loop.ThreadedPartial}
	inlineModes = smoothModes[:2]
	threadModes = smoothModes[2:]
)

func inModes(t *testing.T, modes []loop.Mode, test func(*testing.T, loop.Mode)) {
	for _, mode := range modes {
		t.Run(mode.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, mode) })
		})
	}
}

func period(hz float64) time.Duration { return time.Duration(math.Round(float64(time.Second) / hz)) }
