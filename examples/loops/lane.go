package main

import (
	"slices"
	"time"

	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
)

// conditions are the rates and the simulated load, which are the same for every lane.
type conditions struct {
	hz   int
	fps  int           // 0 is the display's rate
	load time.Duration // what one tick costs
}

// A lane is one loop, run as if it had a window and a main thread to itself.
//
// The six share one real main thread, so a tick's load is only simulated: the lane skips the frames that it would have missed.
// The threaded loops have goroutines of their own, and their ticks really take that long.
type lane struct {
	policy loop.Policy
	runner *loop.Runner[world]
	real   loop.RealClock
	game   loop.GameClock

	began, nextFrame time.Duration // when it started, and when it can draw again
	cost             time.Duration // of this frame, on the main thread
	shown            time.Duration // the game time of the picture
	history          []sample      // one for each of the window's frames, the newest last
}

// A sample is what a lane showed in one of the window's frames.
type sample struct {
	at    time.Duration // since the start
	ball  float64
	late  time.Duration // how far the picture is behind real time
	fresh bool          // the lane drew this frame, and did not just keep the last
}

// historyLength is how far back a lane's history goes.
const historyLength = 2 * time.Second

func newLane(mode loop.Mode, under conditions, clock loop.Clock, now time.Duration) (*lane, error) {
	l := &lane{policy: loop.Policy{Mode: mode, Hz: under.hz, MaxFPS: under.fps}, began: now}
	run, err := sim.Start(sim.Rules[world]{
		Name: "loops", Version: 1, Hz: under.hz,
		Step: func(w *world, t *sim.Tick) {
			step(w, t)
			switch {
			case !t.Whole: // a big game's partial step does only what is near the player
				l.cost += under.load / 4
			case mode == loop.ThreadedInterpolate || mode == loop.ThreadedPartial:
				clock.Sleep(clock.Now()+under.load, nil)
			default:
				l.cost += under.load
			}
		},
	}, sim.Options{Workers: 1})
	if err != nil {
		return nil, err
	}
	l.runner = loop.NewRunner(run, clock, nil)
	l.real.Advance(now)
	l.nextFrame = now + l.policy.Interval(1)
	l.history = append(l.history, sample{})
	return l, nil
}

// update gives the lane one of the window's frames, which it takes if it is ready.
func (l *lane) update(now time.Duration) error {
	const jitter = 2 * time.Millisecond
	s := sample{at: now - l.began, ball: l.latest().ball, fresh: now+jitter >= l.nextFrame}
	if s.fresh {
		l.cost = 0
		l.real.Advance(now - l.real.Now())
		l.game.Advance(l.real.Delta())
		if _, err := l.runner.Advance(l.policy, &l.real, &l.game); err != nil {
			return err
		}
		// This is all that drawing has to do, in any of the loops.
		v := l.runner.View()
		s.ball = sim.Blend(v.Prev.Ball, v.Cur.Ball, v.Alpha).Float()
		l.shown = v.Time

		l.nextFrame = max(l.nextFrame+l.policy.Interval(1), now+l.cost)
	}
	s.late = s.at - l.shown
	l.history = slices.DeleteFunc(l.history, func(old sample) bool { return s.at-old.at >= historyLength })
	l.history = append(l.history, s)
	return nil
}

func (l *lane) latest() sample { return l.history[len(l.history)-1] }

func (l *lane) escapes() int { return int(l.runner.Latest().World().Escapes) }

// recentStats returns the lane's frames a second, and how late they were on average.
func (l *lane) recentStats() (fps float64, late time.Duration) {
	frames := 0
	for _, s := range l.history[1:] {
		if s.fresh {
			frames, late = frames+1, late+s.late
		}
	}
	if span := l.latest().at - l.history[0].at; frames > 0 && span > 0 {
		return float64(frames) / span.Seconds(), late / time.Duration(frames)
	}
	return 0, l.latest().late
}
