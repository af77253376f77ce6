package audio

import (
	"fmt"
	"math"
	"time"

	"github.com/escapement/escapement/internal/format/soundfile"
	"github.com/escapement/escapement/internal/format/soundfile/resample"
	"github.com/escapement/escapement/internal/hidden"
)

// A Clip is a *[Sound] or a *[Music]. It never changes, and any number of voices can play it at once.
type Clip interface {
	// Duration is how long the clip plays, once through.
	Duration() time.Duration
	// data describes the clip to the mixer. It is zero for a nil clip.
	data() clipData
}

// clipData is what the mixer needs of a clip: its decoded samples, or a file to decode.
type clipData struct {
	sound              *Sound
	file               *soundfile.File
	rate               int
	mono               bool
	loopStart, loopEnd int64
}

// Limits on a Sound. Longer files can be opened as Music.
const (
	maxSoundTime   = 5 * time.Minute
	maxSoundFrames = 5 * 60 * 96000 // at the file's own rate
)

// A Sound is a clip that is decoded whole, for effects.
type Sound struct {
	left, right        []float32 // at SampleRate; right is nil for mono
	loopStart, loopEnd int64
	duration           time.Duration
}

// DecodeSound decodes a WAV, Ogg Vorbis, Opus, MP3 or FLAC file of up to five
// minutes, and converts it to SampleRate. It does not keep data.
func DecodeSound(data []byte) (*Sound, error) {
	file, err := soundfile.Parse(data)
	if err != nil {
		return nil, err
	}
	return decodeSound(file)
}

func decodeSound(file *soundfile.File) (*Sound, error) {
	limit := min(maxSoundTime, maxSoundFrames*time.Second/time.Duration(file.Rate))
	if file.Duration() > limit {
		return nil, fmt.Errorf("%v is over the limit of %v for a decoded sound: load it as music",
			file.Duration().Round(time.Millisecond), limit.Round(time.Second))
	}
	reader, err := file.NewReader()
	if err != nil {
		return nil, err
	}
	left := make([]float32, file.Frames)
	right := left
	if file.Channels > 1 {
		right = make([]float32, file.Frames)
	}
	if _, err := reader.Read(left, right); err != nil {
		return nil, err
	}

	// The resampling ratio is adjusted slightly, so that the loop is a whole number of frames long.
	step := float64(file.Rate) / SampleRate
	loop := float64(file.LoopEnd - file.LoopStart)
	frames := max(1, math.Round(loop/step))
	if nudged := loop / frames; math.Abs(nudged/step-1) < 0.002 {
		step = nudged
	}
	s := &Sound{left: resample.Whole(left, step), duration: file.Duration()}
	if file.Channels > 1 {
		s.right = resample.Whole(right, step)
	}
	s.loopEnd = min(max(int64(math.Round(float64(file.LoopEnd)/step)), 1), int64(len(s.left)))
	s.loopStart = max(s.loopEnd-int64(frames), 0)
	return s, nil
}

// Duration is how long the sound plays, once through.
func (s *Sound) Duration() time.Duration {
	if s == nil {
		return 0
	}
	return s.duration
}

// Size is the number of bytes that the decoded sound takes.
func (s *Sound) Size() int { return 4 * (len(s.left) + len(s.right)) }

func (s *Sound) data() clipData {
	if s == nil || len(s.left) == 0 {
		return clipData{}
	}
	return clipData{sound: s, rate: SampleRate, mono: s.right == nil, loopStart: s.loopStart, loopEnd: s.loopEnd}
}

// Music is a clip that is decoded as it plays, so it takes little more memory than its file.
type Music struct {
	hiddenMethods //lint:ignore U1000 hidden.Of uses it

	file  *soundfile.File
	sound *Sound // in place of file, if all of it was decoded
}

// hiddenMusic has the method that only package loader calls. See package hidden.
type hiddenMusic struct{ Public *Music }

type hiddenMethods = hidden.Methods[hiddenMusic]

// OpenMusic checks the structure of a WAV, Ogg Vorbis, Opus, MP3 or FLAC file, which detects a truncated one, and decodes only its
// start. It keeps data, which must not change afterwards.
func OpenMusic(data []byte) (*Music, error) {
	music := new(Music)
	if _, err := hidden.Of(music).Open(data, -1); err != nil {
		return nil, err
	}
	return music, nil
}

// Open is [OpenMusic] into a zero Music, except that a file no longer than decodeUpTo is decoded whole, and data is not kept.
// Only then does it return a Sound, which shares the music's samples.
func (h hiddenMusic) Open(data []byte, decodeUpTo time.Duration) (*Sound, error) {
	m := h.Public
	file, err := soundfile.Parse(data)
	if err != nil {
		return nil, err
	}
	if file.Duration() <= decodeUpTo {
		m.sound, err = decodeSound(file)
		return m.sound, err
	}
	reader, err := file.NewReader()
	if err != nil {
		return nil, err
	}
	m.file = file
	var start [blockFrames]float32
	_, err = reader.Read(start[:], start[:])
	return nil, err
}

// Duration is how long the music plays, once through.
func (m *Music) Duration() time.Duration {
	if m == nil {
		return 0
	} else if m.file == nil {
		return m.sound.Duration()
	}
	return m.file.Duration()
}

func (m *Music) data() clipData {
	if m == nil {
		return clipData{}
	} else if m.file == nil {
		return m.sound.data()
	}
	f := m.file
	return clipData{file: f, rate: f.Rate, mono: f.Channels == 1, loopStart: f.LoopStart, loopEnd: f.LoopEnd}
}
