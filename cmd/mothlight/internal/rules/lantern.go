package rules

import (
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
)

// The lantern's limits.
const (
	FullLight       = 100 * one
	RewindsPerStage = 2
)

const (
	flareCost  = 9 * one
	chargeTime = 3 * one
	walkSpeed  = 250 * one
	crawlSpeed = 80 * one
	dashLength = 220 * one
	idleCost   = one * 3 / 4 // light a second
	focusCost  = 4 * one
	focusSpeed = one * 2 / 5
	// reservedLight is the least light that flares, focus and lamps leave the player.
	reservedLight = 6 * one
	rewindTicks   = 4 * 60
)

// Lantern is a player.
type Lantern struct {
	Pos sim.Smooth[fixed.Vec]
	Vel fixed.Vec
	// Facing is the way that it last went, at length 1.
	Facing fixed.Vec
	Light  fixed.Num
	// Drain is how much light a second the moths are eating.
	Drain fixed.Num
	// Charge rises from 0 to 1 between flares, and the next one's reach with it.
	Charge fixed.Num
	// DashIn is the wait until it can dash again.
	DashIn fixed.Num
	// Leap is how far it dashed in this tick.
	Leap fixed.Vec
	// Rewinds is used in player 0's lantern only. See [World.Rewinds].
	Rewinds uint8
	Focused bool
	// Down says that its light has gone out. Its player can then only crawl and rewind.
	Down bool `sim:",since=2"`
	// Revival rises from 0 to 1 while it is down and a friend is beside it.
	Revival fixed.Num `sim:",since=2"`
}

// refill makes l as it is at the start of a stage, apart from its position.
func (l *Lantern) refill() {
	*l = Lantern{Pos: l.Pos, Facing: fixed.V(1, 0), Light: FullLight, Charge: one}
}

// Rewinds returns how many rewinds the players have left between them.
func (w *World) Rewinds() int { return int(w.Lantern.Rewinds) }

// DashWait returns how long a dash takes to come back.
func (w *World) DashWait() fixed.Num { return ifUpgraded(w, Comet, one*8/5, one) }

// CanFlare reports whether there is charge enough for a flare.
func (l *Lantern) CanFlare() bool { return l.Charge >= one/4 }

// spend takes up to cost from the light, but does not go below reservedLight.
func (l *Lantern) spend(cost fixed.Num) { l.Light = max(l.Light-cost, min(l.Light, reservedLight)) }

func walk(w *World, t *sim.Tick) {
	for player, l := range w.Lanterns(w.Present) {
		l.walk(w, t.Input(player), t)
	}
}

func (l *Lantern) walk(w *World, in *input.Actions, t *sim.Tick) {
	l.Leap = fixed.Vec{}
	l.DashIn = max(l.DashIn-t.DT, 0)
	if w.Phase == Guttering {
		l.Vel = fixed.Vec{}
		return
	}
	speed := walkSpeed
	if l.Down {
		speed = crawlSpeed
	}
	if in.Stick(input.Move) != (fixed.Vec{}) {
		l.Facing = in.Stick(input.Move).Unit()
		w.Learned |= Walking
	}
	l.Vel = l.Vel.Lerp(in.Stick(input.Move).Scale(speed), min(t.DT*18, one))
	feet, _ := w.garden(t).Walls.Sweep(FeetAt(l.Pos.Value), l.Vel.Scale(t.DT))
	l.Pos.Set(feet.Center())
	if in.Pressed(Dash) && l.DashIn == 0 && !l.Down {
		l.dash(w, t)
	}
}

// dash lands on the farthest open ground within its length, whatever lies between.
func (l *Lantern) dash(w *World, t *sim.Tick) {
	from := l.Pos.Value
	for length := dashLength; length > 0; length -= 10 * one {
		if to := from.Add(l.Facing.Scale(length)); w.garden(t).Open(to) {
			l.Pos.Teleport(to)
			l.Leap, l.DashIn = to.Sub(from), w.DashWait()
			w.Learned |= Dashing
			sim.Emit(t, Dashed{from, to})
			return
		}
	}
}

// useLight takes each lantern's steady cost from its light, and handles the Focus and Flare actions.
func useLight(w *World, t *sim.Tick) {
	for player := range w.Lanterns(w.Present) {
		w.useLightOf(player, t)
	}
}

func (w *World) useLightOf(player int, t *sim.Tick) {
	l, in := w.LanternOf(player), t.Input(player)
	l.Charge = min(l.Charge+t.DT.Div(chargeTime), one)
	l.Focused = w.Phase.fighting() && in.Held(Focus) && l.Light > reservedLight
	if !w.Phase.fighting() || l.Down {
		return
	}
	l.Light = max(l.Light-idleCost.Mul(t.DT), 0)
	if l.Focused {
		t.SetSpeed(focusSpeed)
		l.spend(focusCost.Mul(t.DT))
		w.Learned |= Focusing
	}
	if in.Pressed(Flare) && l.CanFlare() {
		*w.RingOf(player) = Ring{At: l.Pos.Value, Reach: w.FlareReach(l), Speed: 4 * w.FlareReach(l)}
		l.spend(flareCost)
		l.Charge = 0
		w.Learned |= Flaring
		sim.Emit(t, Flared{l.Pos.Value, player})
	}
}

// rewind undoes the last four seconds for everyone, or more if all are down, but never goes back into another stage.
func rewind(w *World, t *sim.Tick) (asked bool) {
	for player := range w.Lanterns(w.Present) {
		asked = asked || t.Input(player).Pressed(Rewind)
	}
	if !asked || w.Rewinds() == 0 || w.Phase == Clearing {
		return false
	}
	ticks := rewindTicks
	if w.Phase == Guttering {
		ticks += (w.Since * 60).Ceil() + 60
	}
	w.Lantern.Rewinds--
	w.Learned |= Rewinding
	sim.Emit(t, Recalled{})
	t.Rewind(min(ticks, int(w.Ticks)))
	return true
}
