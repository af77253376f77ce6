package audio

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// BenchmarkMix64Voices reports the share of one core that a full mix takes.
func BenchmarkMix64Voices(b *testing.B) {
	for _, c := range []struct {
		name    string
		file    string
		pitched int // of the voices
	}{
		{"stereo", "stereo.flac", 0},
		{"mono", "loop.flac", 0},
		{"mono-16-pitched", "loop.flac", 16},
		{"mono-all-pitched", "loop.flac", maxVoices},
		{"stereo-all-pitched", "stereo.flac", maxVoices},
	} {
		b.Run(c.name, func(b *testing.B) {
			r, p := newManualMixer()
			for i := range maxVoices {
				o := Options{Loop: true, Gain: 0.1, Pan: float64(i)/32 - 1}
				if i < c.pitched {
					o.Pitch = 0.85 + 0.3*float64(i)/float64(c.pitched)
				}
				p.Play(must(DecodeSound(fixture(c.file))), o)
			}
			r.measure(b)
		})
	}
}

// BenchmarkStreamMusic reports what one streamed voice costs in each format.
func BenchmarkStreamMusic(b *testing.B) {
	for _, name := range []string{"ms.wav", "stereo.ogg", "stereo.opus", "stereo.mp3", "stereo.flac"} {
		b.Run(name, func(b *testing.B) {
			r, p := newManualMixer()
			p.PlayMusic(must(OpenMusic(fixture(name))), 0)
			r.measure(b)
		})
	}
}

// BenchmarkBusEffect reports what one voice costs with each effect on its bus. What an effect adds is the difference from "none".
func BenchmarkBusEffect(b *testing.B) {
	for _, c := range []struct {
		name  string
		chain *Chain
	}{{"none", nil}, {"low-pass", NewChain(new(LowPass).Apply)}, {"echo", NewChain(new(Echo).Apply)}} {
		b.Run(c.name, func(b *testing.B) {
			r, p := newManualMixer()
			p.SetEffects(MusicBus, c.chain, 0)
			p.PlayMusic(must(DecodeSound(fixture("stereo.flac"))), 0)
			r.measure(b)
		})
	}
}

func (r *manualMixer) measure(b *testing.B) {
	r.deaf = true
	r.mixBlock(r.state, r)
	b.ReportAllocs()
	for b.Loop() {
		r.mixBlock(r.state, r)
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/(float64(b.N)*blockTime.Seconds()), "%core")
}

// BenchmarkTenMinutesOfMusic times opening a long file, and reports the memory
// that it holds beyond the file while it plays. FFmpeg encodes the files.
func BenchmarkTenMinutesOfMusic(b *testing.B) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		b.Skip(err)
	}
	for _, format := range []string{"wav", "ogg", "opus", "mp3", "flac"} {
		b.Run(format, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "long."+format)
			encode := exec.Command("ffmpeg", "-v", "error", "-stream_loop", "-1", "-i", "testdata/stereo.flac", "-t", "600", "-ar", "44100", path)
			if out, err := encode.CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, bytes.TrimSpace(out))
			}
			data := must(os.ReadFile(path))
			r, p := newManualMixer()
			r.deaf = true
			before := liveBytes()
			var music *Music
			for b.Loop() {
				music = must(OpenMusic(data))
			}
			p.PlayMusic(music, 0).Seek(9 * time.Minute)
			for range 1000 {
				r.mixBlock(r.state, r)
			}
			b.ReportMetric((liveBytes()-before)/1e6, "MB-held")
			if s := r.Stats(); s.Voices != 1 || music.Duration() < 599*time.Second {
				b.Fatalf("%v of music: %+v", music.Duration(), s)
			}
			runtime.KeepAlive(r)
		})
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
