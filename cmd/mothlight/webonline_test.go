//go:build !js

package main

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/escapement/escapement/internal/testkit/browser"
)

// throttleTimers stops a hidden tab's own timers altogether, where a browser would only slow them.
const throttleTimers = `{
	const set = setTimeout;
	globalThis.setTimeout = (run, delay) => set(run, document.hidden ? 1e9 : delay);
}`

// loopbackPeers makes Chromium gather candidates on loopback. Without the last flag it would hide them behind multicast DNS.
var loopbackPeers = []string{
	"--allow-loopback-in-peer-connection", "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream",
	"--disable-features=WebRtcHideLocalIpsWithMdns",
}

// openOnline opens the game at an origin of its own, which has no saves.
func (p packed) openOnline(t *testing.T, query string) *browser.Page {
	page := p.open(t, browser.Serve(t, browser.Files(p.site))+reporting+query, throttleTimers, "navigator.mediaDevices?.getUserMedia({audio: true})")
	page.Resize(320, 180, 1)
	return page
}

func (p packed) joinADesktop(t *testing.T) {
	desktop := startPeer(t, exec.Command, "--relay", p.relay, "--host", "night", "--players", "2")
	desktop.await(func(line reportLine) bool { return line.Event == "hosting" })
	playWithAPage(t, p.chromium, p.openOnline(t, "&join=night"), desktop)
}

func (p packed) hostADesktop(t *testing.T) {
	page := p.openOnline(t, "")
	page.Await("state", "Menu")
	page.Tap(input.ArrowDown, input.Enter)
	page.Await("state", "Lobby")
	page.Tap(input.Enter)
	desktop := startPeer(t, exec.Command, "--relay", p.relay, "--join", page.Await("hosting", "").Name)
	page.Await("joined", "")
	page.Tap(input.Enter)
	playWithAPage(t, p.chromium, page, desktop)
}

// playWithAPage plays with the tab in front, and then with it hidden.
func playWithAPage(t *testing.T, chromium *browser.Browser, page *browser.Page, desktop *peer) {
	hashes := map[int64]string{}
	playSteps := func(steps int) (last browser.Event) {
		for range steps / 60 {
			last = page.Await("sync", "")
			hashes[last.Step] = last.Hash
		}
		return last
	}
	page.Await("state", "Playing")
	page.Keyboard.Press(input.ArrowLeft) //nolint:errcheck // a page that has gone fails the next wait
	var shown browser.Event
	page.Eventually("a second of play", func() bool { // steps run no ticks while the guest is loading
		shown = playSteps(60)
		return shown.Tick >= 60
	})

	other := chromium.Open(t, "about:blank")
	defer other.Close()
	page.Eventually("the tab to be hidden", func() bool { return page.MustEval("() => document.hidden").Bool() })
	hidden := playSteps(240)
	if hidden.Tick-shown.Tick != hidden.Step-shown.Step {
		t.Errorf("the game stood still between %+v and %+v", shown, hidden)
	}

	desktop.await(func(line reportLine) bool { return line.Event == "sync" && line.Step >= hidden.Step })
	for _, line := range desktop.report() {
		if line.Event == "desync" || line.Event == "left" {
			t.Errorf("the desktop reports %+v", line)
		} else if line.Event == "sync" && hashes[line.Step] == line.Hash {
			delete(hashes, line.Step)
		}
	}
	if len(hashes) > 0 || slices.ContainsFunc(page.Events(), func(e browser.Event) bool { return e.Event == "desync" }) {
		t.Errorf("the page's hashes %v are not in the desktop's report: %+v", hashes, desktop.report())
	}
}
