package audio

import (
	"cmp"
	"slices"
)

// maxVoices is how many voices play at once, not counting PlayMusic's. One
// more takes the place of the voice with the lowest priority; among equals one
// that is fading out goes first, a loop last, and otherwise the oldest. If all
// have a higher priority than the new one, it is not played.
const maxVoices = 64

// voiceSlots leaves room for music, and for stolen voices to ramp down.
const voiceSlots = 2*maxVoices + 8

// How far a duck moves in a block: all the way down in 80 ms, and up in 400.
const duckAttack, duckRecovery = 1.0 / 8, 1.0 / 40

// A desk is the feeder's side of a Mixer. No other goroutine touches it.
type desk struct {
	controls controls
	voices   []*strip // oldest first
	free     []*strip
	ducked   [buses]float64 // follows controls.duck, smoothly
	awake    bool           // whether the last turn made a block
	limiter  limiter
	stats    Stats
	scratch  scratch
	block    [blockFrames][2]float32
}

// scratch is working space that the voices take turns to use.
type scratch struct {
	left, right [blockFrames]float32
	streamed    [blockFrames][2]float64
}

func newDesk() *desk {
	d := &desk{voices: make([]*strip, 0, voiceSlots), free: make([]*strip, voiceSlots)}
	for i := range d.free {
		d.free[i] = newStrip()
	}
	return d
}

// makeRoom steals a voice if the limit is reached, and reports whether one of
// the given priority may start.
func (d *desk) makeRoom(priority int) bool {
	var victim *strip
	count := 0
	for _, v := range d.voices {
		if v.music || v.stolen {
			continue
		}
		count++
		if victim == nil || cmp.Or(cmp.Compare(v.Priority, victim.Priority), v.worth()-victim.worth()) < 0 {
			victim = v
		}
	}
	if count < maxVoices {
		return true
	}
	d.stats.Stolen++
	if victim.Priority > priority {
		return false
	}
	victim.stolen = true
	victim.fadeOut(0)
	if victim.silent() {
		d.retire(victim)
	}
	return true
}

func (d *desk) start(c *command) {
	if len(d.free) == 0 {
		// Only voices on their way out can fill the spare slots.
		d.retire(d.voices[slices.IndexFunc(d.voices, func(v *strip) bool { return v.ending })])
	}
	v := d.free[len(d.free)-1]
	d.free = d.free[:len(d.free)-1]
	v.begin(c, &d.scratch)
	d.voices = append(d.voices, v)
}

func (d *desk) retire(v *strip) {
	if v.source.err != nil {
		d.stats.Err = v.source.err
	}
	*v = strip{resampler: v.resampler}
	d.voices = slices.DeleteFunc(d.voices, func(other *strip) bool { return other == v })
	d.free = append(d.free, v)
}

// mix returns the next block, or nil if no voice is moving.
func (d *desk) mix() [][2]float32 {
	levels := d.busLevels()
	clear(d.block[:])
	d.awake = d.limiter.holdsSound()
	for i := 0; i < len(d.voices); {
		v := d.voices[i]
		moved, ended := v.mix(&d.block, &d.scratch, levels[v.Bus]*levels[Master], d.controls.speed(v.Bus))
		d.awake = d.awake || moved
		if ended {
			d.retire(v)
		} else {
			i++
		}
	}
	if !d.awake {
		d.limiter = limiter{}
		return nil
	}
	d.limiter.process(d.block[:])
	return d.block[:]
}

// busLevels moves the ducks on by a block and returns each bus's gain.
func (d *desk) busLevels() (levels [buses]float64) {
	want := d.controls.duck
	for _, v := range d.voices {
		if !v.ending && d.controls.speed(v.Bus) > 0 {
			want[MusicBus] = max(want[MusicBus], v.DuckMusic)
		}
	}
	for b := range buses {
		switch {
		case !d.awake: // nothing was heard, so there is nothing to glide from
			d.ducked[b] = want[b]
		case want[b] > d.ducked[b]:
			d.ducked[b] = approach(d.ducked[b], want[b], duckAttack)
		default:
			d.ducked[b] = approach(d.ducked[b], want[b], duckRecovery)
		}
		levels[b] = d.controls.volume[b] * (1 - d.ducked[b])
	}
	return levels
}
