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

// OpenSeats says whether a device that has no seat may take one.
func (h hiddenDevices) OpenSeats(open bool) {
	d := h.Public
	d.seatsOpen = open && d.config.Seats
}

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
		if !d.seated(player) {
			d.next.players[player].Hold(Seated, true)
			return player
		}
	}
	return noPlayer
}

// A usedDevice is a pad or a set of keys.
type usedDevice struct {
	isPad bool
	pad   int64
	set   int
}

func (d *Devices) seated(player int) bool { return d.next.players[player].Held(Seated) }

// actsFor returns the player that a device acts for, given its seat.
func (d *Devices) actsFor(seat int) int {
	if seat == noPlayer && d.config.JoinAction != "" && d.seated(0) {
		return 0
	}
	return seat
}

// changeSeat lets a device take or give up its seat, when its player presses a control that is JoinAction or is not.
func (d *Devices) changeSeat(seat *int, device usedDevice, joins bool) {
	before := *seat
	switch others := slices.ContainsFunc([]int{1, 2, 3}, d.seated); {
	case before == noPlayer && (joins || d.config.JoinAction == "" || !d.seated(0)):
		*seat = d.takeSeat()
	case before != noPlayer && joins && others:
		d.Unseat(before)
	}
	if d.actsFor(*seat) == 0 {
		d.firstUses = device
	}
	if *seat != before {
		d.Rebind(d.bindings) // controls that were already down now count
		d.movePointer(d.next.Cursor.Pos, geom.Vec{})
	}
}

// binding returns the title's binding of a control, that of JoinAction if it has several.
func (d *Devices) binding(c Control) (found Binding, ok bool) {
	for _, b := range d.bindings {
		if slices.Contains(b.Controls, c) && (!ok || b.Action == d.config.JoinAction) {
			found, ok = b, true
		}
	}
	return found, ok
}

// seatKeys is changeSeat for the set of keys that c belongs to.
func (d *Devices) seatKeys(c Control) {
	if b, bound := d.binding(c); bound {
		d.changeSeat(&d.keyOwners[b.Player], usedDevice{set: b.Player}, b.Action == d.config.JoinAction)
	}
}

// seatPad is changeSeat for a pad, which first takes the seat of any that was unplugged.
func (d *Devices) seatPad(p *pad, c Control) {
	b, bound := d.binding(c)
	if !bound && c != PadA {
		return
	}
	joins := bound && b.Action == d.config.JoinAction
	if p.player == noPlayer {
		if p.player = d.seatWithoutPad(func(string) bool { return true }); p.player != noPlayer {
			joins = false
			d.Rebind(d.bindings)
		}
	}
	if d.changeSeat(&p.player, usedDevice{isPad: true, pad: p.id}, joins); p.player != noPlayer {
		d.lastPadOf[p.player] = p.identity
	}
}

// seatWithoutPad returns a taken seat whose pad has been unplugged and had a matching identity, or noPlayer.
func (d *Devices) seatWithoutPad(matches func(identity string) bool) int {
	for player, last := range d.lastPadOf {
		if d.seated(player) && !slices.Contains(d.keyOwners[:], player) && d.padOf(player) == nil && matches(last) {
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
func (h hiddenDevices) MovePointers(elapsed time.Duration, screen geom.Vec) (pushed bool) {
	d := h.Public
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
	usesPad, ownsSet := p != nil && (d.config.Seats || d.inUse(p)), func(set int) bool { return d.keyOwners[set] == player }
	if d.config.JoinAction != "" && player == 0 && d.seated(0) {
		usesPad, ownsSet = d.firstUses.isPad, func(set int) bool { return set == d.firstUses.set }
	}
	for _, binding := range d.all {
		for _, c := range binding.Controls {
			if binding.Action == action && (c.Device() == Pad) == usesPad && (usesPad || ownsSet(binding.Player)) {
				return d.Label(c)
			}
		}
	}
	return d.Prompt(action)
}
