package soundfile

import (
	"math"
	"slices"
	"testing"

	"github.com/escapement/escapement/internal/testkit/allocs"
)

// bareMP3 returns the frames of a fixture, without its tags.
func bareMP3(t *testing.T, name string) []byte {
	data, _ := skipID3(fixture(t, name))
	_, h := (&mp3File{data: data, starts: []int{0}}).frame(0)
	return data[h.Size():]
}

func TestAnMP3MayEndWithinAFrame(t *testing.T) {
	bare := bareMP3(t, "stereo.mp3")
	_, whole, _ := mustDecode(t, bare)
	for _, missing := range []int{1, 200, 415} { // of the last frame's 418 bytes
		wantSound(t, "without a Xing header", bare[:len(bare)-missing], whole[:len(whole)-1152])
	}
	// 17 frames hold the sound, after 1,105 samples of delay.
	data := fixture(t, "stereo.mp3")
	_, whole, _ = mustDecode(t, data)
	wantSound(t, "with one", data[:len(data)-200], whole[:16*1152-1105])
}

func TestJunkBeforeAnMP3IsSkipped(t *testing.T) {
	bare := bareMP3(t, "stereo.mp3")
	_, want, _ := mustDecode(t, bare)
	wantSound(t, "text", append([]byte("ICY 200 OK\r\n\r\n"), bare...), want)
	if _, got, _ := mustDecode(t, bare[100:]); !slices.Equal(got[4*1152:], want[5*1152:]) {
		t.Error("a file that starts within a frame sounds different once the bit reservoir has filled")
	}
}

// Searching such tags for frames also took time that grew with the square of their number.
func TestTagsAfterAnMP3AreSkippedEvenIfTheLastIsCutShort(t *testing.T) {
	bare := bareMP3(t, "stereo.mp3")
	_, want, _ := mustDecode(t, bare)
	tag := append([]byte("ID3\x03\x00\x00\x00\x00\x08\x00"), bare[:1024]...)
	wantSound(t, "a tag that holds frames", slices.Concat(bare, tag, []byte("ID3")), want)
}

func TestAnMP3MayChangeItsRate(t *testing.T) {
	_, second, _ := mustDecode(t, fixture(t, "loop.mp3"))
	f, left, right := mustDecode(t, slices.Concat(fixture(t, "8000.mp3"), fixture(t, "loop.mp3")))
	if f.Rate != 48000 || len(left) != 2*19200 || !slices.Equal(left[19200:], second) || !slices.Equal(right[19200:], second) {
		t.Fatalf("%d frames at %d Hz, or the second part differs", len(left), f.Rate)
	}
	for i := 2000; i < 17000; i++ {
		if want := 0.95 * 0.25 * math.Sin(2*math.Pi*440*float64(i)/48000); math.Abs(float64(right[i])-want) > 0.005 {
			t.Fatalf("frame %d is %v, want %v", i, right[i], want)
		}
	}
}

func TestStreamingMP3AndWAVAllocatesNothing(t *testing.T) {
	for _, name := range []string{"stereo.mp3", "mpeg25.mp3", "ms.wav"} {
		f, left, right := mustDecode(t, fixture(t, name))
		if n := allocs.Count(func() func() {
			r, _ := f.NewReader()
			return func() {
				_ = r.SeekFrame(0)
				_, _ = r.Read(left, right)
			}
		}); n > 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}
