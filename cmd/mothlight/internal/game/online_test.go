package game

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/online"
)

func TestOnlineAGuestChangesDevicesAndThenAFriendJoinsBesideThem(t *testing.T) {
	network := apptest.NewNetwork(t).Set(online.Conditions{RoundTrip: 60 * time.Millisecond})
	host := &testPlayer{Game: network.Start(Config(), "--host", "garden", "--players", "2").Await("Lobby").Run(time.Second)}
	guest := network.Start(Config(), "--join", "garden").AwaitTick(10)

	before := host.world().LanternOf(1).Pos.Value.X
	guest.Tap(input.S).Press(input.PadRight).Run(300 * time.Millisecond).Release(input.PadRight).Run(200 * time.Millisecond)
	host.checkPresent(t, "after the guest changes to a pad", 0b011)
	if moved := host.world().LanternOf(1).Pos.Value.X - before; moved.Floor() < 40 {
		t.Errorf("the pad moved the guest's lantern by %v", moved)
	}
	guest.Tap(input.KeypadDivide).Run(200 * time.Millisecond)
	host.checkPresent(t, "after Join on the guest's keypad", 0b111)
}
