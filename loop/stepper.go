package loop

import (
	"cmp"
	"math"
	"time"
)

// oneTick is a tick in the stepper's unit, nanoseconds times Hz. In that unit a
// tick is a whole number at every rate, so nothing drifts.
const oneTick = int64(time.Second)

// maxVariableTick bounds a tick of the variable loop, at normal speed.
const maxVariableTick = 100 * time.Millisecond

// Stepper works out how many ticks are due in each frame. The zero value is ready to use.
type Stepper struct {
	hz              int64
	owed            int64         // game time that no tick has covered yet
	owedFromWaiting int64         // the part of it that comes from waiting for input, and is never dropped
	waiting         bool          // the input of the next tick was late
	left            int           // how many more ticks this frame may run
	length          time.Duration // of this frame's tick, in the variable loop
	dropped         time.Duration
}

// Advance begins a frame.
func (s *Stepper) Advance(p Policy, elapsed *RealClock, game *GameClock) {
	if s.left = 0; game.ticking() {
		s.advance(p, elapsed.Delta(), game.Rate())
	}
}

// Next reports whether another tick is due in this frame, and takes it if so.
func (s *Stepper) Next() (length time.Duration, ok bool) {
	if !s.due() {
		return 0, false
	}
	s.done()
	return cmp.Or(s.length, time.Second/time.Duration(s.hz)), true
}

// Alpha returns how far game time is from the last tick to the next, from 0 to 1.
func (s *Stepper) Alpha() float64 { return min(max(float64(s.owed)/float64(oneTick), 0), 1) }

// Dropped returns the game time that was given up to overload since the last call.
func (s *Stepper) Dropped() time.Duration {
	dropped := s.dropped
	s.dropped = 0
	return dropped
}

func (s *Stepper) advance(p Policy, elapsed time.Duration, rate float64) {
	s.hz, s.length, s.left = int64(p.hz()), 0, 0
	game := time.Duration(float64(elapsed) * rate)
	switch p.Mode {
	case NoTicks:
	case Simple:
		s.advanceSimple(game)
	case Variable:
		s.advanceVariable(game, rate)
	default:
		s.advanceFixed(p, game, rate)
	}
}

// advanceSimple makes one tick due. A frame that is much shorter than a tick, as in slow motion, only adds its time.
func (s *Stepper) advanceSimple(game time.Duration) {
	share := int64(game) * s.hz
	if share >= oneTick*3/4 {
		share = oneTick
	}
	s.owed, s.left = min(max(s.owed, 0), oneTick-1)+share, 1
}

func (s *Stepper) advanceVariable(game time.Duration, rate float64) {
	bound := time.Duration(float64(max(maxVariableTick, time.Second/time.Duration(s.hz))) * max(rate, 1))
	s.dropped += max(game-bound, 0)
	// Whole microseconds keep replays small.
	if s.length = min(game, bound).Round(time.Microsecond); s.length > 0 {
		s.owed, s.left = oneTick, 1
	}
}

func (s *Stepper) advanceFixed(p Policy, game time.Duration, rate float64) {
	limit := cmp.Or(max(p.MaxCatchUp, 0), max(10, p.hz()/6))
	s.left = int(math.Ceil(float64(limit) * max(rate, 1)))

	s.owedFromWaiting = min(s.owedFromWaiting, max(s.owed, 0))
	s.owed += int64(game) * s.hz
	if s.waiting {
		s.owedFromWaiting = s.owed
	}
	if excess := (s.owed-s.owedFromWaiting)/oneTick - int64(s.left); excess > 0 {
		s.owed -= excess * oneTick
		s.dropped += time.Duration(excess * oneTick / s.hz)
	}
}

// addTick makes exactly one tick of the usual length due.
func (s *Stepper) addTick() { s.owed, s.left, s.length = max(s.owed, 0)+oneTick, 1, 0 }

func (s *Stepper) due() bool { return s.left > 0 && s.owed >= oneTick }

func (s *Stepper) done() { s.owed, s.left, s.waiting = s.owed-oneTick, s.left-1, false }

// wait runs no more ticks in this frame, because their input is late. Their time is still owed.
func (s *Stepper) wait() { s.left, s.waiting = 0, true }

// dropBacklog forgets the whole ticks that are owed, so that none is caught up after a signal.
func (s *Stepper) dropBacklog() { s.owed, s.left = min(s.owed, oneTick-1), 0 }

// untilDue returns the real time until the next tick is due. It rounds up in game
// time first: in slow motion, a shorter wait would count as no time at all.
func (s *Stepper) untilDue(rate float64) time.Duration {
	game := (oneTick - s.owed + s.hz - 1) / s.hz
	return time.Duration(math.Ceil(float64(game)/rate)) + 1
}
