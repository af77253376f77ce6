package soundfile

import "math"

// A Measurement describes a sound file played once through at its own rate.
type Measurement struct {
	Seconds float64
	// RMS is the level of left and right, where full scale is 1. Mono has the
	// same in both, and more than two channels are mixed down first.
	RMS            [2]float64
	Rate, Channels int
}

// Measure decodes all of a file, a little at a time, so it finds damage anywhere and needs little memory.
func Measure(data []byte) (Measurement, error) {
	file, err := Parse(data)
	if err != nil {
		return Measurement{}, err
	}
	reader, err := file.NewReader()
	if err != nil {
		return Measurement{}, err
	}
	var block [2][1024]float32
	var squares [2]float64
	for n := len(block[0]); n == len(block[0]); {
		if n, err = reader.Read(block[0][:], block[1][:]); err != nil {
			return Measurement{}, err
		}
		for c := range block {
			for _, x := range block[c][:n] {
				squares[c] += float64(x) * float64(x)
			}
		}
	}
	frames := float64(file.Frames)
	return Measurement{
		Seconds: frames / float64(file.Rate),
		RMS:     [2]float64{math.Sqrt(squares[0] / frames), math.Sqrt(squares[1] / frames)},
		Rate:    file.Rate, Channels: file.Channels,
	}, nil
}
