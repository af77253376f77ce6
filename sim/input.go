package sim

import (
	"time"

	"github.com/escapement/escapement/input"
)

// Input is all that one tick is given. The zero value is nobody doing anything.
type Input struct {
	Players [input.MaxPlayers]input.Actions
	// DT is the length of the tick. Zero means 1/Hz; only the variable loop sets it.
	DT time.Duration
	Commands
}

// Settle readies in for the next tick: what is held stays held, and presses,
// releases and commands are gone.
func (in *Input) Settle() {
	for i := range in.Players {
		in.Players[i].Settle()
	}
	in.data = in.data[:0]
}

// Source is where ticks get their input, when not from the devices: a scripted
// player, or a network.
type Source interface {
	// Next fills in the input of a tick, or returns false for "not yet". The
	// simulation then waits, and afterwards runs faster until it is level. in
	// arrives holding what the devices did.
	Next(tick int64, in *Input) bool
}
