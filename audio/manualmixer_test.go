package audio

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"
)

const ms = time.Millisecond

// A manualMixer is a mixer that the test turns by hand, a block at a time.
type manualMixer struct {
	*Mixer
	state *mixState
	heard recording
	deaf  bool
}

func newManualMixer() (*manualMixer, *Player) {
	r := &manualMixer{Mixer: newMixer(), state: newMixState()}
	return r, r.Player()
}

func (r *manualMixer) Wait(<-chan struct{}) {}

func (r *manualMixer) Queue(frames [][2]float32) {
	if !r.deaf {
		r.heard = append(r.heard, frames...)
	}
}

// run returns the next stretch of sound, with silence where the mixer slept.
func (r *manualMixer) run(length time.Duration) recording {
	from := len(r.heard)
	for range length / blockTime {
		if !r.mixBlock(r.state, r) {
			r.heard = append(r.heard, make(recording, blockFrames)...)
		}
	}
	return r.heard[from:]
}

// level lets ramps finish, and returns the left side's last sample.
func (r *manualMixer) level() float64 { return r.run(20 * ms).last() }

type recording [][2]float32

func (r recording) last() float64 { return float64(r[len(r)-1][0]) }

func (r recording) peak() (peak float64) {
	for _, f := range r {
		peak = max(peak, math.Abs(float64(f[0])), math.Abs(float64(f[1])))
	}
	return peak
}

// jump is the largest difference between neighbouring samples.
func (r recording) jump() (jump float64) {
	for i := 1; i < len(r); i++ {
		jump = max(jump, math.Abs(float64(r[i][0]-r[i-1][0])))
	}
	return jump
}

// hertz counts the rising zero crossings in a second.
func (r recording) hertz() float64 {
	count := 0
	for i := 1; i < len(r); i++ {
		if r[i-1][0] < 0 && r[i][0] >= 0 {
			count++
		}
	}
	return float64(count) * SampleRate / float64(len(r))
}

// wavOf is a mono file of a signal, which is a function of seconds.
func wavOf(rate int, length time.Duration, signal func(float64) float64) []byte {
	samples := make([]float32, int(math.Round(length.Seconds()*float64(rate))))
	for i := range samples {
		samples[i] = float32(signal(float64(i) / float64(rate)))
	}
	le := binary.LittleEndian
	data, _ := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), le, []uint32{16, 1<<16 | 3, uint32(rate), 0, 32<<16 | 4})
	data, _ = binary.Append(le.AppendUint32(append(data, "data"...), uint32(4*len(samples))), le, samples)
	return data
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func soundOf(length time.Duration, signal func(float64) float64) *Sound {
	return must(DecodeSound(wavOf(SampleRate, length, signal)))
}

// bothKinds returns a file as each kind of clip.
func bothKinds(data []byte) map[string]Clip {
	return map[string]Clip{"sound": must(DecodeSound(data)), "music": must(OpenMusic(data))}
}

func sine(hertz, level float64) func(float64) float64 {
	return func(t float64) float64 { return level * math.Sin(2*math.Pi*hertz*t) }
}

// steady is a second at one level, so that what is heard is the gain itself.
func steady(level float64) *Sound {
	return soundOf(time.Second, func(float64) float64 { return level })
}

// clock is a signal whose level tells the time.
func clock(t float64) float64 { return t }

func fixture(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.5g, want %.5g ± %v", what, got, want, tolerance)
	}
}
