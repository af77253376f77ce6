package soundfile

import (
	"encoding/binary"
	"fmt"
	"math"
)

// pcmBlocks covers the encodings in which every sample stands alone.
func pcmBlocks(encoding uint16, bits, align, channels int) (wavBlocks, error) {
	width := (bits + 7) / 8
	if slot := align / channels; encoding == wavPCM && bits > 16 && slot == 4 {
		width = slot // fewer bits, at the top of a wider slot
	}
	sample := sampleReader(encoding, width)
	if sample == nil {
		return wavBlocks{}, fmt.Errorf("%d-bit samples are not supported in encoding 0x%04X", bits, encoding)
	}
	return wavBlocks{
		size:   1024 * width * channels,
		frames: func(bytes int) int { return bytes / (width * channels) },
		decode: func(out []float32, block []byte) {
			for i := range out {
				out[i] = sample(block[i*width:])
			}
		},
	}, nil
}

func sampleReader(encoding uint16, width int) func([]byte) float32 {
	le := binary.LittleEndian
	switch [2]int{int(encoding), width} {
	case [2]int{wavPCM, 1}:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / 128 }
	case [2]int{wavPCM, 2}:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b))) / (1 << 15) }
	case [2]int{wavPCM, 3}:
		return func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(le.Uint16(b))) / (1 << 23) }
	case [2]int{wavPCM, 4}:
		return func(b []byte) float32 { return float32(int32(le.Uint32(b))) / (1 << 31) }
	case [2]int{wavFloat, 4}:
		return func(b []byte) float32 { return Sane(float64(math.Float32frombits(le.Uint32(b)))) }
	case [2]int{wavFloat, 8}:
		return func(b []byte) float32 { return Sane(math.Float64frombits(le.Uint64(b))) }
	case [2]int{wavALaw, 1}:
		return aLaw
	case [2]int{wavMuLaw, 1}:
		return muLaw
	}
	return nil
}

// aLaw expands G.711's sign, three bits of exponent and four of mantissa.
func aLaw(b []byte) float32 {
	code := b[0] ^ 0x55
	level := int(code&0x0F)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		level = (level + 0x100) << (exponent - 1)
	}
	if code&0x80 == 0 {
		level = -level
	}
	return float32(level) / (1 << 15)
}

func muLaw(b []byte) float32 {
	const bias = 0x84
	code := ^b[0]
	level := (int(code&0x0F)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		level = -level
	}
	return float32(level) / (1 << 15)
}
