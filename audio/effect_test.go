package audio

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/faiface/beep"
	"github.com/faiface/beep/effects"
)

func times(factor float64) Effect {
	return func(s beep.Streamer) beep.Streamer { return &effects.Gain{Streamer: s, Gain: factor - 1} }
}

// eachBlock is an effect that calls change on the frames that it has read.
func eachBlock(change func([][2]float64)) Effect {
	return func(s beep.Streamer) beep.Streamer {
		return beep.StreamerFunc(func(frames [][2]float64) (int, bool) {
			defer change(frames)
			return s.Stream(frames)
		})
	}
}

func TestBeepsEffectsWorkOnVoicesAndBuses(t *testing.T) {
	pan := func(s beep.Streamer) beep.Streamer { return &effects.Pan{Streamer: s, Pan: 0.25} }
	equalizer := func(s beep.Streamer) beep.Streamer {
		return effects.NewEqualizer(s, SampleRate, effects.MonoEqualizerSections{{F0: 4000, Bf: 2000, GB: -3, G0: -6, G: 0}})
	}
	for name, c := range map[string]struct {
		chain       *Chain
		left, right float64
	}{
		"gain": {NewChain(times(2)), 0.8, 0}, "pan": {NewChain(pan), 0.3, 0.1}, "mono": {NewChain(effects.Mono), 0.2, 0.2},
		"equalizer": {NewChain(equalizer), 0.2005, 0}, "pan, then swap": {NewChain(pan, effects.Swap), 0.1, 0.3},
	} {
		for _, onVoice := range []bool{false, true} {
			r, p := newManualMixer()
			o := Options{Pan: -1}
			if onVoice {
				o.Effects = c.chain
			} else {
				p.SetEffects(Master, c.chain, time.Second) // at once, since nothing plays
			}
			p.Play(steady(0.4), o)
			frame := r.run(10 * ms)[blockFrames-1]
			near(t, name+", left", float64(frame[0]), c.left, 1e-4)
			near(t, name+", right", float64(frame[1]), c.right, 1e-4)
		}
	}
}

func TestEachPlayerHoldsItsOwnBusEffect(t *testing.T) {
	r, p := newManualMixer()
	p.Play(steady(0.8), Options{Loop: true})
	first, second, half := r.Player(), r.Player(), NewChain(times(0.5))
	first.SetEffects(Effects, half, 0)
	second.SetEffects(Effects, half, 0)
	second.SetEffects(MusicBus, half, 0)
	near(t, "under both", r.level(), 0.2, 1e-6)
	first.SetEffects(Effects, half, time.Second)
	near(t, "with the same chain again", r.run(time.Second).jump(), 0, 0)
	first.SetEffects(Effects, NewChain(times(0.25)), 0)
	near(t, "with one replaced", r.level(), 0.1, 1e-6)
	first.Release()
	near(t, "with one released", r.run(300*ms).last(), 0.4, 1e-6)
	second.Release()
	near(t, "with both released", r.run(300*ms).last(), float64(float32(0.8)), 0)
}

func TestEffectsFadeInAndOutWithoutAStep(t *testing.T) {
	for name, effect := range map[string]Effect{
		"inversion": times(-1), "low-pass": new(LowPass).Apply, "echo": (&Echo{Delay: 50 * ms}).Apply,
		"offset": eachBlock(func(frames [][2]float64) {
			for i := range frames {
				frames[i][0] += 0.4
			}
		}),
	} {
		r, p := newManualMixer()
		voice, overlay := p.Play(steady(0.25), Options{Loop: true}), r.Player()
		r.run(20 * ms)
		for _, change := range []func(){
			func() { overlay.SetEffects(Effects, NewChain(effect), 0) }, overlay.Release,
			func() { voice.SetEffects(NewChain(effect), 0) }, func() { voice.SetEffects(nil, 0) },
		} {
			change()
			r.run(400 * ms)
		}
		// The steepest is the inversion: a change of 0.5 in one block, along a parabola.
		near(t, name+", the largest step", r.heard[blockFrames:].jump(), 0, 2*0.5/blockFrames)
		near(t, name+", afterwards", r.level(), 0.25, 0)
	}
}

func TestAFailingEffectIsTakenOffWithoutAStep(t *testing.T) {
	later := func(change func([][2]float64)) Effect {
		blocks := 0
		return eachBlock(func(frames [][2]float64) {
			if blocks++; blocks > 3 {
				change(frames)
			}
		})
	}
	for want, effect := range map[string]Effect{
		"panicked: oops": later(func([][2]float64) { panic("oops") }),
		"NaN":            later(func(frames [][2]float64) { frames[7][1] = math.NaN() }),
		"ended":          func(s beep.Streamer) beep.Streamer { return beep.Take(2000, s) },
		"one frame for":  func(s beep.Streamer) beep.Streamer { return beep.ResampleRatio(3, 2, s) },
		"nil pointer":    func(beep.Streamer) beep.Streamer { return nil },
	} {
		r, p := newManualMixer()
		p.Play(steady(0.4), Options{Effects: NewChain(effect, times(2))})
		near(t, want+", the largest step", r.run(100 * ms)[blockFrames:].jump(), 0, 0.401/blockFrames)
		near(t, want+", afterwards", r.level(), 0.4, 1e-6)
		if err := r.Stats().Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q in it", err, want)
		}
	}
}

func TestAnEndlessTailIsFadedOutAndTheEffectReturns(t *testing.T) {
	r, p := newManualMixer()
	p.SetEffects(Effects, NewChain(eachBlock(func(frames [][2]float64) {
		for i := range frames {
			frames[i][0] += 0.1
		}
	})), 0)
	p.Play(steady(0), Options{})
	near(t, "the largest step", r.run(32 * time.Second)[blockFrames:].jump(), 0, 1e-4)
	near(t, "seconds of sound", r.Stats().Handed.Seconds(), 31.25, 0.03)
	p.Play(steady(0.2), Options{})
	near(t, "the next sound", r.level(), 0.3, 1e-6)
}

func TestABusEffectIsKeptWhileTheMixerSleeps(t *testing.T) {
	r, p := newManualMixer()
	overlay := r.Player()
	overlay.SetEffects(Effects, NewChain(times(0)), time.Second)
	p.SetEffects(Effects, NewChain(times(0.5)), time.Second)
	overlay.Release()
	if r.hasSound(r.state) {
		t.Error("an effect alone woke the device")
	}
	p.Play(steady(0.8), Options{})
	near(t, "the level", r.level(), 0.4, 1e-6)
}

func TestAdjustIsSafeWhileTheMixerRuns(t *testing.T) {
	r, p := newManualMixer()
	gain := new(effects.Gain)
	p.Play(steady(0.5), Options{Loop: true, Effects: NewChain(func(s beep.Streamer) beep.Streamer {
		gain.Streamer = s
		return gain
	})})
	mixed := make(chan recording)
	go func() { mixed <- r.run(time.Second) }()
	for i := range 1001 {
		p.Adjust(func() { gain.Gain = -float64(i) / 2000 })
	}
	<-mixed
	near(t, "the level", r.level(), 0.25, 1e-6)
}

func TestMixingEffectsAndTailsAllocatesNothing(t *testing.T) {
	allocatesNothing(t, func(r *manualMixer, p *Player) func() {
		chain := NewChain(new(LowPass).Apply, (&Echo{Delay: 20 * ms}).Apply)
		p.SetEffects(Effects, chain, 0)
		for i := range 2 * maxVoices {
			p.Play(soundOf(time.Duration(i%8+2)*10*ms, sine(440, 0.01)), Options{Effects: chain, Range: 100})
		}
		t.Cleanup(func() { near(t, "tails", float64(len(r.state.buses[Effects].tails)), maxVoices, 0) })
		// The first call is not counted, so it does nothing.
		blocks := 0
		return func() {
			for range blocks {
				r.mixBlock(r.state, r)
			}
			blocks = 20
		}
	})
}
