package audio

import (
	"time"

	"github.com/faiface/beep"
)

type verb uint8

const (
	play verb = iota
	playMusic
	stopMusic
	release
	fadeOut
	setGain
	setPan
	setPitch
	seek
)

// A command is a note to the feeder. It is one flat value, so that sending it
// allocates nothing.
type command struct {
	verb     verb
	id       voiceID
	owner    *Player
	track    track
	streamer beep.Streamer
	options  Options
	value    float64
	time     time.Duration
}

// obey carries out a command.
func (d *desk) obey(c *command) {
	switch c.verb {
	case play:
		if d.makeRoom(c.options.Priority) {
			d.start(c)
		}
	case playMusic:
		d.crossFade(c)
	default:
		for _, v := range d.voices {
			v.obey(c)
		}
	}
}

func (v *strip) obey(c *command) {
	switch {
	case c.verb == stopMusic && v.music:
		v.fadeOut(c.time)
	case c.verb == release && v.owner == c.owner:
		v.owner = nil
		if ringsOut := v.Bus == UI && !v.Loop && v.source.streamer == nil; !ringsOut {
			v.fadeOut(c.time)
		}
	case c.id != v.id:
	case c.verb == fadeOut:
		v.fadeOut(c.time)
	case c.verb == setGain:
		v.gain.aim(c.value, c.time)
	case c.verb == setPan:
		v.Pan = c.value
	case c.verb == setPitch:
		v.Pitch = c.value
	case c.verb == seek:
		v.Start, v.seeking = c.time, true
	}
}

// crossFade makes c the music, and fades out any other.
func (d *desk) crossFade(c *command) {
	var same *strip
	for _, v := range d.voices {
		if v.id == c.id {
			same = v
		} else if v.music {
			v.fadeOut(c.options.FadeIn)
		}
	}
	if same == nil {
		d.start(c)
		return
	}
	same.owner = c.owner
	if same.ending {
		same.ending = false
		same.fade.aim(1, min(c.options.FadeIn, releaseFade))
	}
}
