//go:build !js

package desktop

import (
	"errors"
	"fmt"
	"image"
	"os"
	"sync"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop/internal/locale"
	"github.com/escapement/escapement/app/desktop/internal/speaker"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/backend/wallclock"
)

// platform is [app.Platform] on SDL2.
type platform struct {
	ending   <-chan struct{} // is closed by a signal that ends the process
	setup    app.Setup
	clock    *wallclock.Clock
	window   *sdl.Window
	renderer renderer
	graphics gfx.Backend
	device   device
	speaker  *speaker.Device
	applied  app.Window
	size     image.Point // in pixels
	density  float64     // pixels to one unit of the desktop
	resizing bool        // nothing has been presented at this size yet

	subsystems sync.Mutex // held while one of SDL's subsystems is started
	pads       pads
	waker      waker
	sleeper    sleeper
	events     []app.Event // translated, and not yet polled from index next on
	next       int
}

func (p *platform) Open(setup app.Setup) (app.Hardware, error) {
	p.setup, p.clock = setup, wallclock.New()
	if err := startVideo(); err != nil {
		return app.Hardware{}, err
	}
	if err := p.openWindow(); err != nil {
		return app.Hardware{}, err
	}
	p.watchSession()
	p.speaker = speaker.Open(setup.Log, &p.subsystems)
	p.measureWindow()
	disableTimerSlack()
	return app.Hardware{
		Clock: p.clock, Graphics: p.graphics, Drawable: p.size, Sound: p.speaker,
		Refresh: p.refresh(), VSync: p.renderer.waitsForDisplay(), Clipboard: clipboard{},
		KeyLabel: keyLabel, Rumble: p.pads.rumble, Alert: p.alert, Languages: locale.Preferred,
	}, nil
}

var errNoDisplay = errors.New("there is no display to open a window on: run with --headless to do without one")

func linkedSDL() (v sdl.Version) {
	sdl.GetVersion(&v)
	return v
}

func startVideo() error {
	if linked := linkedSDL(); linked.Major == 2 && linked.Minor == 0 && linked.Patch < 18 {
		return fmt.Errorf("SDL 2.0.%d is too old: 2.0.18 or later is needed", linked.Patch)
	}
	// The environment overrides any of these.
	for name, value := range map[string]string{
		"SDL_NO_SIGNAL_HANDLERS":                 "1", // Go handles signals
		"SDL_RENDER_BATCHING":                    "1", // off by default once a renderer is named
		"SDL_TOUCH_MOUSE_EVENTS":                 "0", // package input does this itself
		"SDL_MOUSE_FOCUS_CLICKTHROUGH":           "1",
		"SDL_IME_SUPPORT_EXTENDED_TEXT":          "1", // or a long composition is cut short
		"SDL_IME_SHOW_UI":                        "1", // or Windows shows no candidates
		"SDL_WINDOWS_DPI_SCALING":                "1",
		"SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS":       "0",
		"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0", // or KWin drops the whole desktop's effects
		"SDL_GAMECONTROLLER_USE_BUTTON_LABELS":   "0", // bindings are by position
	} {
		sdl.SetHint(name, value)
	}
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		return fmt.Errorf("%w (%w)", errNoDisplay, err)
	}
	// With no display SDL falls back on a driver that shows nothing, and says nothing.
	driver, _ := sdl.GetCurrentVideoDriver()
	if unseen := driver == "offscreen" || driver == "dummy" || driver == "evdev"; unseen && os.Getenv("SDL_VIDEODRIVER") == "" {
		return errNoDisplay
	}
	return nil
}

func (p *platform) Present() error {
	p.renderer.present()
	if err := p.recoverDevice(); err != nil {
		return err
	}
	// Some drivers resize their buffers only on presenting, so that frame had the old size.
	if p.resizing {
		p.resizing = false
		p.emit(app.Event{Kind: app.Exposed})
	}
	if !p.pads.started { // finding pads is slow, so it waits for the first frame
		p.subsystems.Lock()
		p.pads.start(p.setup.PadMappings, p.setup.Log)
		p.subsystems.Unlock()
		p.openNewPads()
	}
	return nil
}

func (p *platform) Close() {
	if p.speaker != nil {
		p.speaker.Close()
	}
	p.waker.pushing.Wait()
	if p.renderer != nil {
		p.renderer.close()
	}
	sdl.Quit()
}

// keyLabel names only the keys that print something. The rest are the same in every layout.
func keyLabel(key input.Control) string {
	code := sdl.GetKeyFromScancode(sdl.Scancode(key))
	if code <= ' ' || code == sdl.K_DELETE || code&sdl.K_SCANCODE_MASK != 0 {
		return ""
	}
	return sdl.GetKeyName(code)
}

type clipboard struct{}

func (clipboard) Clipboard() string {
	text, _ := sdl.GetClipboardText()
	return text
}

func (clipboard) SetClipboard(text string) { _ = sdl.SetClipboardText(text) }
