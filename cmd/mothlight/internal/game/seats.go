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

// invitationTime is how long the HUD says how to join, after another device has taken over player 0's lantern.
const invitationTime = 5 * time.Second

// seats decides which devices have lanterns of their own. Offline, a device controls player 0's until it presses Join, so that
// a lone player can change devices. Online every seat has one. It outlives the scene, so that a new game keeps its players.
type seats struct {
	// local is the seats at this machine, taken or not.
	local rules.Players
	// seated is the seats that were taken at the last update, and joined those of them that have pressed Join.
	seated, joined rules.Players
	// lastUsed is the seat that last controlled player 0's lantern.
	lastUsed int
	// invited is the seat that the HUD shows the Join control to, until inviteUntil.
	invited     int
	inviteUntil time.Duration
}

func (s *seats) offline() bool { return s.local == everySeat }

// merged returns the seats that should control player 0's lantern.
func (s *seats) merged() rules.Players {
	if !s.offline() {
		return 0
	}
	return everySeat &^ s.joined
}

// sync reads which seats are taken, and sends the merged ones to the rules if the world has others, as after a load.
func (s *seats) sync(f *states.Frame, w *rules.World) {
	s.local, s.seated = localPlayers(f), 0
	for seat := range rules.MaxPlayers {
		if s.offline() && f.Input.Player(seat).Held(input.Seated) {
			s.seated |= 1 << seat
		}
	}
	s.joined &= s.seated
	if !s.seated.Has(s.lastUsed) || s.joined.Has(s.lastUsed) {
		s.lastUsed = 0
	}
	if s.local != 0 && w.Merged != s.merged() {
		rules.Merge.Send(f, s.merged())
	}
}

func localPlayers(f *states.Frame) (local rules.Players) {
	for player := range rules.MaxPlayers {
		if _, ok := f.Local(player); ok {
			local |= 1 << player
		}
	}
	return local
}

func (s *seats) update(f *states.Frame, w *rules.World) {
	for seat := 0; s.offline() && seat < rules.MaxPlayers; seat++ {
		switch in := f.Input.Player(seat); {
		case in.Pressed(joinAction):
			s.joinOrLeave(f, seat)
		case seat != s.lastUsed && !s.joined.Has(seat) && pressesAnything(in):
			if s.seated&^s.joined&^(1<<seat) != 0 {
				s.invited, s.inviteUntil = max(seat, s.lastUsed), f.Real.Now()+invitationTime
			}
			s.lastUsed = seat
		}
	}
	s.sync(f, w)
}

func pressesAnything(in *input.Actions) bool {
	for action, button := range in.All() {
		if action != input.Seated && button.Pressed() {
			return true
		}
	}
	return false
}

// joinOrLeave handles a press of Join. Seat 0 always controls player 0, who can leave only if a friend stays.
func (s *seats) joinOrLeave(f *states.Frame, seat int) {
	s.inviteUntil = 0
	switch {
	case s.joined.Has(seat):
		s.joined &^= 1 << seat
		f.Devices.Unseat(seat)
	case seat != 0:
		s.joined |= 1 << seat
	case s.joined != 0 && s.seated.Has(0):
		for seat := range rules.MaxPlayers {
			if !s.joined.Has(seat) {
				f.Devices.Unseat(seat)
			}
		}
	}
}

// of returns the seat whose device a player is using.
func (s *seats) of(player int) int {
	if player == 0 {
		return s.lastUsed
	}
	return player
}

// prompt names a player's control for an action. It is "" for a player at another machine.
func (s *seats) prompt(f *states.Frame, player int, action input.Action) string {
	local, ok := f.Local(s.of(player))
	switch {
	case !ok:
		return ""
	case s.offline() && s.seated == 0:
		return f.Devices.Prompt(action)
	}
	return f.Devices.PromptFor(local, action)
}

// watched returns the players whom the camera follows: those at this machine or, for a spectator, all.
func (s *seats) watched(w *rules.World) rules.Players {
	if here := w.Present & s.local; here != 0 {
		return here
	}
	return w.Present
}
