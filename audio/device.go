package audio

import "time"

// SampleRate is the number of frames a second that the mixer makes.
const SampleRate = 48000

// blockFrames is how much is mixed at a time, and so the length of every ramp.
const (
	blockFrames = SampleRate / 100
	blockTime   = time.Second / 100
)

// A Device plays the mixed sound. Only the mixer's goroutine calls it. Its Wait method sets the pace of mixing: this package
// reads no clock.
type Device interface {
	// Wait blocks until the device's queue is short enough to need more, or until stop is closed.
	Wait(stop <-chan struct{})
	// Queue appends frames of left and right, each within ±1, at SampleRate. It must not keep the slice.
	Queue(frames [][2]float32)
}
