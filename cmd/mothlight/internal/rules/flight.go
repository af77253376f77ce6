package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
)

const (
	// nearby is the distance from a lantern within which moths steer on every tick, and not on one in six.
	nearby = 130 * one

	lampNoticeRange = 130 * one
	dazzleTime      = 9 * one

	hawkRange = 330 * one
	hawkRest  = 3 * one
	// AimTime is how long a hawk moth hovers before it darts.
	AimTime = one * 9 / 10
	// DartLength is how far it then goes.
	DartLength = 520 * one
	dartSpeed  = 720 * one
)

// A target is a lantern as the moths see it.
type target struct {
	lantern fixed.Vec
	// noticeRange is the distance from which moths notice the lantern. It grows with the light.
	noticeRange fixed.Num
}

// steering holds what moths need to choose their direction in one tick.
type steering struct {
	w       *World
	middle  fixed.Vec
	streams uint16

	targets     [MaxPlayers]target
	targetCount int
	// target is that of the moth being steered.
	target
}

func newSteering(w *World, t *sim.Tick) steering {
	s := steering{w: w, streams: uint16(w.difficulty().streams), middle: w.garden(t).Size.Scale(fixed.Half)}
	for _, l := range w.Lanterns(w.targets()) {
		s.target = target{l.Pos.Value, 120*one + l.Light*3/2}
		switch w.Phase {
		case Surge:
			s.noticeRange += 130 * one
		case Guttering, Clearing:
			s.noticeRange = 0
		}
		s.targets[s.targetCount] = s.target
		s.targetCount++
	}
	return s
}

// chooseTarget picks the lantern nearest to a moth. For speed it measures in whole units, and finds the least distance and its
// index in one minimum.
func (s *steering) chooseTarget(at fixed.Vec) {
	least := int64(fixed.Max)
	for i := range s.targets[:s.targetCount] {
		x, y := int64(at.X-s.targets[i].lantern.X)>>32, int64(at.Y-s.targets[i].lantern.Y)>>32
		least = min(least, (x*x+y*y)*MaxPlayers+int64(i))
	}
	s.target = s.targets[least&(MaxPlayers-1)]
}

// farFromAll is a quick test that passes most moths that are not nearby any lantern, and no others.
func (s *steering) farFromAll(at fixed.Vec) bool {
	for i := range s.targets[:s.targetCount] {
		if inSquare(at, s.targets[i].lantern, nearby) {
			return false
		}
	}
	return true
}

func fly(w *World, t *sim.Tick, from, to int) {
	const every = 6
	s := newSteering(w, t)
	moths, entities := w.Moths.Values(), w.Moths.Entities()
	for row := from; row < to; row++ {
		e, m := entities[row], &moths[row]
		if m.Lag+1 < every && !(ecs.Detail{Every: every}).Due(e, t.N) && s.farFromAll(m.Pos) {
			m.Lag++ // as Steps would, without the cost of choosing a target
		} else {
			s.chooseTarget(m.Pos)
			detail := ecs.Detail{Focus: s.lantern, Near: nearby, Every: every}
			if ticks := detail.Steps(e, m.Pos, t.N, &m.Lag); ticks > 0 {
				s.steer(m, t.DT.Times(ticks))
			}
		}
		m.Pos = m.Pos.Add(m.Vel.Scale(t.DT))
	}
}

func (s *steering) steer(m *Moth, dt fixed.Num) {
	m.Timer = max(m.Timer-dt, 0)
	switch m.Kind {
	case Dusk:
		s.steerDusk(m, dt)
	case Hawk:
		s.steerHawk(m, dt)
	case Luna:
		goal := s.streamPosition(m)
		if ember, ok := s.w.EmberGrid.Nearest(m.Pos, 380*one, ecs.Entity{}); ok && m.Timer == 0 {
			goal = ember.Position
		}
		m.steerTowards(goal, 175*one, dt*4)
	case Emperor:
		if m.Timer == 0 {
			m.Mood = Hunting
		}
		m.steerTowards(s.lantern, 105*one, dt*3/2)
	}
}

func (s *steering) steerDusk(m *Moth, dt fixed.Num) {
	switch {
	case m.Mood == Dazzled && m.Timer > 0:
	case m.Mood == Dazzled:
		m.Mood, m.Timer = Roaming, one
	case m.Mood == Roaming && m.Timer == 0 && inReach(m.Pos, s.lantern, s.noticeRange):
		m.Mood = Hunting
	case m.Mood == Hunting && !inReach(m.Pos, s.lantern, s.noticeRange*3/2):
		m.Mood = Roaming
	case m.Mood == Hunting && s.w.Phase == Lighting:
		s.attractToLamp(m)
	}
	pace := fixed.Int(m.Whim >> 3 & 63)
	switch m.Mood {
	case Hunting:
		m.steerTowards(s.orbit(m, s.lantern, 0, 120*one), 150*one+pace, dt*3)
	case Dazzled:
		m.steerTowards(s.orbit(m, s.w.Lamps[m.Lamp].Pos, 45*one, 75*one), 130*one+pace, dt*3)
	default:
		m.steerTowards(s.streamPosition(m), 190*one+pace, dt*2)
	}
}

// attractToLamp sends a hunting moth to a lit lamp that is nearer to it than the lantern is.
func (s *steering) attractToLamp(m *Moth) {
	for i := range s.w.Lamps {
		lamp := &s.w.Lamps[i]
		if lamp.Lit() && inReach(m.Pos, lamp.Pos, lampNoticeRange) && m.Pos.Sub(lamp.Pos).LenSq() < m.Pos.Sub(s.lantern).LenSq() {
			m.Mood, m.Timer, m.Lamp = Dazzled, dazzleTime, uint8(i)
		}
	}
}

func (s *steering) steerHawk(m *Moth, dt fixed.Num) {
	switch {
	case m.Mood == Aiming && m.Timer == 0:
		m.Mood, m.Timer, m.Vel = Darting, DartLength.Div(dartSpeed), m.Vel.Unit().Scale(dartSpeed)
	case m.Mood == Darting && m.Timer == 0:
		m.Mood, m.Timer = Roaming, hawkRest
	case m.Mood != Roaming:
	case m.Timer == 0 && s.noticeRange > 0 && inReach(m.Pos, s.lantern, hawkRange):
		// It moves slowly along its aim, so that the scene can draw the aim from its velocity.
		m.Mood, m.Timer, m.Vel = Aiming, AimTime, toward(m.Pos, s.lantern, 8*one)
	case m.Timer == 0:
		m.steerTowards(s.lantern, 170*one, dt*2)
	default:
		m.steerTowards(s.streamPosition(m), 220*one, dt*2)
	}
}

// streamPosition returns a roaming moth's place in its stream. Each stream is a Lissajous
// curve over the garden, along which its moths trail one another.
func (s *steering) streamPosition(m *Moth) fixed.Vec {
	n := int(m.Whim % s.streams)
	along := s.w.Age/8 - fixed.Num(m.Whim)<<16*5/4 + fixed.Int(n*5)
	curve := fixed.Vec{
		X: s.middle.X.Mul((along + along.Times(n%3)/6).Sin()),
		Y: s.middle.Y.Mul((along.Times(5+n)/6 + fixed.Int(n)).Cos()),
	}
	// The sum of two uniform offsets puts most moths near the middle of the stream.
	aside := fixed.V(int(m.Whim*251>>10+m.Whim*40503>>10)-64, int(m.Whim*8191>>10+m.Whim*25033>>10)-64).Scale(one * 5 / 4)
	return s.middle.Add(curve.Scale(one * 7 / 8)).Add(aside)
}

// orbit returns a moth's place on its circle around a light, whose radius swings between inner and inner+depth.
func (s *steering) orbit(m *Moth, light fixed.Vec, inner, depth fixed.Num) fixed.Vec {
	whim := fixed.Num(m.Whim) << 16
	swing := ((s.w.Age/3+whim*17)&(one-1) - fixed.Half).Abs() * 2
	return light.Add(fixed.Polar(inner+depth.Mul(swing), whim*44+s.w.Age*3/2))
}

// steerTowards moves a moth's velocity by the fraction turn towards one that flies at goal.
func (m *Moth) steerTowards(goal fixed.Vec, speed, turn fixed.Num) {
	m.Vel = m.Vel.Lerp(toward(m.Pos, goal, speed), min(turn, one))
}

// toward returns a velocity from one point to another. Its speed may be off by a few percent, which avoids a square root.
func toward(from, to fixed.Vec, speed fixed.Num) fixed.Vec {
	d := to.Sub(from)
	x, y := d.X.Abs(), d.Y.Abs()
	return d.Scale(speed.Div(max(x, y)*31/32 + min(x, y)*13/32 + one))
}
