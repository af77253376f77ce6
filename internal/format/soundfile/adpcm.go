package soundfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

var errADPCMBlock = errors.New("damaged: its ADPCM blocks are smaller than their header")

func int16At(b []byte, at int) int { return int(int16(binary.LittleEndian.Uint16(b[at:]))) }

func clamp16(x int) int { return min(max(x, math.MinInt16), math.MaxInt16) }

var imaSteps = [...]int{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
	107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
	876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871,
	5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623,
	27086, 29794, 32767,
}

// imaBlocks reads IMA ADPCM: four bytes of state for each channel, then the
// channels take turns at eight samples in four bytes.
func imaBlocks(bits, align, channels int) (wavBlocks, error) {
	turn := 4 * channels
	if bits != 4 {
		return wavBlocks{}, fmt.Errorf("%d-bit IMA ADPCM is not supported: export it with 4 bits", bits)
	}
	if align < turn {
		return wavBlocks{}, errADPCMBlock
	}
	frames := func(bytes int) int { return max(0, 1+(bytes/turn-1)*8) }
	decode := func(out []float32, block []byte) {
		for c := range channels {
			level, index := int16At(block, 4*c), int(block[4*c+2])
			out[c] = float32(level) / (1 << 15)
			for i := range len(out)/channels - 1 {
				code := int(block[(1+i/8)*turn+4*c+i%8/2] >> (i % 2 * 4) & 0x0F)
				index = min(max(index, 0), len(imaSteps)-1)
				change := (2*(code&7) + 1) * imaSteps[index] >> 3
				if code&8 != 0 {
					change = -change
				}
				level = clamp16(level + change)
				index += [...]int{-1, -1, -1, -1, 2, 4, 6, 8}[code&7]
				out[(i+1)*channels+c] = float32(level) / (1 << 15)
			}
		}
	}
	return wavBlocks{align, frames, decode}, nil
}

var msAdaptation = [...]int{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}

// msBlocks reads Microsoft ADPCM: a predictor, a step and two samples for each
// channel, then interleaved nibbles. The predictors end the format chunk.
func msBlocks(format []byte, align, channels int) (wavBlocks, error) {
	header := 7 * channels
	if align < header {
		return wavBlocks{}, errADPCMBlock
	}
	predictors := [][2]int{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}
	for at := 22 + 4*len(predictors); at+4 <= len(format); at += 4 {
		predictors = append(predictors, [2]int{int16At(format, at), int16At(format, at+2)})
	}
	frames := func(bytes int) int {
		if bytes < header {
			return 0
		}
		return 2 + (bytes-header)*2/channels
	}
	decode := func(out []float32, block []byte) {
		for c := range channels {
			weights := predictors[min(int(block[c]), len(predictors)-1)]
			step := int16At(block, channels+2*c)
			newer, older := int16At(block, 3*channels+2*c), int16At(block, 5*channels+2*c)
			out[c], out[channels+c] = float32(older)/(1<<15), float32(newer)/(1<<15)
			for i := c; 2*channels+i < len(out); i += channels {
				code := block[header+i/2] >> (4 - i%2*4) & 0x0F
				// The encoders of SoX and libsndfile round down. Rounding to zero adds noise to their files.
				predicted := (newer*weights[0] + older*weights[1]) >> 8
				newer, older = clamp16(predicted+int(int8(code<<4)>>4)*step), newer
				step = min(max(step*msAdaptation[code]>>8, 16), 1<<20)
				out[2*channels+i] = float32(newer) / (1 << 15)
			}
		}
	}
	return wavBlocks{align, frames, decode}, nil
}
