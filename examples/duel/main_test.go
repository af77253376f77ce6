package main

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/online"
)

func TestAGuestWhoWalksOutOfTheRingLosesThePointOnBothMachines(t *testing.T) {
	network := apptest.NewNetwork(t).Set(online.Conditions{RoundTrip: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05})
	host := network.Start(config(), "--host", "ring", "--players", "2").Await("Lobby")
	guest := network.Start(config(), "--join", "ring").AwaitTick(10)

	guest.Press(input.D).Run(800 * time.Millisecond).Release(input.D).Run(500 * time.Millisecond)
	for _, game := range []*apptest.Game{host, guest} {
		if w := apptest.World[world](game); w.Wrestlers[0].Score != 1 || w.Wrestlers[1].Score != 0 {
			t.Errorf("the wrestlers are %+v", w.Wrestlers)
		}
	}
}
