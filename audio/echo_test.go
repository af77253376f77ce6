package audio

import (
	"math"
	"testing"
	"time"
)

func TestAnEchoRingsOnAndThenTheMixerSleeps(t *testing.T) {
	chain := NewChain((&Echo{Delay: time.Second, Feedback: 0.25}).Apply)
	for name, o := range map[string]Options{"on a voice": {Effects: chain}, "on a bus": {Bus: UI}} {
		r, p := newManualMixer()
		p.SetEffects(UI, chain, 0)
		voice := p.Play(soundOf(5*ms, sine(1000, 0.8)), o)
		for repeat := range 7 { // the next is under -80 dB
			near(t, name+", a repeat", r.run(10*ms).peak(), 0.8*math.Pow(0.25, float64(repeat)), 1e-6)
			near(t, name+", between repeats", r.run(990*ms).peak(), 0, 0)
		}
		r.run(50 * ms)
		if voice.Playing() || r.mixBlock(r.state, r) || r.hasSound(r.state) {
			t.Errorf("%s, the mixer is still awake", name)
		}
	}
}

func TestABussVolumeLowersATail(t *testing.T) {
	r, p := newManualMixer()
	p.Play(soundOf(5*ms, sine(1000, 0.8)), Options{Effects: NewChain(new(Echo).Apply)})
	r.run(100 * ms)
	r.SetVolume(Effects, 0.5)
	near(t, "the first repeat", r.run(200*ms).peak(), 0.8*0.4*0.5, 1e-6)
}
