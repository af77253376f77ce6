package game

import (
	"testing"
	"time"

	"github.com/escapement/escapement/input"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

func onPad(id int64, c input.Control, value float64) input.Event {
	return input.Event{Kind: input.ControlMoved, ID: id, Control: c, Value: value}
}

func tapOnPad(id int64, c input.Control) []input.Event {
	return []input.Event{onPad(id, c, 1), onPad(id, c, 0)}
}

func (h *testPlayer) checkPresent(t *testing.T, when string, want rules.Players) {
	t.Helper()
	if h.Run(3 * frame); h.world().Present != want {
		t.Fatalf("%s the players are %04b, want %04b", when, h.world().Present, want)
	}
}

func TestALonePlayerCanChangeDevices(t *testing.T) {
	h := start(t, keyboard).begin()
	for _, right := range []input.Control{input.Right, input.D, input.PadRight, input.Keypad6, input.D} {
		before := h.world().Lantern.Pos.Value.X
		h.Press(right).Run(200 * time.Millisecond).Release(right).Run(200 * time.Millisecond)
		if w := h.world(); (w.Lantern.Pos.Value.X-before).Floor() < 40 || w.Tally.MostFriends != 0 {
			t.Errorf("%v moved the lantern by %v, with %d friends", right, w.Lantern.Pos.Value.X-before, w.Tally.MostFriends)
		}
	}
	h.Tap(input.Escape).Await("Paused").Signal("Play").Await("Playing").Run(time.Second)
	if friends := h.world().Tally.MostFriends; friends != 0 {
		t.Errorf("after a restart there have been %d friends", friends)
	}
}

func TestJoinGivesADeviceItsOwnLanternAndTakesItAway(t *testing.T) {
	h := start(t, keyboard).begin()
	h.Tap(input.D, input.KeypadDivide).Input(tapOnPad(1, input.PadBack)...).Input(tapOnPad(2, input.PadBack)...)
	h.checkPresent(t, "after three joins", 0b1111)

	h.Input(tapOnPad(1, input.PadX)...)
	for player, l := range h.world().Lanterns(everySeat) {
		if flared := !l.CanFlare(); flared != (player == 2) {
			t.Errorf("player %d: flared is %t", player, flared)
		}
	}

	h.Input(tapOnPad(1, input.PadBack)...)
	h.checkPresent(t, "after the first pad leaves", 0b1011)
	h.Tap(input.Backspace)
	h.checkPresent(t, "after the keyboard leaves", 0b1010)
	h.Tap(input.Backspace)
	h.checkPresent(t, "after the keyboard returns", 0b1011)
}

func TestPromptsFollowEachPlayersDevice(t *testing.T) {
	game, _, f := startWithScene(t)
	game.Tap(input.D, input.KeypadDivide, input.PadRight)
	if first, second := prompt(f, 0, rules.Flare), prompt(f, 1, rules.Flare); first != "Pad X" || second != "Keypad 0" {
		t.Errorf("the prompts are %q and %q", first, second)
	}
	if game.Tap(input.D); prompt(f, 0, rules.Flare) != "F" {
		t.Errorf("back on the keyboard the prompt is %q", prompt(f, 0, rules.Flare))
	}
}

func TestASaveIsPlayedByWhoeverIsThereWhenItLoads(t *testing.T) {
	h := start(t, keyboard).begin()
	h.Tap(input.D).Run(frame).Tap(input.F5).Run(frame).Tap(input.KeypadDivide)
	h.Run(time.Second).Tap(input.F9)
	h.checkPresent(t, "in a lone player's save", 0b11)
	if h.world().Ticks > 30 {
		t.Fatal("the save did not load")
	}

	h.Tap(input.F5).Tap(input.Escape).Await("Paused").Signal("Home").Await("Menu").Tap(input.Return).Await("Playing")
	h.Tap(input.D, input.Keypad6)
	if h.checkPresent(t, "in the save of two, continued from the menu", 0b01); h.world().Tally.MostFriends != 1 {
		t.Error("it is not the save of two")
	}
}
