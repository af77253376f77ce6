package audio

import (
	"fmt"
	"math"
	"time"

	"github.com/faiface/beep"

	"github.com/escapement/escapement/internal/format/soundfile"
)

// A source reads a voice's frames, before resampling, from a Sound, a file or a streamer. It also does the looping.
type source struct {
	clipData
	streamer   beep.Streamer
	reader     *soundfile.Reader // opened on first use, on the mixer's goroutine
	scratch    *scratch
	loop       bool
	at         int64
	declickers [2]loopDeclicker
	wrapped    bool // the next frame read is the loop's first
	err        error
}

// Read fills left and right, and is short only at the end.
func (s *source) Read(left, right []float32) int {
	done := 0
	for done < len(left) && s.err == nil {
		want := len(left) - done
		if s.loop && s.loopEnd > 0 {
			want = int(min(int64(want), max(s.loopEnd-s.at, 0)))
		}
		n := s.readOnce(left[done:done+want], right[done:done+want])
		if s.loop && n > 0 {
			s.declickers[0].process(left[done:done+n], s.wrapped, s.rate)
			if !s.mono {
				s.declickers[1].process(right[done:done+n], s.wrapped, s.rate)
			}
			s.wrapped = false
		}
		s.at += int64(n)
		done += n
		if done < len(left) {
			// Wrapping twice with nothing between means that the loop is empty.
			if !s.loop || s.wrapped || !s.seekFrame(s.loopStart) {
				break
			}
			s.wrapped = true
		}
	}
	return done
}

func (s *source) readOnce(left, right []float32) (n int) {
	switch {
	case s.sound != nil:
		at := min(s.at, int64(len(s.sound.left)))
		if !s.mono {
			copy(right, s.sound.right[at:])
		}
		return copy(left, s.sound.left[at:])
	case s.streamer != nil:
		return s.stream(left, right)
	case s.open():
		n, s.err = s.reader.Read(left, right)
	}
	return n
}

func (s *source) open() bool {
	if s.reader == nil && s.err == nil {
		s.reader, s.err = s.file.NewReader()
	}
	return s.err == nil
}

func (s *source) stream(left, right []float32) (done int) {
	defer s.recoverPanic()
	for done < len(left) {
		frames := s.scratch.streamed[:min(len(left)-done, blockFrames)]
		clear(frames)
		n, ok := s.streamer.Stream(frames)
		for i, frame := range frames[:n] {
			left[done+i], right[done+i] = soundfile.Sane(frame[0]), soundfile.Sane(frame[1])
		}
		done += n
		if !ok || n == 0 {
			s.err = s.streamer.Err()
			break
		}
	}
	return done
}

// recoverPanic, deferred, ends the voice when a title's streamer panics.
func (s *source) recoverPanic() {
	if p := recover(); p != nil {
		s.err = fmt.Errorf("a streamer panicked: %v", p)
	}
}

// seekFrame reports whether the source could move.
func (s *source) seekFrame(frame int64) bool {
	defer s.recoverPanic()
	switch {
	case s.streamer != nil:
		seeker, ok := s.streamer.(beep.StreamSeeker)
		if !ok || s.err != nil {
			return false
		}
		if length := int64(seeker.Len()); s.loop && length > 0 {
			frame %= length
		} else {
			frame = min(frame, length)
		}
		s.err = seeker.Seek(int(frame))
	case s.file != nil && s.open():
		s.err = s.reader.SeekFrame(frame)
	}
	s.at = frame
	return s.err == nil
}

func (s *source) seekTime(to time.Duration) {
	frame := int64(math.Round(to.Seconds() * float64(s.rate)))
	if s.loop && s.loopEnd > 0 && frame >= s.loopEnd {
		frame = s.loopStart + (frame-s.loopStart)%(s.loopEnd-s.loopStart)
	}
	s.declickers = [2]loopDeclicker{}
	s.wrapped = false
	s.seekFrame(frame)
}

func (s *source) position() time.Duration {
	return time.Duration(float64(s.at) * float64(time.Second) / float64(s.rate))
}
