package loop

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Policy is how a state wants to be updated and drawn. It may change from frame
// to frame. The zero value is one real-time update and one draw a frame, with no ticks.
type Policy struct {
	// Mode is how ticks relate to frames.
	Mode Mode
	// Hz is the number of ticks in a second, for a state with a Tick method. The default is 60.
	Hz int
	// MaxFPS caps the frame rate. The default is the display's rate; see also [Uncapped].
	MaxFPS int
	// Redraw says which frames are drawn.
	Redraw Redraw
	// MaxCatchUp is the most ticks that one frame may run; a longer backlog is
	// dropped. The default is 10 ticks or 1/6 s, whichever is more. It grows with the speed.
	MaxCatchUp int
	// Below says whether the states under this one are updated and drawn.
	Below Below
}

// Uncapped is the [Policy.MaxFPS] that draws as fast as the machine can, without vsync.
const Uncapped = -1

// Redraw says which frames are drawn.
type Redraw uint8

const (
	// Always draws every frame.
	Always Redraw = iota
	// OnDemand draws when input arrives, the window needs it or the state asks.
	// In between the app sleeps, and does not update the state either.
	OnDemand
)

// Below says whether the states under an overlay are updated and drawn.
type Below uint8

const (
	// Hidden states are neither updated nor drawn.
	Hidden Below = iota
	// Frozen states are shown as they were last drawn.
	Frozen
	// Running states are updated, with no input, and drawn.
	Running
)

// Mode is one of the six loops.
type Mode uint8

const (
	// NoTicks is for a state with no simulation. To Playing it means Interpolate.
	NoTicks Mode = iota
	// Simple runs one fixed tick a frame, capped at Hz. Slow frames slow the game.
	Simple
	// Variable runs one tick a frame, as long as the frame was, up to a bound.
	Variable
	// Interpolate runs the fixed ticks that are due, and draws a blend of the last two worlds. That is smooth, but one tick
	// late.
	Interpolate
	// Partial runs the same ticks, and draws a temporary copy of the world that has been stepped by the time since the last
	// tick, with the newest input. There is no delay, and nothing is drawn inside a wall.
	Partial
	// ThreadedInterpolate is Interpolate with the ticks on a goroutine of their own.
	ThreadedInterpolate
	// ThreadedPartial is Partial with the ticks on a goroutine of their own.
	ThreadedPartial
)

// Modes returns the six loops.
func Modes() []Mode {
	return []Mode{Simple, Variable, Interpolate, Partial, ThreadedInterpolate, ThreadedPartial}
}

// String returns the name that the command line and the settings use.
func (m Mode) String() string {
	names := [...]string{"none", "simple", "variable", "interpolate", "partial", "threaded-interpolate", "threaded-partial"}
	if int(m) >= len(names) {
		return fmt.Sprintf("mode %d", m)
	}
	return names[m]
}

// ParseMode returns the loop with a name.
func ParseMode(name string) (Mode, error) {
	var names []string
	for _, m := range Modes() {
		if strings.EqualFold(name, m.String()) {
			return m, nil
		}
		names = append(names, m.String())
	}
	return NoTicks, fmt.Errorf("no loop is named %q: use one of %s", name, strings.Join(names, ", "))
}

func (m Mode) threaded() bool { return m == ThreadedInterpolate || m == ThreadedPartial }

func (p Policy) hz() int { return cmp.Or(max(p.Hz, 0), 60) }

// Interval returns the least time between frames at a game rate: 0 leaves it to the
// display, and a negative one means no cap at all.
func (p Policy) Interval(rate float64) time.Duration {
	var interval time.Duration
	if p.MaxFPS != 0 {
		interval = time.Second / time.Duration(p.MaxFPS)
	}
	if p.Mode == Simple {
		interval = max(interval, time.Duration(float64(time.Second)/(float64(p.hz())*max(rate, 1))))
	}
	return interval
}
