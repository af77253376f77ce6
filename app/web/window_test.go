//go:build !js

package web_test

import (
	"image"
	"image/draw"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/escapement/escapement/app/web/testdata/probe/picture"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
)

// countFrames counts the requests for animation frames. It also stops a hidden tab's own
// timers altogether, since the browser's slowing of them is turned off under test.
const countFrames = `
	globalThis.requests = 0;
	const request = requestAnimationFrame, set = setTimeout;
	requestAnimationFrame = (callback) => (requests++, request(callback));
	setTimeout = (callback, delay) => set(callback, document.hidden ? 1e9 : delay);`

// fakeProvokingVertex adds an extension that browsers offer only on Metal and Direct3D.
const fakeProvokingVertex = `
	const { getExtension } = WebGL2RenderingContext.prototype;
	WebGL2RenderingContext.prototype.getExtension = function (name) {
		if (name !== "WEBGL_provoking_vertex") return getExtension.call(this, name);
		return { FIRST_VERTEX_CONVENTION_WEBGL: "first", provokingVertexWEBGL: (vertex) => console.log("flat from", vertex) };
	};`

func (p probe) testWindow(t *testing.T) {
	tab := p.menu(t, countFrames, fakeProvokingVertex)
	tab.check(`[document.title, document.querySelector("h1").textContent].every((t) => t === '<b>"Probe"') && !document.querySelector("b")`)
	tab.Tap(input.NumpadAdd)
	tab.awaitPicture(320, 180)
	tab.Resize(240, 160, 2)
	tab.awaitPicture(480, 320)

	tab.eval(`globalThis.loss = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"); loss.loseContext()`)
	tab.Resize(320, 180, 1) // so that it draws meanwhile
	tab.until(`document.querySelector("canvas").width === 320`)
	tab.eval(`loss.restoreContext()`)
	tab.expect("flat from first", "flat from first") // once in each context
	tab.awaitPicture(320, 180)

	tab.Eventually("a menu at rest to ask for no frames", func() bool {
		before := tab.eval("requests").Value.Int()
		time.Sleep(300 * time.Millisecond)
		return tab.eval("requests").Value.Int() == before
	})
	tab.checkFullScreen()
	tab.checkOptions()
	tab.order("2")
	tab.until(`document.pointerLockElement && document.querySelector("canvas").style.cursor === "none"`)
	tab.checkHidden(p)
}

// awaitPicture waits until the tab shows what the pure-Go renderer draws, within 2 levels.
func (p *page) awaitPicture(width, height int) {
	p.t.Helper()
	device := gfx.NewDevice(raster.New(), gfx.Config{Size: picture.Size})
	defer device.Close()
	device.Resize(image.Pt(width, height))
	sprite, err := picture.Sprite(device)
	if err != nil {
		p.t.Fatal(err)
	}
	picture.Draw(device.Begin(), sprite)
	if err := device.End(); err != nil {
		p.t.Fatal(err)
	}
	want, _ := device.Screenshot()
	p.Eventually("the picture to match", func() bool {
		got := image.NewNRGBA(want.Rect)
		draw.Draw(got, got.Rect, p.Picture(), image.Point{}, draw.Src)
		for i, level := range got.Pix {
			if max(level, want.Pix[i])-min(level, want.Pix[i]) > 2 {
				return false
			}
		}
		return true
	})
}

// mode returns the player's option.
func (p *page) mode() string {
	p.order("8")
	p.expect("mode: ")
	return strings.TrimPrefix(p.Console()[p.read-1], "mode: ")
}

// checkOptions changes the third row, which on a desktop is VSync.
func (p *page) checkOptions() {
	p.Tap(input.NumpadMultiply)
	p.Await("state", "Options")
	for _, key := range []input.Key{input.ArrowDown, input.ArrowDown, input.ArrowRight, input.Escape} {
		p.Tap(key)
		p.eval(`new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))`)
	}
	p.Await("state", "Menu")
	p.order("8")
	p.expect("frame cap: 30")
}

func (p *page) checkFullScreen() {
	for range 2 {
		p.KeyActions().Press(input.AltLeft).Type(input.Enter).MustDo()
		p.until("document.fullscreenElement")
		if mode := p.mode(); mode != "fullscreen" {
			p.t.Errorf("in full screen the option is %s", mode)
		}
		p.eval("document.exitFullscreen()") // as Escape does
		p.Eventually("the option to follow", func() bool { return p.mode() == "windowed" })
	}
}

func (p *page) checkHidden(b probe) {
	p.order("7")
	p.order("9")
	p.Await("state", "Playing")
	other := b.MustPage()
	defer other.MustClose()
	p.until("document.hidden")
	before := p.eval("requests").Value.Int()
	p.read = len(p.Console())
	p.expect(strings.Fields(strings.Repeat("timer ", 20))...)
	if after := p.eval("requests").Value.Int(); after != before {
		p.t.Errorf("a hidden tab asked for %d frames", after-before)
	}
	p.send(proto.PageBringToFront{})
	p.Eventually("frames again", func() bool { return p.eval("requests").Value.Int() > before })
}
