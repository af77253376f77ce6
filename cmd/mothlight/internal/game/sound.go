package game

import (
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// lowLight is where the lantern starts to warn.
const lowLight = 25 * fixed.One

// A throttledSound is a sound that will not start again too soon, however many ask for it.
type throttledSound struct {
	clip loader.Handle[audio.Sound]
	gap  time.Duration
	next time.Duration
}

func (c *throttledSound) play(f *states.Frame, o audio.Options) bool {
	if f.Real.Now() < c.next {
		return false
	}
	c.next = f.Real.Now() + c.gap
	f.Audio.Play(c.clip.Get(), o)
	return true
}

type sounds struct {
	arrive, bite, burn, clear, dash, down, ember, flare, focus, kindle, low, rewind, strike throttledSound

	focused bool
	// streak counts the embers gathered in a row. Each plays at a higher pitch.
	streak int
}

func newSounds(f *states.Frame) sounds {
	f.Audio.FollowGameTime(audio.Effects, true)
	load := func(name string, gap time.Duration) throttledSound {
		return throttledSound{clip: sound(f.Assets, name), gap: gap}
	}
	return sounds{
		bite: load("bite", 140*ms), burn: load("burn", 55*ms), clear: load("clear", 0), dash: load("dash", 0),
		ember: load("ember", 70*ms), flare: load("flare", 50*ms), focus: load("focus", 300*ms), kindle: load("upgrade", 0),
		low: load("low", 1100*ms), rewind: load("rewind", 0), strike: load("bite", 0),
		arrive: load("upgrade", 300*ms), down: load("flare", 300*ms),
	}
}

func is[E any](e sim.Event) bool {
	_, ok := sim.As[E](e)
	return ok
}

func (s *sounds) hear(f *states.Frame, e sim.Event) {
	entered, _ := sim.As[rules.Entered](e)
	switch {
	case is[rules.Burned](e):
		s.burn.play(f, audio.Options{Gain: 0.7, Pitch: 0.85 + float64(e.Tick%7)/16})
	case is[rules.Gathered](e):
		s.playEmber(f)
	case is[rules.Flared](e):
		s.flare.play(f, audio.Options{Priority: 1})
	case is[rules.Dashed](e):
		s.dash.play(f, audio.Options{Priority: 1})
	case is[rules.Struck](e):
		s.strike.play(f, audio.Options{Gain: 2.5, Pitch: 0.5, Priority: 1})
	case is[rules.Kindled](e):
		s.kindle.play(f, audio.Options{DuckMusic: 0.3, Priority: 2})
	case is[rules.Revived](e) || is[rules.Joined](e):
		s.arrive.play(f, audio.Options{Gain: 0.7, Pitch: 1.5, Priority: 2})
	case is[rules.Downed](e):
		s.down.play(f, audio.Options{Pitch: 0.4, DuckMusic: 0.9, Priority: 2})
	case is[rules.Recalled](e):
		s.rewind.play(f, audio.Options{DuckMusic: 0.7, Priority: 2})
	case entered.Phase == rules.Clearing:
		s.clear.play(f, audio.Options{DuckMusic: 0.7, Priority: 2})
	}
}

func (s *sounds) playEmber(f *states.Frame) {
	pentatonic := [...]float64{1, 9.0 / 8, 4.0 / 3, 3.0 / 2, 2}
	if f.Real.Now() > s.ember.next+600*ms {
		s.streak = 0
	}
	if s.ember.play(f, audio.Options{Gain: 0.7, Pitch: pentatonic[s.streak%len(pentatonic)]}) {
		s.streak++
	}
}

// update plays the watched players' warnings, and the start of anybody's focus.
func (s *sounds) update(f *states.Frame, w *rules.World, watched rules.Players) {
	focused := false
	for player, l := range w.Lanterns(w.Standing()) {
		if focused = focused || l.Focused; !watched.Has(player) {
			continue
		}
		if l.Drain > 0 {
			s.bite.play(f, audio.Options{Gain: min(0.4+l.Drain.Float()/15, 1), Pitch: 0.9 + float64(w.Ticks%5)/15})
		}
		if l.Light < lowLight && w.Phase <= rules.Surge {
			s.low.play(f, audio.Options{})
		}
	}
	if focused && !s.focused {
		s.focus.play(f, audio.Options{Bus: audio.UI})
	}
	s.focused = focused
}
