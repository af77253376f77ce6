// Package nullaudio is a sound device that makes no sound.
//
// Its queue empties at the pace of a real device's, so voices last as long, and the mixer does the same work, with or without a
// speaker. Given time.Now inside a testing/synctest bubble, it follows the bubble's fake clock.
package nullaudio

import (
	"sync"
	"time"

	"github.com/escapement/escapement/audio"
)

// lead is the length of queued sound at which Wait returns.
const lead = 30 * time.Millisecond

// A Device is a silent [audio.Device].
type Device struct {
	now   func() time.Time
	empty time.Time // when the queue runs out
	timer *time.Timer

	mu      sync.Mutex
	keeping bool
	kept    [][2]float32
}

// New returns a device that reads the time from now, which must run at the same speed as Go's timers.
func New(now func() time.Time) *Device { return &Device{now: now} }

// Wait blocks until the queue is nearly empty, or until stop is closed.
func (d *Device) Wait(stop <-chan struct{}) {
	if d.empty.IsZero() {
		return
	}
	d.Sleep(d.empty.Sub(d.now())-lead, stop)
}

// Sleep blocks for a time, or until stop is closed, without allocating. Like
// Wait and Queue, it is for one goroutine.
func (d *Device) Sleep(length time.Duration, stop <-chan struct{}) {
	if length <= 0 {
		return
	}
	if d.timer == nil {
		d.timer = time.NewTimer(length)
	} else {
		d.timer.Reset(length)
	}
	select {
	case <-d.timer.C:
	case <-stop:
		d.timer.Stop()
	}
}

// Queue lengthens the queue by frames.
func (d *Device) Queue(frames [][2]float32) {
	if now := d.now(); d.empty.Before(now) {
		d.empty = now
	}
	d.empty = d.empty.Add(time.Duration(len(frames)) * time.Second / audio.SampleRate)

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.keeping {
		d.kept = append(d.kept, frames...)
	}
}

// Keep says whether the device keeps what it is given from now on, for Take.
func (d *Device) Keep(on bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.keeping = on
}

// Take returns the frames kept since the last call.
func (d *Device) Take() [][2]float32 {
	d.mu.Lock()
	defer d.mu.Unlock()
	kept := d.kept
	d.kept = nil
	return kept
}
