package input

import (
	"slices"

	"github.com/escapement/escapement/geom"
)

// A stick reads as centred within deadZone of its full range, and as fully pushed beyond fullPushZone. Both are distances from
// the centre, not limits on each axis, so that a slight diagonal is not flattened onto an axis.
const (
	deadZone        = 0.2
	fullPushZone    = 0.95
	triggerDeadZone = 0.05
)

const noPlayer = -1

type pad struct {
	id       int64
	identity string
	player   int
	used     bool // it is the pad that its player touched last
	sticks   [2]geom.Vec
	pointer  geom.Vec // from the middle of the screen
	levels   [controlCount - PadA]uint8
}

// PadOf returns the ID of the pad that a player is using, for rumble.
func (d *Devices) PadOf(player int) (id int64, ok bool) {
	for i := range d.pads {
		if p := &d.pads[i]; d.actsFor(p.player) == player && d.inUse(p) {
			return p.id, true
		}
	}
	return 0, false
}

// inUse reports whether p is its player's current pad. In a one-player game it is not, once another device has been used.
func (d *Devices) inUse(p *pad) bool {
	if d.config.JoinAction != "" && d.actsFor(p.player) == 0 {
		return d.firstUses == usedDevice{isPad: true, pad: p.id}
	}
	return p.used && p.player != noPlayer && (d.config.Players > 1 || d.next.Device == Pad)
}

func (d *Devices) padIndex(id int64) int {
	return slices.IndexFunc(d.pads, func(p pad) bool { return p.id == id })
}

func (d *Devices) connect(id int64, identity string) *pad {
	if i := d.padIndex(id); i >= 0 {
		return &d.pads[i]
	}
	d.pads = append(d.pads, pad{id: id, identity: identity, player: d.choosePlayer(identity)})
	return &d.pads[len(d.pads)-1]
}

// choosePlayer picks a pad's player: the one it had before, else one who never had a pad, else any who has none now.
func (d *Devices) choosePlayer(identity string) int {
	if d.config.Seats {
		return d.seatWithoutPad(func(last string) bool { return last == identity })
	}
	if d.config.Players == 1 {
		return 0
	}
	best, bestPreference := noPlayer, 0
	for player, last := range d.lastPadOf[:d.config.Players] {
		if d.padOf(player) != nil {
			continue
		}
		preference := 1
		switch last {
		case identity:
			preference = 3
		case "":
			preference = 2
		}
		if preference > bestPreference {
			best, bestPreference = player, preference
		}
	}
	if best != noPlayer {
		d.lastPadOf[best] = identity
	}
	return best
}

func (d *Devices) disconnect(id int64) {
	i := d.padIndex(id)
	if i < 0 {
		return
	}
	d.next.PadLost = d.next.PadLost || d.inUse(&d.pads[i])
	d.pads = slices.Delete(d.pads, i, i+1)
	for c := PadA; c < controlCount; c++ {
		d.combinePads(c)
	}
}

func (d *Devices) movePad(e Event) {
	p := d.connect(e.ID, "")
	if p.player == noPlayer && !d.config.Seats {
		if p.player = d.choosePlayer(p.identity); p.player == noPlayer {
			return
		}
	}
	switch {
	case e.Control >= LeftStickLeft:
		d.moveStick(p, e.Control, e.Value)
	case e.Control >= PadLeftTrigger:
		d.setPad(p, e.Control, (e.Value-triggerDeadZone)/(1-triggerDeadZone))
	default:
		d.setPad(p, e.Control, e.Value)
	}
}

// moveStick relies on a stick's controls being in the order left, right, up, down.
func (d *Devices) moveStick(p *pad, c Control, value float64) {
	stick, direction := (c-LeftStickLeft)/4, (c-LeftStickLeft)%4
	if direction%2 == 0 {
		value = -value
	}
	raw := &p.sticks[stick]
	if direction < 2 {
		raw.X = value
	} else {
		raw.Y = value
	}
	push := raw.Unit().Scale(min(max((raw.Len()-deadZone)/(fullPushZone-deadZone), 0), 1))
	for i, amount := range [...]float64{-push.X, push.X, -push.Y, push.Y} {
		d.setPad(p, c-direction+Control(i), amount)
	}
}

func (d *Devices) setPad(p *pad, c Control, value float64) {
	level := quantize(value)
	if p.levels[c-PadA] == level {
		return
	}
	if d.seatsOpen && level >= FullLevel/2 && p.levels[c-PadA] < FullLevel/2 {
		d.seatPad(p, c)
	}
	p.levels[c-PadA] = level
	d.markUsed(Pad)
	for i := range d.pads {
		if other := &d.pads[i]; other.player == p.player {
			other.used = other == p
		}
	}
	d.combinePads(c)
}

// combinePads sets a control to the furthest that any pad pushes it.
func (d *Devices) combinePads(c Control) {
	var level uint8
	for i := range d.pads {
		level = max(level, d.pads[i].levels[c-PadA])
	}
	d.setControl(c, level)
}
