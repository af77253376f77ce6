package ui

import (
	"math"
	"time"
)

const (
	// restAfter is when, after the last input, a menu stops asking for frames.
	restAfter = 4 * time.Second
	// greeting is how long a menu that nobody has touched moves for.
	greeting     = time.Second
	breathPeriod = 2 * time.Second
	glideRate    = 22 // a glide closes all but 1/e of its gap in 1/glideRate seconds
)

// motion is how a menu looks at this moment, on its way to how it should.
type motion struct {
	started    bool
	lastActive time.Duration
	scroll     float64
	y, height  float64 // of the highlight, from the top of the scrolling part
	breath     float64 // from 0, at rest, to 1
	caretOn    bool
}

// glider eases numbers towards their targets for one frame.
type glider struct {
	keep   float64 // the part of a gap that is left after this frame
	moving bool
}

func newGlider(ctx *Context, instant bool) glider {
	if instant {
		return glider{}
	}
	// The first frame after a rest is as long as the rest was, and must not
	// swallow the glide that it starts.
	return glider{keep: math.Exp(-glideRate * min(ctx.DT, time.Second/30).Seconds())}
}

func (g *glider) move(x *float64, target, closeEnough float64) {
	if gap := (*x - target) * g.keep; math.Abs(gap) > closeEnough {
		*x, g.moving = target+gap, true
	} else {
		*x = target
	}
}

func (m *Menu) animate(ctx *Context) {
	mo := &m.motion
	if !mo.started {
		mo.lastActive = ctx.Now - restAfter + greeting
	}
	if ctx.Input != nil && ctx.Input.Active || m.vertical != (axis{}) || m.horizontal != (axis{}) || m.paging != (axis{}) {
		mo.lastActive = ctx.Now
	}
	idle := ctx.Now - mo.lastActive
	lively := idle < restAfter && !m.look.ReducedMotion
	g := newGlider(ctx, !mo.started || !lively)
	m.glide(&g)
	mo.started, mo.caretOn = true, !lively || idle%time.Second < 600*time.Millisecond

	var breath float64
	if lively && m.focused() != nil {
		wave := (1 - math.Cos(2*math.Pi*float64(ctx.Now%breathPeriod)/float64(breathPeriod))) / 2
		breath = wave * min((restAfter-idle).Seconds(), 1)
		g.moving = true
	}
	if g.move(&mo.breath, breath, 0.01); g.moving {
		ctx.Redraw()
	}
}

func (m *Menu) glide(g *glider) {
	mo := &m.motion
	if m.focused() != nil {
		if m.reveal {
			m.scroll, m.reveal = m.scrollFor(m.focus), false
		}
		s := m.layout.slots[m.focus]
		g.move(&mo.y, s.y, 0.05)
		g.move(&mo.height, s.height, 0.05)
	}
	g.move(&mo.scroll, m.scroll, 0.05)
	for i := range m.layout.slots {
		s, target := &m.layout.slots[i], m.Rows[i].fraction()
		if !s.settled || m.pointer.grip == onKnob {
			s.fraction, s.settled = target, true
		}
		g.move(&s.fraction, target, 0.002)
	}
}
