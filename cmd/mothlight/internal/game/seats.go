package game

import (
	"time"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// joinAction gives a device a lantern of its own, or gives it up. The rules do not read it.
const joinAction input.Action = "join"

const everySeat rules.Players = 1<<rules.MaxPlayers - 1

// invitationTime is how long the HUD says how to join, after another device has taken over the first lantern.
const invitationTime = 5 * time.Second

// seats is which players are at this machine.
type seats struct {
	local rules.Players
	// joinKey is Join on the device that last controlled this machine's first lantern. The HUD shows it until inviteUntil.
	joinKey     string
	inviteUntil time.Duration
}

func localPlayers(f *states.Frame) (local rules.Players) {
	for player := range rules.MaxPlayers {
		if _, ok := f.Local(player); ok {
			local |= 1 << player
		}
	}
	return local
}

func (s *seats) update(f *states.Frame) {
	s.local = localPlayers(f)
	if f.Input.Pressed(joinAction) {
		s.inviteUntil = 0
	}
	if key := f.Devices.PromptFor(0, joinAction); key != s.joinKey && f.Input.Player(0).Held(input.Seated) {
		if s.joinKey != "" {
			s.inviteUntil = f.Real.Now() + invitationTime
		}
		s.joinKey = key
	}
}

// prompt names a player's control for an action. It is "" for a player at another machine.
func prompt(f *states.Frame, player int, action input.Action) string {
	if local, ok := f.Local(player); ok {
		return f.Devices.PromptFor(local, action)
	}
	return ""
}

// watched returns the players whom the camera follows: those at this machine or, for a spectator, all.
func (s *seats) watched(w *rules.World) rules.Players {
	if here := w.Present & s.local; here != 0 {
		return here
	}
	return w.Present
}
