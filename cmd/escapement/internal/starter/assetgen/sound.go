package main

import (
	"encoding/binary"
	"math"
)

const rate = 22050

// A note glides from one pitch to another, in hertz, and dies away.
type note struct{ at, seconds, from, to float64 }

func chime() []byte { return wav(note{0, 0.15, 988, 988}, note{0.07, 0.35, 1319, 1319}) }

// wav plays notes into a 16-bit mono file.
func wav(notes ...note) []byte {
	var samples []float64
	for _, n := range notes {
		start, length, phase := int(n.at*rate), int(n.seconds*rate), 0.0
		samples = append(samples, make([]float64, max(0, start+length-len(samples)))...)
		for i := range length {
			t := float64(i) / float64(length)
			phase += 2 * math.Pi * (n.from + (n.to-n.from)*t) / rate
			level := min(1, float64(i)/60) * (1 - t) * (1 - t)
			samples[start+i] += 0.25 * level * (math.Sin(phase) + math.Sin(3*phase)/6)
		}
	}
	le, size := binary.LittleEndian, uint32(2*len(samples))
	file := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...)
	for _, word := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} {
		file = le.AppendUint32(file, word)
	}
	file = le.AppendUint32(append(file, "data"...), size)
	for _, sample := range samples {
		file = le.AppendUint16(file, uint16(int16(sample*math.MaxInt16)))
	}
	return file
}
