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

// Settle prepares in for the next tick: buttons that are held stay held, and presses, releases and commands are cleared.
func (in *Input) Settle() {
	for i := range in.Players {
		in.Players[i].Settle()
	}
	in.data = in.data[:0]
}

// Source gives ticks their input in place of the devices, as a scripted player or a network does.
//
// A source that another machine depends on should also have a method Shared() bool that returns true. Then a menu or a lost
// focus leaves the game running, and loading and the speed keys are refused. One with no such method
// counts as shared from the first time that Next returns false.
type Source interface {
	// Next fills in the input of a tick. in arrives holding what the devices did. Next must not
	// block: it returns false for "not yet", and the game then waits and later catches up.
	//
	// It is called by the goroutine that runs the tick, one call at a time. That is the main
	// thread, except in the threaded loops, so lock whatever it shares with a state.
	Next(tick int64, in *Input) bool
}
