package speaker

import (
	"runtime"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/escapement/escapement/audio"
)

// keep is the keeper's goroutine. It holds a working device open while there is
// sound to play, and closes it after a silence: SDL's thread feeds an open device
// about 100 times a second, even a paused one.
func (d *Device) keep() {
	// SDL's errors, and COM on Windows, belong to a thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	hush()
	d.subsystems.Lock()
	err := sdl.InitSubSystem(sdl.INIT_AUDIO)
	d.subsystems.Unlock()
	if err != nil {
		d.warn(err)
		close(<-d.wake)
		return
	}
	defer sdl.QuitSubSystem(sdl.INIT_AUDIO) // while the main thread waits in Close
	defer d.drop()

	// The disk driver empties its file each time that it is opened.
	mayRest := sdl.GetCurrentAudioDriver() != "disk"
	var restDue <-chan time.Time
	for warned, resting := false, true; ; {
		select {
		case <-d.stop:
			return
		case ready := <-d.wake:
			err, resting = d.open(), false
			close(ready)
		case <-d.check:
			if !resting && !d.usable() {
				d.drop()
				err = d.open()
			}
		case <-restDue:
		}
		if err != nil && !warned {
			d.warn(err)
		}
		warned, restDue = err != nil, nil
		if err == nil && mayRest && !resting {
			left := d.restIfUnused()
			if resting = left <= 0; !resting {
				restDue = time.After(left)
			}
		}
	}
}

func (d *Device) warn(cause error) {
	d.log.Warn("no sound device: playing without sound", "cause", cause)
}

// usable asks for the status, because a lost device goes on draining its queue.
func (d *Device) usable() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.id != 0 && !d.reopen && sdl.GetAudioDeviceStatus(d.id) == sdl.AUDIO_PLAYING
}

// restIfUnused closes the device if its rest is due, and returns the time left until then.
func (d *Device) restIfUnused() time.Duration {
	d.mu.Lock()
	left := d.restAfter - time.Since(d.lastWait)
	if left <= 0 {
		d.ready = nil
	}
	d.mu.Unlock()
	if left <= 0 {
		d.drop()
	}
	return left
}

func (d *Device) open() error {
	want := sdl.AudioSpec{Freq: audio.SampleRate, Format: sdl.AUDIO_F32SYS, Channels: 2, Samples: uint16(d.periodToAsk())}
	var got sdl.AudioSpec
	// SDL converts rate and format. A driver may insist on its own period,
	// and the queue must then be long enough for that.
	id, err := sdl.OpenAudioDevice("", false, &want, &got, allowPeriodChange)
	if err != nil {
		return err
	}
	sdl.PauseAudioDevice(id, false)
	d.everOpened.Store(true)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.id, d.period = id, max(int(got.Samples), period)
	d.onPipeWire = sdl.GetCurrentAudioDriver() == "pipewire"
	d.rate, d.reopen = drainRate{}, false
	d.lastWait = time.Now() // however long opening took, the mixer has yet to use it
	return nil
}

func (d *Device) periodToAsk() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.askPeriod
}

// allowPeriodChange is SDL_AUDIO_ALLOW_SAMPLES_CHANGE, which go-sdl2 lacks.
const allowPeriodChange = 0x08

func (d *Device) drop() {
	d.mu.Lock()
	id := d.id
	d.id = 0
	d.mu.Unlock()
	if id != 0 {
		sdl.CloseAudioDevice(id)
	}
}
