// Package speaker plays the mix on SDL's default sound device.
//
// A game must outlive its sound card, so nothing here fails. While there is no
// device the mix drains into a silent sink at the same pace, and when one comes
// the sound carries on from where it has got to.
package speaker

import (
	"encoding/binary"
	"log/slog"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/internal/sink"
)

const (
	frameBytes = 8
	// period is how many frames SDL is asked to take at a time: about 11 ms.
	period = 512
	// patience is how long a device may take nothing before it counts as
	// stuck. Not every driver sends events, so while sound plays the device is
	// also checked at every retry.
	patience = time.Second
	retry    = 2 * time.Second
	// longestWait bounds a wait, and so how late a new sound joins the queue.
	longestWait = 10 * time.Millisecond
)

// A Device is an [audio.Device] on SDL.
type Device struct {
	log        *slog.Logger
	subsystems sync.Locker
	check      chan struct{} // asks the keeper to look at the device
	ready      chan struct{} // closed after the first attempt to open
	stop       chan struct{}
	keeper     sync.WaitGroup
	closing    sync.Once

	everOpened atomic.Bool

	// Only the mixer's goroutine uses these.
	started   bool
	silent    *sink.Device
	lastCheck time.Time
	bytes     []byte

	mu   sync.Mutex
	id   sdl.AudioDeviceID // zero when there is none
	lead uint32            // queued bytes below which more are wanted
}

// Open returns a device that starts SDL's audio at the first sound, in the background:
// that can take long, and from then on SDL's threads never rest. With no device it
// warns once. subsystems is held meanwhile, because SDL does not guard their counts.
func Open(log *slog.Logger, subsystems sync.Locker) *Device {
	return &Device{
		log: log, subsystems: subsystems, silent: sink.New(time.Now), lastCheck: time.Now(),
		check: make(chan struct{}, 1), ready: make(chan struct{}), stop: make(chan struct{}),
	}
}

func (d *Device) warn(cause error) {
	d.log.Warn("no sound device: playing without sound", "cause", cause)
}

// Changed tells d that SDL has added or removed a sound device. It returns at
// once.
func (d *Device) Changed() {
	select {
	case d.check <- struct{}{}:
	default:
	}
}

// Close closes the device. Close the mixer first.
func (d *Device) Close() {
	d.closing.Do(func() {
		close(d.stop)
		d.keeper.Wait()
	})
}

// keep holds a working device open whenever there is one.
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
		close(d.ready)
		return
	}
	defer sdl.QuitSubSystem(sdl.INIT_AUDIO) // while the main thread waits in Close
	defer d.drop()

	err = d.open()
	close(d.ready)
	for warned := false; ; {
		if err != nil && !warned {
			d.warn(err)
		}
		warned = err != nil
		select {
		case <-d.stop:
			return
		case <-d.check:
		}
		// A lost device goes on draining its queue, so only its status tells.
		if id, _ := d.current(); id == 0 || sdl.GetAudioDeviceStatus(id) != sdl.AUDIO_PLAYING {
			d.drop()
			err = d.open()
		}
	}
}

func (d *Device) open() error {
	want := sdl.AudioSpec{Freq: audio.SampleRate, Format: sdl.AUDIO_F32SYS, Channels: 2, Samples: period}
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
	d.id, d.lead = id, (max(uint32(got.Samples), period)+2*period)*frameBytes
	return nil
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

// current returns the device and the time until its queue wants more.
func (d *Device) current() (sdl.AudioDeviceID, time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.id == 0 {
		return 0, 0
	}
	spare := (int64(sdl.GetQueuedAudioSize(d.id)) - int64(d.lead)) / frameBytes
	return d.id, time.Duration(spare) * time.Second / audio.SampleRate
}

// Wait blocks until SDL's queue is short, or until stop is closed.
func (d *Device) Wait(stop <-chan struct{}) {
	if !d.started {
		d.started = true
		d.keeper.Go(d.keep)
	}
	select {
	case <-d.ready:
	case <-stop:
		return
	}
	// Where there has never been a device only an event makes us look again.
	if time.Since(d.lastCheck) > retry && d.everOpened.Load() {
		d.lastCheck = time.Now()
		d.Changed()
	}
	for began := time.Now(); ; {
		id, spare := d.current()
		if id == 0 {
			d.silent.Wait(stop)
			return
		}
		if spare <= 0 {
			return
		}
		if time.Since(began) > patience {
			d.discardQueue() // so that voices still end, and commands do not pile up
			return
		}
		d.silent.Sleep(min(max(spare, longestWait/2), longestWait), stop)
		select {
		case <-stop:
			return
		default:
		}
	}
}

func (d *Device) discardQueue() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.id != 0 {
		sdl.ClearQueuedAudio(d.id)
	}
}

// Queue hands frames to SDL, which copies them.
func (d *Device) Queue(frames [][2]float32) {
	if len(frames) == 0 {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.id == 0 {
		d.silent.Queue(frames)
		return
	}
	d.bytes = d.bytes[:0]
	for _, frame := range frames {
		for _, sample := range frame {
			d.bytes = binary.NativeEndian.AppendUint32(d.bytes, math.Float32bits(sample))
		}
	}
	if err := sdl.QueueAudio(d.id, d.bytes); err != nil {
		d.silent.Sleep(longestWait, d.stop) // the block is lost, but the pace is kept
	}
}
