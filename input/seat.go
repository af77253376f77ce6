package input

import (
	"slices"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
)

// Seated is held by each player who has taken a seat, in a title with [Config.Seats]. It is an action so
// that it reaches ticks and replays as any other does.
const Seated Action = "escapement.seated"

// pointerSpeed is how many screen widths a pad's pointer crosses in a second, with the stick pushed all the way.
const pointerSpeed = 0.8

// OpenSeats says whether a device that has no seat may take one. Package states calls it.
func (d *Devices) OpenSeats(open bool) { d.seatsOpen = open && d.config.Seats }

// Unseat frees a player's seat. Their device can take a seat again by pressing a button.
func (d *Devices) Unseat(player int) {
	if !d.config.Seats {
		return
	}
	for set, owner := range d.keyOwners {
		if owner == player {
			d.keyOwners[set] = noPlayer
		}
	}
	for i := range d.pads {
		if d.pads[i].player == player {
			d.pads[i].player = noPlayer
		}
	}
	d.lastPadOf[player] = ""
	d.next.players[player].Hold(Seated, false)
	d.Rebind(d.bindings) // which releases what the player held
}

// takeSeat returns the first free seat, which is then taken, or noPlayer.
func (d *Devices) takeSeat() int {
	for player := 0; d.seatsOpen && player < d.config.Players; player++ {
		if !d.next.players[player].Held(Seated) {
			d.next.players[player].Hold(Seated, true)
			return player
		}
	}
	return noPlayer
}

// seatKeys gives a seat to the set of keys that c belongs to, if it has none.
func (d *Devices) seatKeys(c Control) {
	for _, binding := range d.bindings {
		if owner := &d.keyOwners[binding.Player]; *owner == noPlayer && slices.Contains(binding.Controls, c) {
			if *owner = d.takeSeat(); *owner != noPlayer {
				d.Rebind(d.bindings) // keys that were already down now count
				d.movePointer(d.next.Cursor.Pos, geom.Vec{})
			}
			return
		}
	}
}

// seatPad gives a pad the seat of one that was unplugged, or else a free one, when its player presses c.
func (d *Devices) seatPad(p *pad, c Control) {
	plays := c == PadA || slices.ContainsFunc(d.bindings, func(b Binding) bool { return slices.Contains(b.Controls, c) })
	if p.player != noPlayer || !plays {
		return
	}
	if p.player = d.seatWithoutPad(func(string) bool { return true }); p.player == noPlayer {
		p.player = d.takeSeat()
	}
	if p.player != noPlayer {
		d.lastPadOf[p.player] = p.identity
		d.Rebind(d.bindings)
	}
}

// seatWithoutPad returns a taken seat whose pad has been unplugged and had a matching identity, or noPlayer.
func (d *Devices) seatWithoutPad(matches func(identity string) bool) int {
	for player, last := range d.lastPadOf {
		if d.next.players[player].Held(Seated) && !slices.Contains(d.keyOwners[:], player) && d.padOf(player) == nil && matches(last) {
			return player
		}
	}
	return noPlayer
}

func (d *Devices) padOf(player int) *pad {
	if i := slices.IndexFunc(d.pads, func(p pad) bool { return p.player == player }); i >= 0 {
		return &d.pads[i]
	}
	return nil
}

// MovePointers moves the pointer of each seated pad by its right stick, within a screen of a logical size.
// It reports whether any is being pushed. The app calls it in each frame.
func (d *Devices) MovePointers(elapsed time.Duration, screen geom.Vec) (pushed bool) {
	for i := 0; d.config.Seats && i < len(d.pads); i++ {
		p := &d.pads[i]
		if p.player == noPlayer {
			continue
		}
		level := func(c Control) float64 { return float64(p.levels[c-PadA]) / FullLevel }
		push := geom.V(level(RightStickRight)-level(RightStickLeft), level(RightStickDown)-level(RightStickUp))
		// After a rest, the last frame was long, and the stick was not pushed during it.
		step := push.Scale(pointerSpeed * screen.X * min(elapsed, 50*time.Millisecond).Seconds())
		p.pointer.X = min(max(p.pointer.X+step.X, -screen.X/2), screen.X/2)
		p.pointer.Y = min(max(p.pointer.Y+step.Y, -screen.Y/2), screen.Y/2)
		if at, actions := fixed.FromVec(p.pointer.Add(screen.Scale(0.5))), &d.next.players[p.player]; at != actions.Pointer {
			actions.Pointer = at
			d.next.Active, d.changed = true, true
		}
		pushed = pushed || push != geom.Vec{}
	}
	return pushed
}

// PromptFor is [Devices.Prompt] for one of several players: it names a control of their pad or of their set of keys.
func (d *Devices) PromptFor(player int, action Action) string {
	p := d.padOf(player)
	usesPad := p != nil && (d.config.Seats || d.inUse(p))
	for _, binding := range d.all {
		for _, c := range binding.Controls {
			if binding.Action == action && (c.Device() == Pad) == usesPad && (usesPad || d.keyOwners[binding.Player] == player) {
				return d.Label(c)
			}
		}
	}
	return d.Prompt(action)
}
