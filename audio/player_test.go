package audio

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/testkit/allocs"
)

func TestVolumesMultiply(t *testing.T) {
	r, p := newManualMixer()
	p.Play(steady(0.4), Options{Bus: UI, Gain: 2})
	p.Play(steady(0.1), Options{})
	r.SetVolume(UI, 0.5)
	r.SetVolume(Master, 0.5)
	near(t, "level", r.level(), (0.4*2*0.5+0.1)*0.5, 1e-6)
}

func TestMusicCrossFadesAtConstantPower(t *testing.T) {
	r, p := newManualMixer()
	first := p.PlayMusic(steady(0.5), 0)
	first.SetPan(-1)
	r.run(50 * ms)
	r.Player().PlayMusic(steady(0.5), 500*ms).SetPan(1)
	for _, f := range r.run(600 * ms) {
		if power := math.Hypot(float64(f[0]), float64(f[1])); math.Abs(power-0.5) > 0.005 {
			t.Fatalf("the level is %v during the fade", power)
		}
	}
	if first.Playing() || r.heard.last() != 0 {
		t.Error("the first music plays on")
	}
	p.StopMusic(0)
	if r.run(20 * ms); r.Stats().Voices != 0 {
		t.Error("StopMusic left it playing")
	}
}

func TestTheSameMusicCarriesOnUnderItsNewOwner(t *testing.T) {
	music := must(OpenMusic(wavOf(SampleRate, time.Second, clock)))
	for _, releaseFirst := range []bool{true, false} {
		r, menu := newManualMixer()
		credits := r.Player()
		menu.PlayMusic(music, 0)
		r.run(100 * ms)
		if releaseFirst {
			menu.Release()
			r.run(50 * ms)
		}
		v := credits.PlayMusic(music, time.Second)
		menu.Release()
		r.run(400 * ms)
		near(t, "time into the music", r.heard.last(), float64(len(r.heard))/SampleRate, 0.002)
		credits.Release()
		if r.run(300 * ms); v.Playing() {
			t.Error("its new owner could not end it")
		}
		menu.PlayMusic(music, 0)
		near(t, "started afresh", r.run(100*ms).last(), 0.1, 0.002)
	}
}

func TestReleaseEndsWhatAPlayerStartedButLetsClicksRingOut(t *testing.T) {
	r, p := newManualMixer()
	p.Play(steady(0.1), Options{})
	p.Play(steady(0.1), Options{Bus: UI, Loop: true})
	p.Play(steady(0.02), Options{Bus: UI})
	r.Player().Play(steady(0.3), Options{})
	p.Duck(Effects, 0.5)
	near(t, "before", r.level(), 0.32, 1e-6)
	p.Release()
	near(t, "after", r.run(500*ms).last(), 0.32, 1e-6)
	near(t, "voices", float64(r.Stats().Voices), 2, 0)
}

func TestTheDeepestDuckWinsUntilItIsUndone(t *testing.T) {
	r, p := newManualMixer()
	other := r.Player()
	p.PlayMusic(steady(1), 0)
	r.run(20 * ms)
	p.Duck(MusicBus, 0.6)
	other.Duck(MusicBus, 0.2)
	near(t, "both", r.run(200*ms).last(), 0.2, 1e-4)
	other.Release()
	near(t, "one", r.run(500*ms).last(), 0.6, 1e-4)
	p.Duck(MusicBus, 1)
	p.Play(steady(0), Options{DuckMusic: 0.75})
	near(t, "under a voice", r.run(500*ms).last(), 0.25, 1e-4)
	near(t, "after it", r.run(time.Second).last(), 1, 1e-4)
	near(t, "largest step", r.heard[blockFrames:].jump(), 0, 0.001)
}

func TestOnlyATiedBusFollowsGameTime(t *testing.T) {
	r, p := newManualMixer()
	p.FollowGameTime(Effects, true)
	tied := p.Play(soundOf(time.Second, clock), Options{})
	free := p.Play(steady(0), Options{Bus: UI})
	r.SetGameSpeed(0.5)
	near(t, "at half speed", r.run(400*ms).last(), 0.2, 0.002)
	r.SetGameSpeed(0)
	near(t, "held", r.run(2*time.Second).last(), 0, 0)
	if !tied.Playing() || free.Playing() || r.Stats().Handed > time.Second+blockTime {
		t.Errorf("after a pause: tied %v, free %v, %+v", tied.Playing(), free.Playing(), r.Stats())
	}
	r.SetGameSpeed(1)
	near(t, "resumed", r.run(100*ms).last(), 0.305, 0.002)

	r.SetGameSpeed(0)
	p.Play(steady(0.5), Options{})
	r.run(50 * ms)
	p.Release()
	near(t, "quitting from a pause", r.run(50*ms).peak(), 0, 0)
	near(t, "voices left", float64(r.Stats().Voices), 0, 0)
}

func TestPastTheLimitTheLeastMissedVoiceIsStolen(t *testing.T) {
	r, p := newManualMixer()
	quiet := steady(0.01)
	music := p.PlayMusic(quiet, 0)
	loop := p.Play(quiet, Options{Loop: true})
	speech := p.Play(quiet, Options{Priority: 1})
	oldest := p.Play(steady(0.3), Options{})
	for range maxVoices - 3 {
		p.Play(quiet, Options{})
	}
	r.run(20 * ms)
	newest := p.Play(steady(0), Options{})
	trivial := p.Play(quiet, Options{Priority: -1})
	near(t, "largest step", r.run(30*ms).jump(), 0, 0.001)
	if !music.Playing() || !loop.Playing() || !speech.Playing() || !newest.Playing() || oldest.Playing() || trivial.Playing() {
		t.Error("the wrong voice gave way")
	}
	if s := r.Stats(); s.Voices != maxVoices+1 || s.Stolen != 2 {
		t.Errorf("%+v", s)
	}
}

func TestALoudMixIsTurnedDownAndNotClipped(t *testing.T) {
	r, p := newManualMixer()
	p.Play(soundOf(500*ms, sine(100, 1)), Options{Gain: 4})
	heard := r.run(400 * ms)[lookAhead:]
	for i := SampleRate / 50; i < len(heard); i++ {
		if want := sine(100, 1)(float64(i) / SampleRate); math.Abs(float64(heard[i][0])-want) > 0.001 {
			t.Fatalf("frame %d is %v, want a clean sine's %v", i, heard[i][0], want)
		}
	}
	p.Play(steady(0.5), Options{Loop: true})
	near(t, "afterwards", r.run(1500*ms).last(), 0.5, 1e-4)
}

func TestRandomUseStaysInRangeAndLeavesNothingBehind(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	clips := []Clip{steady(0.9), soundOf(ms/20, clock), soundOf(30*ms, sine(3000, 1)), must(OpenMusic(wavOf(22050, 50*ms, clock)))}
	r, p := newManualMixer()
	var v Voice
	for range 3000 {
		clip, x, over := clips[random.IntN(len(clips))], random.Float64()*3, time.Duration(random.IntN(300))*ms
		bus, flip := Bus(random.IntN(4)), random.IntN(2) == 0
		actions := [...]func(){
			func() { v = p.Play(clip, Options{Bus: bus, Gain: x, Pitch: x, Loop: flip, Start: over / 9}) },
			func() { v = p.PlayMusic(clip, over) },
			func() { v.FadeOut(over) },
			func() { v.Seek(over) },
			func() { v.SetPitch(x * 3) },
			func() { p.FollowGameTime(bus, flip) },
			func() { r.SetGameSpeed(math.Floor(x)) },
		}
		action := actions[random.IntN(len(actions))]
		if action(); random.IntN(200) == 0 {
			for range 2 * voiceSlots {
				p.PlayMusic(clips[random.IntN(len(clips))], time.Second)
				action()
			}
		}
		if random.IntN(60) == 0 {
			near(t, "peak", r.run(10*ms).peak(), 0, 1)
		}
	}
	p.Release()
	r.run(300 * ms)
	for _, left := range r.state.voices {
		if left.Bus != UI || left.Loop {
			t.Errorf("left behind: %+v", left.Options)
		}
	}
}

// allocatesNothing measures the work that prepare returns for a new mixer.
func allocatesNothing(t *testing.T, prepare func(*manualMixer, *Player) (work func())) {
	t.Helper()
	if n := allocs.Count(func() func() {
		r, p := newManualMixer()
		r.deaf = true
		return prepare(r, p)
	}); n != 0 {
		t.Errorf("%d allocations", n)
	}
}

func TestPlayingAndMixingAllocateNothing(t *testing.T) {
	sound := soundOf(300*ms, sine(440, 0.1))
	allocatesNothing(t, func(r *manualMixer, p *Player) func() {
		p.PlayMusic(must(OpenMusic(wavOf(44100, 100*ms, sine(200, 0.1)))), 0)
		return func() {
			for range 30 {
				for range 4 {
					p.Play(sound, Options{Pitch: 1.1}).SetPan(0.3)
				}
				r.SetGameSpeed(1)
				r.mixBlock(r.state, r)
			}
		}
	})
}
