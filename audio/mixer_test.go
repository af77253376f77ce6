package audio_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/faiface/beep"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/internal/backend/nullaudio"
)

// countingDevice is a device that counts the blocks that the mixer makes.
type countingDevice struct {
	*nullaudio.Device
	waits atomic.Int64
}

func (w *countingDevice) Wait(stop <-chan struct{}) {
	w.waits.Add(1)
	w.Device.Wait(stop)
}

// withMixer runs a test in a bubble, which also fails if the mixer's goroutine outlives Close.
func withMixer(t *testing.T, test func(*testing.T, *audio.Mixer, *countingDevice)) {
	synctest.Test(t, func(t *testing.T) {
		device := &countingDevice{Device: nullaudio.New(time.Now)}
		m := audio.NewMixer(device)
		defer m.Close()
		test(t, m, device)
	})
}

func TestWithNothingPlayingTheMixerSleeps(t *testing.T) {
	withMixer(t, func(t *testing.T, m *audio.Mixer, device *countingDevice) {
		p := m.Player()
		p.FollowGameTime(audio.Effects, true)
		p.PlayStreamer(beep.Silence(4800), audio.SampleRate, audio.Options{})
		time.Sleep(time.Second)
		before := device.waits.Load()
		for range 600 {
			m.SetGameSpeed(1)
			time.Sleep(time.Second / 60)
		}
		if woke := device.waits.Load() - before; woke != 0 || m.Stats().Handed != 100*time.Millisecond {
			t.Errorf("woke %d times; %+v", woke, m.Stats())
		}
	})
}

func TestSoundGoesOnWhileNobodyCallsTheMixer(t *testing.T) {
	withMixer(t, func(t *testing.T, m *audio.Mixer, _ *countingDevice) {
		m.Player().PlayStreamer(beep.Silence(-1), audio.SampleRate, audio.Options{})
		time.Sleep(2 * time.Second)
		if ahead := m.Stats().Handed - 2*time.Second; ahead <= 0 || ahead > 40*time.Millisecond {
			t.Errorf("after a stall of 2 s the queue holds %v", ahead)
		}
	})
}

func TestResumingGameTimeWakesTheMixer(t *testing.T) {
	withMixer(t, func(t *testing.T, m *audio.Mixer, _ *countingDevice) {
		p := m.Player()
		p.FollowGameTime(audio.Master, true)
		m.SetGameSpeed(0)
		v := p.PlayStreamer(beep.Silence(4800), audio.SampleRate, audio.Options{})
		time.Sleep(time.Minute)
		waited := v.Playing()
		m.SetGameSpeed(1)
		if time.Sleep(time.Second); !waited || v.Playing() {
			t.Errorf("playing in the pause: %v; after it: %v", waited, v.Playing())
		}
	})
}

func TestCallersNeverWaitForMixing(t *testing.T) {
	withMixer(t, func(t *testing.T, m *audio.Mixer, _ *countingDevice) {
		gate := make(chan struct{})
		defer close(gate)
		p := m.Player()
		v := p.PlayStreamer(beep.Callback(func() { <-gate }), audio.SampleRate, audio.Options{})
		synctest.Wait() // the mixer's goroutine is now stuck in the middle of a block
		v.SetGain(0.5)
		m.SetVolume(audio.Master, 0.5)
		p.Release()
		if !v.Playing() || m.Stats().Handed != 0 {
			t.Errorf("%+v", m.Stats())
		}
	})
}

func TestAfterCloseNothingPlays(t *testing.T) {
	withMixer(t, func(t *testing.T, m *audio.Mixer, _ *countingDevice) {
		p := m.Player()
		before := p.PlayStreamer(beep.Silence(-1), audio.SampleRate, audio.Options{})
		time.Sleep(time.Second)
		m.Close()
		if before.Playing() || p.PlayStreamer(beep.Silence(-1), audio.SampleRate, audio.Options{}).Playing() {
			t.Error("a voice plays on a closed mixer")
		}
	})
}

// An untouchedDevice fails the test if it is used.
type untouchedDevice struct{ t *testing.T }

func (d untouchedDevice) Wait(<-chan struct{}) { d.t.Error("the device was woken") }
func (d untouchedDevice) Queue([][2]float32)   { d.t.Error("the device was given sound") }

func TestLeavingASilentStateDoesNotWakeTheDevice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mixer := audio.NewMixer(untouchedDevice{t})
		defer mixer.Close()
		mixer.Player().Release()
		synctest.Wait()
	})
}
