package audio

import (
	"cmp"
	"slices"
)

// maxVoices is how many voices play at once, not counting PlayMusic's. A further voice replaces ("steals") the one with the
// lowest priority; among equals one that is fading out goes first, a loop last, and otherwise the oldest. If all have a higher
// priority than the new one, it is not played.
const maxVoices = 64

// voiceSlots leaves room for music, and for stolen voices to ramp down.
const voiceSlots = 2*maxVoices + 8

// How much a ducked bus's volume may change in one block: from full to silent in 80 ms, and back in 400 ms.
const duckAttack, duckRecovery = 1.0 / 8, 1.0 / 40

// mixState is the part of a Mixer that only the mixer's goroutine uses, so it needs no lock.
type mixState struct {
	settings mixSettings
	voices   []*activeVoice // oldest first
	free     []*activeVoice
	ducked   [buses]float64 // moves smoothly towards settings.duck
	sounding bool           // whether the last call of mix returned a block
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

func newMixState() *mixState {
	d := &mixState{voices: make([]*activeVoice, 0, voiceSlots), free: make([]*activeVoice, voiceSlots)}
	for i := range d.free {
		d.free[i] = newActiveVoice()
	}
	return d
}

// makeRoom steals a voice if the limit is reached, and reports whether one of the given priority may start.
func (d *mixState) makeRoom(priority int) bool {
	var victim *activeVoice
	count := 0
	for _, v := range d.voices {
		if v.music || v.stolen {
			continue
		}
		count++
		if victim == nil || cmp.Or(cmp.Compare(v.Priority, victim.Priority), v.keepRank()-victim.keepRank()) < 0 {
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
		d.removeVoice(victim)
	}
	return true
}

func (d *mixState) start(c *command) {
	if len(d.free) == 0 {
		// All slots can be taken only if some voices are fading out, so one of those is cut short.
		d.removeVoice(d.voices[slices.IndexFunc(d.voices, func(v *activeVoice) bool { return v.ending })])
	}
	v := d.free[len(d.free)-1]
	d.free = d.free[:len(d.free)-1]
	v.begin(c, &d.scratch)
	d.voices = append(d.voices, v)
}

func (d *mixState) removeVoice(v *activeVoice) {
	if v.source.err != nil {
		d.stats.Err = v.source.err
	}
	*v = activeVoice{resampler: v.resampler}
	d.voices = slices.DeleteFunc(d.voices, func(other *activeVoice) bool { return other == v })
	d.free = append(d.free, v)
}

// mix returns the next block, or nil if there are no voices or all are paused.
func (d *mixState) mix() [][2]float32 {
	levels := d.busLevels()
	clear(d.block[:])
	d.sounding = d.limiter.holdsSound()
	for i := 0; i < len(d.voices); {
		v := d.voices[i]
		moved, ended := v.mix(&d.block, &d.scratch, levels[v.Bus]*levels[Master], d.settings.speed(v.Bus))
		d.sounding = d.sounding || moved
		if ended {
			d.removeVoice(v)
		} else {
			i++
		}
	}
	if !d.sounding {
		d.limiter = limiter{}
		return nil
	}
	d.limiter.process(d.block[:])
	return d.block[:]
}

// busLevels advances the ducking by one block and returns each bus's gain.
func (d *mixState) busLevels() (levels [buses]float64) {
	want := d.settings.duck
	for _, v := range d.voices {
		if !v.ending && d.settings.speed(v.Bus) > 0 {
			want[MusicBus] = max(want[MusicBus], v.DuckMusic)
		}
	}
	for b := range buses {
		switch {
		case !d.sounding: // nothing was playing, so a sudden change cannot be heard
			d.ducked[b] = want[b]
		case want[b] > d.ducked[b]:
			d.ducked[b] = approach(d.ducked[b], want[b], duckAttack)
		default:
			d.ducked[b] = approach(d.ducked[b], want[b], duckRecovery)
		}
		levels[b] = d.settings.volume[b] * (1 - d.ducked[b])
	}
	return levels
}
