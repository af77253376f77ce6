package loop_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/pace"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
)

func TestMotionIsEvenOnAnyDisplay(t *testing.T) {
	for _, display := range []struct {
		actual, reported float64
		speed            int
	}{{59.94, 60, 120}, {59.94, 59, 120}, {60, 60, 120}, {75, 75, 150}, {144, 144, 144}, {240, 240, 240}} {
		t.Run(fmt.Sprint(display.actual, " Hz reported as ", display.reported), func(t *testing.T) {
			inModes(t, smoothModes, func(t *testing.T, mode loop.Mode) {
				r := newRig(t, trackRules(display.speed), mode, nil)
				r.display(period(display.reported))
				before := 0.0
				for frame := range int(10 * display.actual) {
					r.frame(period(display.actual))
					if frame >= 60 {
						r.near("the move", r.x()-before, float64(display.speed)/display.actual, 0.01)
					}
					before = r.x()
				}
				r.near("the tick count", float64(r.ticks), 600, 1)
			})
		})
	}
}

func TestNoiseInFrameTimesIsNotDrawn(t *testing.T) {
	inModes(t, smoothModes, func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(120), mode, nil)
		r.display(period(60))
		before := 0.0
		for frame := range 600 {
			r.frame(time.Duration([]int{14667, 18667}[frame%2]) * time.Microsecond)
			if frame >= 60 {
				r.near("the move", r.x()-before, 2, 0.05)
				r.near("game time", r.game.Now().Seconds(), r.clock.Now().Seconds(), 1.0/60)
			}
			before = r.x()
		}
	})
}

func TestSlowTicksOnTheGoroutineAreStillDrawnEvenly(t *testing.T) {
	inModes(t, threadModes, func(t *testing.T, mode loop.Mode) {
		rules := trackRules(144)
		rules.Partial = rules.Step
		rules.Step = func(w *track, t *sim.Tick) { time.Sleep(9 * time.Millisecond); rules.Partial(w, t) }
		r := newRig(t, rules, mode, nil)
		r.display(period(144))
		before := 0.0
		for frame := range 600 {
			began := r.clock.Now()
			r.frame(period(144))
			r.near("the frame's length", float64(r.clock.Now()-began), float64(period(144)), 0)
			if frame >= 60 {
				r.near("the move", r.x()-before, 1, 0.15)
			}
			before = r.x()
		}
	})
}

func TestAStallIsDroppedAndNotCaughtUp(t *testing.T) {
	inModes(t, inlineModes, func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(100), mode, nil)
		r.frame(period(60))
		progress := r.frame(5 * time.Second)
		r.near("the ticks after a stall", float64(progress.Ticks), 10, 0)
		r.near("the dropped time", progress.Dropped.Seconds(), 5-10.0/60, 0.001)
		before := r.x()
		r.frame(10 * time.Millisecond)
		r.near("the move", r.x()-before, 1, 0.001)
	})
}

func TestTicksGoOnWithTheHeldInputWhileTheRendererStalls(t *testing.T) {
	inModes(t, threadModes, func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(100), mode, nil)
		r.press()
		r.frame(time.Millisecond)
		progress := r.frame(5 * time.Second)
		if progress.Ticks != 300 || len(progress.Events) != 300 || progress.Dropped != 0 {
			t.Fatalf("%d ticks, %d events, %v dropped", progress.Ticks, len(progress.Events), progress.Dropped)
		}
		if last, _ := sim.As[ticked](progress.Events[299]); !last.Button.Held {
			t.Error("the key was not held through the stall")
		}
	})
}

func TestOverloadSlowsTheGameAndEndsAtOnce(t *testing.T) {
	inModes(t, []loop.Mode{loop.Interpolate}, func(t *testing.T, mode loop.Mode) {
		cost := 25 * time.Millisecond
		r := newRig(t, sim.Rules[track]{Step: func(*track, *sim.Tick) { time.Sleep(cost) }}, mode, nil)
		for frame := range 110 {
			if frame == 100 {
				cost = time.Millisecond
			}
			limit := 10
			if frame >= 102 {
				limit = 2
			}
			if ticks := r.frame(period(60)).Ticks; ticks > limit || ticks == 0 {
				t.Fatalf("frame %d ran %d ticks", frame, ticks)
			}
		}
	})
}

func TestAPauseHoldsThePictureAndResumesWithoutAJump(t *testing.T) {
	inModes(t, smoothModes, func(t *testing.T, mode loop.Mode) {
		r := newRig(t, trackRules(120), mode, nil)
		r.frame(period(120))
		for r.x() < 10.5 {
			r.frame(period(60))
		}
		r.near("the body", r.x(), 11, 0.001)
		release := r.game.Hold()
		for range 300 {
			r.frame(period(60))
			r.near("the paused body", r.x(), 11, 0.001)
		}
		release()
		r.frame(period(60))
		r.near("the resumed body", r.x(), 12, 1.001)
		r.frame(period(60))
		r.near("the body a frame later", r.x(), 15, 0.001)
	})
}

// The scene is reset in that frame, so it must not be shown the old world again.
func TestTheFrameThatReportsARewindShowsIt(t *testing.T) {
	inModes(t, smoothModes, func(t *testing.T, mode loop.Mode) {
		rules := trackRules(60)
		move := rules.Step
		rules.History, rules.Step = time.Second, func(w *track, t *sim.Tick) {
			if move(w, t); t.N == 40 {
				t.Rewind(30)
			}
		}
		r, rewinds := newRig(t, rules, mode, nil), 0
		r.display(period(60))
		for i := range 1000 { // a frame that starts late finds a tick that is later than its smoothed time
			if r.frame(period(60)+time.Duration(i%2*2-1)*3*time.Millisecond).Jumped && i > 0 {
				rewinds++
				r.near("the body", r.x(), 10, 2)
			}
		}
		if rewinds < 30 {
			t.Errorf("there were %d rewinds", rewinds)
		}
	})
}

func TestSpeedScalesTicksInEveryLoop(t *testing.T) {
	inModes(t, loop.Modes(), func(t *testing.T, mode loop.Mode) {
		for _, speed := range []float64{1.0 / 16, 0.5, 16} {
			r := newRig(t, trackRules(1), mode, nil)
			r.game.SetSpeed(speed)
			r.policy.MaxFPS = 0
			frame := period(60)
			if mode == loop.Simple {
				frame = r.policy.Interval(speed)
			}
			for r.clock.Now() < 4*time.Second {
				r.frame(frame)
			}
			r.near("game time", r.Stop().Time().Seconds(), r.clock.Now().Seconds()*speed, 2.0/60)
		}
	})
}

type sourceFunc func(int64, *sim.Input) bool

func (f sourceFunc) Next(tick int64, in *sim.Input) bool { return f(tick, in) }

func TestALateSourceIsWaitedForAndThenCaughtUp(t *testing.T) {
	inModes(t, smoothModes, func(t *testing.T, mode loop.Mode) {
		arrives := time.Now().Add(2 * time.Second)
		r := newRig(t, trackRules(1), mode, sourceFunc(func(tick int64, in *sim.Input) bool {
			in.Players[0].Hold(jump, tick == 40)
			return tick <= 30 || time.Now().After(arrives)
		}))
		for frame := range 180 {
			progress := r.frame(period(60))
			if frame == 100 && r.ticks != 30 || progress.Dropped != 0 || mode == loop.Interpolate && progress.Ticks > 10 {
				t.Fatalf("frame %d: %d ticks in all, %+v", frame, r.ticks, progress)
			}
		}
		r.near("the tick count", float64(r.ticks), 180, 1)
		r.near("the source's presses", float64(r.Stop().World().Presses), 1, 0)
	})
}

func TestADayOfTicksIsExact(t *testing.T) {
	var stepper loop.Stepper
	var elapsed loop.RealClock
	var game loop.GameClock
	ticks, rand := 0, sim.NewRand(1)
	for elapsed.Now() < 24*time.Hour {
		elapsed.Advance(min(time.Duration(rand.IntN(100_000_000)), 24*time.Hour-elapsed.Now()))
		game.Advance(elapsed.Delta())
		stepper.Advance(loop.Policy{Mode: loop.Interpolate}, &elapsed, &game)
		for _, ok := stepper.Next(); ok; _, ok = stepper.Next() {
			ticks++
		}
	}
	if ticks != 24*60*60*60 {
		t.Errorf("%d ticks", ticks)
	}
}

func Example() {
	var realTime loop.RealClock
	var gameTime loop.GameClock
	toast, fuse := loop.After(&realTime, 2*time.Second), loop.After(&gameTime, 2*time.Second)

	resume := func() {}
	for second := 1; !fuse.Done(); second++ {
		realTime.Advance(time.Second)
		gameTime.Advance(time.Second)
		switch second {
		case 1:
			resume = gameTime.Hold()
		case 2:
			fmt.Println("at 2s the toast is done:", toast.Done(), "and the fuse is at", fuse.Tween(100, 0, nil))
		case 11:
			resume()
		}
	}
	fmt.Println("the fuse is done at", realTime.Now())
	// Output:
	// at 2s the toast is done: true and the fuse is at 50
	// the fuse is done at 12s
}

func TestHoldsAreCounted(t *testing.T) {
	var game loop.GameClock
	paused, unfocused := game.Hold(), game.Hold()
	unfocused()
	unfocused()
	if !game.Held() {
		t.Error("regaining focus resumed a paused game")
	}
	if paused(); game.Rate() != 1 {
		t.Errorf("the rate is %v after the last hold", game.Rate())
	}
}

func TestVSyncIsTrustedOnlyWhereItWorks(t *testing.T) {
	for frame, trusted := range map[time.Duration]bool{
		period(60): true, period(59.94): true, period(20): true, period(62.5): false, time.Millisecond: false,
	} {
		var pacer pace.Pacer
		pacer.SetDisplay(period(60), true)
		for i := range 40 {
			now := time.Duration(i) * frame
			pacer.Begin(now, 0)
			pacer.Presented(now, now, 0)
		}
		if early := pacer.Deadline(0) < 39*frame+period(60); pacer.VSync(0) != trusted || early != trusted {
			t.Errorf("frames of %v: vsync %v, and the next begins within a period %v", frame, pacer.VSync(0), early)
		}
	}
}

func TestWakingLateDoesNotMoveLaterDeadlines(t *testing.T) {
	var pacer pace.Pacer
	const interval = 10 * time.Millisecond
	for range 100 {
		pacer.Begin(pacer.Deadline(interval)+3*time.Millisecond, interval)
	}
	if got := pacer.Deadline(interval); got != 101*interval {
		t.Errorf("the 101st deadline is at %v", got)
	}
}
