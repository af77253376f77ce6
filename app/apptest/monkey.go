package apptest

import (
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/input"
)

// Monkey plays at random for a number of frames, or until it quits the game. It uses keys, clicks, touches and pads, resizes
// the window and takes its focus away. At the end nothing is pressed and the window is visible. It returns the names of the
// states that it saw. The same seed gives the same actions.
func (g *Game) Monkey(seed uint64, frames int64) (seen []string) {
	m := monkey{Rand: rand.New(rand.NewPCG(seed, seed)), window: geom.V(640, 360)}
	g.inspect(func() {
		for _, binding := range g.platform.probed.Devices.Defaults() {
			m.controls = append(m.controls, binding.Controls...)
		}
		for last := g.platform.Presented + frames; g.platform.Presented < last && !g.ended.Load(); {
			g.platform.Send(m.act()...)
			g.advanceUntil(time.Duration(m.ExpFloat64()*float64(80*time.Millisecond)), func() bool { return false })
			if g.advanceUntil(time.Minute, func() bool { return !g.platform.Pending() }); !g.ended.Load() && !slices.Contains(seen, g.state()) {
				seen = append(seen, g.state())
			}
		}
	})
	g.Input(input.Event{Kind: input.PadDisconnected}, input.Event{Kind: input.PadDisconnected, ID: 1})
	g.Send(app.Event{Kind: app.FocusLost}, app.Event{Kind: app.FocusGained}, app.Event{Kind: app.Restored})
	return seen
}

type monkey struct {
	*rand.Rand
	controls []input.Control // the title's own
	window   geom.Vec
}

func pick[T any](m *monkey, from ...T) T { return from[m.IntN(len(from))] }

func (m *monkey) act() []app.Event {
	switch roll := m.IntN(100); {
	case roll < 2:
		size := image.Pt(1+m.IntN(2000), 1+m.IntN(1200))
		m.window = geom.V(float64(size.X), float64(size.Y))
		return []app.Event{{Kind: app.Resized, Size: size}}
	case roll < 3:
		return []app.Event{{Kind: pick(m, app.FocusLost, app.Minimized, app.GraphicsReset)}}
	case roll < 12:
		return []app.Event{{Kind: app.FocusGained}, {Kind: app.Restored}}
	default:
		return wrap(m.touchDevices())
	}
}

func (m *monkey) touchDevices() []input.Event {
	at, pad := geom.V(m.Float64()*m.window.X, m.Float64()*m.window.Y), int64(m.IntN(2))
	switch roll := m.IntN(100); {
	case roll < 40:
		c := pick(m, input.Up, input.Down, input.Down, input.Left, input.Right, input.Return, input.Return, input.Escape,
			input.PadA, input.PadB, input.PadDown, input.PadStart, input.Tab, input.Backspace)
		return []input.Event{input.Press(c), input.Release(c)}
	case roll < 42:
		c := pick(m, input.F3, input.F4, input.F5, input.F9, input.PageDown, input.Home, input.Delete)
		return []input.Event{input.Press(c), input.Release(c)}
	case roll < 78 && len(m.controls) > 0:
		return []input.Event{{Kind: input.ControlMoved, Control: pick(m, m.controls...), Value: float64(m.IntN(2)), ID: pad}}
	case roll < 84:
		return []input.Event{{Kind: input.ControlMoved, Control: pick(m, input.LeftStickRight, input.LeftStickDown), Value: 2*m.Float64() - 1, ID: pad}}
	case roll < 92:
		return []input.Event{{Kind: input.PointerMoved, Pos: at}, input.Press(input.MouseLeft), input.Release(input.MouseLeft)}
	default:
		kind := pick(m, input.FingerDown, input.FingerMoved, input.FingerUp, input.WheelTurned, input.TextTyped,
			input.PadConnected, input.PadDisconnected)
		return []input.Event{{Kind: kind, ID: pad, Pos: at, Delta: geom.V(0, m.NormFloat64()), Text: pick(m, "a", "é", "/", "Ж")}}
	}
}
