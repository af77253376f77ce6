package collide

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/tilemap"
)

// Mover is a character: a body that stops at what it runs into. A step sets its Velocity, and then calls [Mover.Walk] or
// [Mover.Slide] once. It is a plain value, and has no timers, so a partial step needs no special care.
// Both methods panic if its Shape is a point or a line.
type Mover struct {
	Body
	// Velocity is in pixels a second. Moving takes away the part that was stopped, and never adds any.
	Velocity fixed.Vec

	// StepHeight is the highest ledge that Walk goes up or down without leaving the ground. It needs a shape with a flat bottom.
	StepHeight fixed.Num
	// MaxSlope is the steepest ground that Walk stands on, in radians, up to 75°. Zero means 50°.
	MaxSlope fixed.Num
	// Climb is the speed at which it wants to go down a ladder, or up if it is below zero. Any but zero takes hold of one.
	Climb fixed.Num
	// Drop, while it is set, makes Walk fall through one-way platforms. One tick is enough.
	Drop bool

	// OnGround is whether Walk left it standing.
	OnGround bool
	// Ground is the normal of the floor that it stands on. It is zero in the air, and when it is wedged between steep slopes.
	Ground fixed.Vec
	// Climbing is whether it holds a ladder. Gravity then has no effect. A jump lets go, and so does clearing this.
	Climbing bool
	// Crushed is whether the last move left it in a solid with no way out, as between a lift and a ceiling.
	Crushed bool
	// Blocked are its sides that were stopped in the last move.
	Blocked tilemap.Sides
}

// Slide moves m for dt seconds in a game that is seen from above. It slides along walls, and bodies that have moved push it.
// Only solids stop it.
func (m *Mover) Slide(s *Space, dt fixed.Num) {
	t := m.begin(s)
	t.pass.oneWay = true
	t.yield(fixed.Vec{})
	if cornered := t.slide(m.Velocity.Scale(dt), func(move, normal fixed.Vec) fixed.Vec {
		if m.block(normal); m.Velocity.Dot(normal) < 0 {
			m.Velocity = project(m.Velocity, normal)
		}
		return project(move, normal)
	}); cornered {
		m.Velocity = fixed.Vec{}
	}
	t.end()
}

// block notes the side that a surface faces most.
func (m *Mover) block(normal fixed.Vec) {
	switch upright := normal.X.Abs() > normal.Y.Abs(); {
	case upright && normal.X > 0:
		m.Blocked |= tilemap.Left
	case upright:
		m.Blocked |= tilemap.Right
	case normal.Y > 0:
		m.Blocked |= tilemap.Top
	default:
		m.Blocked |= tilemap.Bottom
	}
}

// maxBends is how many surfaces one move follows. Any distance that is left after that is lost.
const maxBends = 8

// A trip is one move of a mover, while it is worked out.
type trip struct {
	*Mover
	space *Space
	at    fixed.Vec
	pass  passing
}

func (m *Mover) begin(s *Space) trip {
	if m.Shape.tolerance() < 0 {
		panic("collide: a Mover needs a Shape that has an area")
	}
	m.Velocity, m.Climb = m.Velocity.Limit(maxMove), m.Climb.Clamp(-maxMove, maxMove)
	m.Blocked, m.Crushed = 0, false
	return trip{Mover: m, space: s, at: m.Position.Value}
}

func (t *trip) end() {
	t.MoveTo(fixed.Vec{X: t.at.X.Clamp(-maxPosition, maxPosition), Y: t.at.Y.Clamp(-maxPosition, maxPosition)})
}

// advance goes in a straight line until it is stopped. It then returns the surface, and the part of the move that is left.
func (t *trip) advance(move fixed.Vec) (normal fixed.Vec, left fraction, stopped bool) {
	if move == (fixed.Vec{}) {
		return normal, 0, false
	}
	var first stop
	stopped = t.space.sweep(&t.Body, t.at, move, t.pass, &first)
	if !stopped {
		first.touch = whole
	}
	t.at = t.at.Add(first.touch.along(move))
	return first.normal, whole - first.touch, stopped
}

// slide makes a move. At each surface, turn says what becomes of the rest of it. slide reports whether it ended in a corner.
func (t *trip) slide(wanted fixed.Vec, turn func(rest, normal fixed.Vec) fixed.Vec) (cornered bool) {
	move := wanted
	var previous fixed.Vec
	for range maxBends {
		start := t.at
		normal, left, stopped := t.advance(move)
		if !stopped {
			break
		}
		// Each turn starts from the direction that was wanted. Turning the last turn would run out of a corner and back.
		wanted = left.along(wanted)
		if move = turn(wanted, normal); move.Dot(previous) < -rounding && t.at.Within(slop, start) {
			return true
		}
		previous = normal
	}
	return false
}
