package main

import (
	"sync"
	"testing"
	"time"

	"github.com/escapement/escapement/cmd/mothlight/internal/pilot"
)

// One session lasts throughout, on a bad network. The pilots reach the last stage, and then both players play at random, game after game.
func TestSoakOnline(t *testing.T) {
	host := newPlayer(t, 1, "--host", "127.0.0.1:0", "--players", "2", badNetwork)
	host.display.Eventually("an address", func() bool { return host.title.Events("hosting") != nil })
	guest := newPlayer(t, 2, "--join", host.title.Events("hosting")[0].Name, badNetwork)

	var playing sync.WaitGroup
	for _, p := range []*player{host, guest} {
		p.display.Do("windowsize", p.title.Focus("Mothlight"), "640", "360") // two cores draw both
		playing.Go(func() {
			for end := time.Now().Add(*soakFor); time.Now().Before(end); time.Sleep(40 * time.Millisecond) {
				p.actOnline(p == host)
			}
		})
	}
	playing.Wait()
	for _, p := range []*player{guest, host} {
		if left, desyncs := p.title.Events("left"), p.title.Events("desync"); left != nil || desyncs != nil {
			t.Errorf("the session did not hold: %+v %+v", left, desyncs)
		}
		t.Logf("%d hashes were confirmed", len(p.title.Events("sync")))
	}
	for _, p := range []*player{guest, host} {
		p.quit(t)
		p.judge(t, "Paused", "Upgrade", "GameOver", "stage 2", "stage 3")
	}
}

func (p *player) actOnline(hosting bool) {
	state := p.observe()
	if p.seen["stage 3"] {
		p.win()
	}
	switch roll := p.IntN(1000); {
	case state == "Playing" && roll > 0 && !p.won:
		p.hold(p.Intent)
		return
	case state == "Playing" && roll > 0:
		if roll < 200 {
			p.holdAnything()
		}
		return
	}
	p.hold(pilot.Intent{})
	switch {
	case state == "Playing", state == "Paused":
		p.press("Escape")
	case state == "Upgrade", state == "GameOver" && hosting:
		p.press("Return")
	}
}
