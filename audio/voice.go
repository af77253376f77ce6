package audio

import "time"

// A voiceID is never zero and never used for two different voices.
type voiceID uint64

// A Voice is a handle on one playback. Once that has ended, and for the zero Voice, every method does nothing.
type Voice struct {
	mixer *Mixer
	id    voiceID
}

// Stop ends the voice as fast as it can without a click.
func (v Voice) Stop() { v.FadeOut(0) }

// FadeOut fades the voice to silence and ends it.
func (v Voice) FadeOut(over time.Duration) { v.send(command{kind: fadeOut, time: over}) }

// SetGain sets the factor on the voice's amplitude. Here zero is silence.
func (v Voice) SetGain(gain float64) { v.FadeTo(gain, 0) }

// FadeTo moves the gain evenly to a new value. The voice plays on, at zero too.
func (v Voice) FadeTo(gain float64, over time.Duration) {
	v.send(command{kind: setGain, value: clamp(gain, 0, maxGain, 0), time: over})
}

// SetPan moves the voice between -1, left only, and 1, right only.
func (v Voice) SetPan(pan float64) { v.send(command{kind: setPan, value: clamp(pan, -1, 1, 0)}) }

// SetPitch sets the factor on the voice's speed and pitch, from 1/16 to 8.
func (v Voice) SetPitch(pitch float64) {
	v.send(command{kind: setPitch, value: clamp(pitch, minPitch, maxPitch, 1)})
}

// Seek fades the voice out for a moment and resumes at a time in its clip. Past the end, a loop wraps and anything else ends.
func (v Voice) Seek(to time.Duration) { v.send(command{kind: seek, time: max(to, 0)}) }

// Playing reports whether the voice has yet to end.
func (v Voice) Playing() bool {
	_, playing := v.status()
	return playing
}

// Position is how far into its clip the voice has been mixed, which is a few
// hundredths of a second ahead of what is heard. It is zero after the end.
func (v Voice) Position() time.Duration {
	s, _ := v.status()
	return s.position
}

func (v Voice) status() (voiceStatus, bool) {
	if v.mixer == nil {
		return voiceStatus{}, false
	}
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	return v.mixer.status(v.id)
}

func (v Voice) send(c command) {
	if v.mixer == nil {
		return
	}
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	c.id = v.id
	v.mixer.send(c)
}
