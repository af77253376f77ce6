package input

import (
	"slices"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/internal/hidden"
)

// Config sets up [Devices].
type Config struct {
	// Bindings are the title's controls. The default is [Movement].
	Bindings Bindings
	// Players is how many people play at once, each with a pad of their own.
	// With one, the default, every pad plays for player 0.
	Players int
	// Seats makes each pad, and each set of keys (see [Binding.Player]), belong to no player until it is
	// used while seats are open. It then takes the first free one. See [Seated].
	Seats bool
	// JoinAction, if set with Seats, is the only action that takes a seat after the first, and it gives that seat up
	// again. Devices with no seat then act for player 0, so a lone player can change devices.
	JoinAction Action
	// KeyLabel returns what is printed on a key in the current layout, or "".
	KeyLabel func(Control) string
}

// Devices tracks the keyboard, mouse, pads and touch screen. Handle takes their events, and Freeze returns a [Snapshot].
type Devices struct {
	hiddenMethods //lint:ignore U1000 hidden.Of uses it

	config    Config
	bindings  Bindings // the title's, as the player has them now
	all       Bindings // bindings, plus the fixed ones of menus
	pads      []pad
	lastPadOf [MaxPlayers]string // the identity of the pad that each player had last
	labels    map[Control]string
	keyOwners [MaxPlayers]int // the player of each set of keys, or noPlayer
	seatsOpen bool
	firstUses usedDevice // with JoinAction, what last acted for player 0

	wheelLeftOver geom.Vec // the fractions of a notch so far
	mouseFinger   int64    // the finger that stands in for the mouse
	composed      bool     // there has been a composition since the last Freeze

	next, frozen Snapshot
	changed      bool // next has changed since the last Freeze
	quiet        bool // frozen has no presses or other one-frame data, so Freeze can return it again
}

// hiddenDevices has the methods that only packages app and states call. See package hidden.
type hiddenDevices struct{ Public *Devices }

type hiddenMethods = hidden.Methods[hiddenDevices]

// NewDevices returns devices with nothing pressed. The bindings must pass [Bindings.Check].
func NewDevices(config Config) *Devices {
	if config.Bindings == nil {
		config.Bindings = Movement()
	}
	config.Players = min(max(config.Players, 1), MaxPlayers)
	if !config.Seats {
		config.JoinAction = ""
	}
	d := &Devices{config: config, labels: map[Control]string{}}
	for set := range d.keyOwners {
		if d.keyOwners[set] = set; config.Seats {
			d.keyOwners[set] = noPlayer
		}
	}
	d.Rebind(config.Bindings)
	d.readLayout()
	return d
}

// Defaults returns a copy of the title's own bindings.
func (d *Devices) Defaults() Bindings { return d.config.Bindings.clone() }

// Bindings returns a copy of the bindings in use.
func (d *Devices) Bindings() Bindings { return d.bindings.clone() }

// Actions returns every action that a control can cause, those of menus included.
func (h hiddenDevices) Actions() (actions []Action) {
	d := h.Public
	for _, binding := range d.all {
		actions = append(actions, binding.Action)
	}
	return actions
}

// Rebind replaces the bindings. An action whose control is taken away is released.
func (d *Devices) Rebind(bindings Bindings) {
	before := d.all
	d.bindings = bindings.clone()
	d.all = slices.Concat(d.bindings, menuBindings())
	for _, binding := range slices.Concat(before, d.all) {
		d.updateAction(binding.Action)
	}
	d.changed = true
}

// Handle takes in one event, with positions in logical units.
func (d *Devices) Handle(e Event) {
	d.changed = true
	switch e.Kind {
	case ControlMoved:
		d.moveControl(e)
	case PointerMoved:
		d.markUsed(Mouse)
		d.movePointer(e.Pos, e.Delta)
	case WheelTurned:
		d.turnWheel(e.Delta)
	case TextTyped:
		d.markUsed(Keyboard)
		d.next.Text += e.Text
		d.next.Composition = Composition{}
	case TextComposed:
		d.compose(e.Composition)
	case FingerDown, FingerMoved, FingerUp:
		d.touch(e)
	case PadConnected:
		d.connect(e.ID, e.Text)
	case PadDisconnected:
		d.disconnect(e.ID)
	case FocusLost:
		d.releaseAll()
		d.next.Composition = Composition{}
	case LayoutChanged:
		d.readLayout()
	}
}

// readLayout forgets the labels of keys, and finds the key that types each letter.
func (d *Devices) readLayout() {
	clear(d.labels)
	clear(d.next.letters[:])
	for key := A; key <= Slash && d.config.KeyLabel != nil; key++ {
		if label := d.config.KeyLabel(key); len(label) == 1 && label[0] >= 'A' && label[0] <= 'Z' {
			d.next.letters[label[0]-'A'] = key
		}
	}
}

// Freeze returns what has happened since it was last called. The snapshot is valid until the next call.
func (d *Devices) Freeze() *Snapshot {
	if !d.changed && d.quiet {
		return &d.frozen
	}
	touches := d.frozen.Touches[:0]
	d.frozen = d.next
	touches = append(touches, d.next.Touches...)
	d.frozen.Touches = touches
	d.quiet = !d.changed
	d.changed = false
	d.composed = d.next.Composition.Text != ""
	d.next.Settle()
	return &d.frozen
}

func (d *Devices) markUsed(device Device) { d.next.Device, d.next.Active = device, true }

func (d *Devices) moveControl(e Event) {
	switch {
	case e.Control == 0 || e.Control >= controlCount || d.forInputMethod(e):
	case e.Control.Device() == Pad:
		d.movePad(e)
	default:
		d.markUsed(e.Control.Device())
		d.setControl(e.Control, quantize(e.Value))
	}
}

func quantize(value float64) uint8 { return uint8(min(max(value, 0), 1)*FullLevel + 0.5) }

// setControl moves a control, and with it every action that it is bound to.
func (d *Devices) setControl(c Control, level uint8) {
	if d.seatsOpen && level > 0 && c.Device() != Pad && !d.next.controls[c].Held {
		d.seatKeys(c)
	}
	before := d.next.controls[c]
	d.next.controls[c] = before.moved(level)
	if d.next.First == 0 && !before.Held && d.next.controls[c].Held {
		d.next.First = c
	}
	for _, binding := range d.all {
		if slices.Contains(binding.Controls, c) {
			d.updateAction(binding.Action)
		}
	}
}

// updateAction sets an action's level to that of whichever of its controls is pushed furthest.
func (d *Devices) updateAction(action Action) {
	var levels [MaxPlayers]uint8
	var anyone uint8 // devices with no seat work the menus too
	push := func(player int, level uint8) {
		if anyone, player = max(anyone, level), d.actsFor(player); player != noPlayer {
			levels[player] = max(levels[player], level)
		}
	}
	for _, binding := range d.all {
		if binding.Action != action {
			continue
		}
		for _, c := range binding.Controls {
			if c.Device() != Pad {
				push(d.keyOwners[binding.Player], d.next.controls[c].Level)
				continue
			}
			for i := range d.pads {
				push(d.pads[i].player, d.pads[i].levels[c-PadA])
			}
		}
	}
	for player, level := range levels {
		d.next.players[player].move(action, level)
	}
	d.next.move(action, anyone)
}

// releaseAll releases keys, mouse buttons and fingers, since a window without the focus is not told when they come up.
func (d *Devices) releaseAll() {
	for c := Control(1); c < PadA; c++ {
		if d.next.controls[c].Held {
			d.setControl(c, 0)
		}
	}
	for i := range d.next.Touches {
		d.next.Touches[i].Ended = true
	}
}

// Label returns the name of a control as the player knows it: on an AZERTY keyboard, the label of [W] is "Z".
func (d *Devices) Label(c Control) string {
	label, known := d.labels[c]
	if known {
		return label
	}
	if c.Device() == Keyboard && d.config.KeyLabel != nil {
		label = d.config.KeyLabel(c)
	}
	if label == "" {
		label = c.String()
	}
	d.labels[c] = label
	return label
}

// Prompt returns the label of the control to press for an action, on the device
// that was used last if it has one. It is "" for an action that is not bound.
func (d *Devices) Prompt(action Action) string {
	var other Control
	for _, binding := range d.all {
		if binding.Action != action {
			continue
		}
		for _, c := range binding.Controls {
			if (c.Device() == Pad) == (d.frozen.Device == Pad) {
				return d.Label(c)
			}
			if other == 0 {
				other = c
			}
		}
	}
	if other == 0 {
		return ""
	}
	return d.Label(other)
}
