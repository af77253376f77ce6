package imagefile

import (
	"encoding/binary"
	"fmt"
)

// PNG stores each byte as its difference from a prediction. A row's filter says
// which of the neighbours to the left and above make the prediction.
const (
	filterNone = iota
	filterLeft
	filterAbove
	filterAverage
	filterPaeth
)

// unfilter restores line in place, given the restored line above it.
func unfilter(filter byte, line, above []byte, pixelSize int) error {
	above = above[:len(line)]
	switch {
	case filter > filterPaeth:
		return fmt.Errorf("the file is damaged: there is no row filter %d", filter)
	case filter == filterNone:
	case filter == filterAbove:
		addAbove(line, above)
	case pixelSize == 4:
		unfilterWords(filter, line, above)
	default:
		for channel := range pixelSize {
			unfilterChannel(filter, line[channel:], above[channel:], pixelSize)
		}
	}
	return nil
}

// addBytes adds the eight bytes of a word to those of another, with no carry between them.
func addBytes(a, b uint64) uint64 {
	const high = 0x8080808080808080
	return (a&^high + b&^high) ^ (a^b)&high
}

func addAbove(line, above []byte) {
	le := binary.LittleEndian
	for ; len(line) >= 8 && len(above) >= 8; line, above = line[8:], above[8:] {
		le.PutUint64(line, addBytes(le.Uint64(line), le.Uint64(above)))
	}
	for i := range line {
		line[i] += above[i]
	}
}

func unfilterChannel(filter byte, line, above []byte, step int) {
	var left, corner int
	for i := 0; i < len(line) && i < len(above); i += step {
		up := int(above[i])
		switch filter {
		case filterAverage:
			left = (left + up) / 2
		case filterPaeth:
			left = paeth(left, up, corner)
		}
		line[i] += byte(left)
		left, corner = int(line[i]), up
	}
}

// paeth returns whichever neighbour is nearest to left + up - corner.
func paeth(left, up, corner int) int {
	offLeft, offUp := max(up-corner, corner-up), max(left-corner, corner-left)
	offCorner := max(left+up-2*corner, 2*corner-left-up)
	if offUp < offLeft {
		left, offLeft = up, offUp
	}
	if offCorner < offLeft {
		left = corner
	}
	return left
}

// unfilterWords restores a row of four-byte pixels, a whole pixel at a time.
func unfilterWords(filter byte, line, above []byte) {
	le := binary.LittleEndian
	var left, corner uint64
	switch filter {
	case filterLeft:
		for ; len(line) >= 4; line = line[4:] {
			left = addBytes(left, uint64(le.Uint32(line)))
			le.PutUint32(line, uint32(left))
		}
	case filterAverage:
		for ; len(line) >= 4 && len(above) >= 4; line, above = line[4:], above[4:] {
			up := uint64(le.Uint32(above))
			left = addBytes(left&up+(left^up)>>1&0x7f7f7f7f, uint64(le.Uint32(line)))
			le.PutUint32(line, uint32(left))
		}
	case filterPaeth:
		for ; len(line) >= 4 && len(above) >= 4; line, above = line[4:], above[4:] {
			up := toLanes(le.Uint32(above))
			if up != corner { // otherwise left is nearest, as it is all over flat art
				left = paethLanes(left, up, corner)
			}
			left, corner = (left+toLanes(le.Uint32(line)))&laneBytes, up
			le.PutUint32(line, uint32(left|left>>24))
		}
	}
}

// A pixel's channels are worked on side by side, in the four 16-bit lanes of a word.
const (
	laneOnes  = 0x0001000100010001
	laneBytes = 0xff * laneOnes
	laneSigns = 0x8000 * laneOnes
)

func toLanes(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & laneBytes }

// atLeast sets the low 15 bits of the lanes in which a >= b.
func atLeast(a, b uint64) uint64 {
	signs := (a + laneSigns - b) & laneSigns
	return signs - signs>>15
}

// paethLanes is paeth with no branch. With left and up sorted into low and high,
// the three distances come down to where 3*corner - left - up lies between them.
func paethLanes(left, up, corner uint64) uint64 {
	swap := (left ^ up) & atLeast(left, up)
	low, high := left^swap, up^swap
	sum := left + up
	nearest := corner ^ (corner^low)&atLeast(3*corner, sum+high)
	return nearest ^ (nearest^high)&atLeast(sum+low, 3*corner)
}
