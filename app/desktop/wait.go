//go:build !js

package desktop

import (
	"sync"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
)

// Sleep busy-waits for the last spinMargin, because the system's timers may wake too late.
func (p *platform) Sleep(until time.Duration) {
	for left := until - p.clock.Now(); left > 0; left = until - p.clock.Now() {
		if left > spinMargin {
			p.sleeper.sleep(left - spinMargin)
		}
	}
}

func (p *platform) Idle(until time.Duration) {
	if p.next < len(p.events) || !p.waker.beginWait() {
		return
	}
	await := p.await
	// Older versions act on a hint's previous value, which would turn pads off for good.
	if sdl.NumJoysticks() > 0 && linkedSDL().Minor >= 26 {
		await = p.awaitReadingPads
	}
	e := await(until)
	p.waker.endWait()
	if e != nil {
		p.translate(e)
	}
}

// await returns the next event, or nil if none comes in time.
func (p *platform) await(until time.Duration) sdl.Event {
	left := min(max(until-p.clock.Now(), 0), time.Hour)
	return sdl.WaitEventTimeout(int((left + time.Millisecond - 1).Milliseconds()))
}

// awaitReadingPads is await for when a joystick is attached, open or not. SDL would then
// wake every millisecond to read it, so we read it ourselves, and less often.
func (p *platform) awaitReadingPads(until time.Duration) sdl.Event {
	const readsJoysticks = "SDL_AUTO_UPDATE_JOYSTICKS"
	sdl.SetHint(readsJoysticks, "0")
	defer sdl.SetHint(readsJoysticks, "1")
	period := time.Second / 60 // as a game in play would
	if len(p.pads.open) == 0 {
		period = time.Second // only to notice a pad that arrives
	}
	for {
		if e := p.await(min(until, p.clock.Now()+period)); e != nil || p.clock.Now() >= until {
			return e
		}
		sdl.JoystickUpdate()
	}
}

func (p *platform) Wake() { p.waker.wake() }

// waker ends an Idle from another goroutine, by an event of its own.
type waker struct {
	mu      sync.Mutex
	waiting bool // an Idle is under way, so SDL is initialized
	woken   bool // there has been a wake since the last Idle

	pushing sync.WaitGroup

	idled bool // there has been an Idle since events were drained; only the main thread uses it
}

func (w *waker) beginWait() (mayWait bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting, w.woken = !w.woken, false
	return w.waiting
}

func (w *waker) endWait() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting, w.woken, w.idled = false, false, true
}

func (w *waker) wake() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.waiting && !w.woken {
		// A push writes to the X server, and never returns if that has gone. The
		// caller may be the store's writer, which then has the last save to write.
		w.pushing.Go(pushWakeEvent)
	}
	w.woken = true
}

func pushWakeEvent() {
	// SDL copies a whole event of 56 bytes, which is more than a UserEvent has.
	event := (*sdl.UserEvent)(unsafe.Pointer(new([8]uint64)))
	event.Type = sdl.USEREVENT
	_, _ = sdl.PushEvent(event) // a queue that is full wakes the wait by itself
}
