package soundfile

import (
	"errors"
	"math"
	"math/bits"
	"slices"
)

// maxCodebookValues is far more than an encoder writes in all its codebooks.
const maxCodebookValues = 1 << 22

// checkSetupHeader reads the start of a Vorbis setup header, and returns one that avoids two bugs in the Vorbis library.
//
// The library allocates whatever the codebooks declare, and running out of memory, unlike a panic, cannot be turned into
// an error. It also reads one class too many from a floor (a packet's spectral envelope) that has no classes, as in the
// subwoofer channel of every 5.1 file, so an empty class is inserted there.
func checkSetupHeader(header []byte) ([]byte, error) {
	const signatureBits, emptyClassBits = 7 * 8, 3 + 2 + 8
	r := bitCursor{data: header, at: signatureBits}
	if !r.skipCodebooks() {
		return nil, errors.New("damaged: its codebooks are invalid or too large")
	}
	r.skip(16 * (r.read(6) + 1)) // the time transforms
	var gaps []int64
	for floors := r.read(6) + 1; floors > 0; floors-- {
		if r.read(16) == 0 {
			r.skip(8 + 16 + 16 + 6 + 8)
			r.skip(8 * (r.read(4) + 1))
			continue
		}
		partitions := r.read(5)
		if partitions == 0 {
			gaps = append(gaps, r.at)
		}
		r.skipFloor1(partitions)
	}
	out := make([]byte, len(header)+2*len(gaps))
	to := 0
	for r.at = 0; !r.atEnd(); to++ {
		if slices.Contains(gaps, r.at) {
			to += emptyClassBits
		}
		out[to/8] |= byte(r.read(1)) << (to % 8)
	}
	return out, nil
}

func (r *bitCursor) skipFloor1(partitions int64) {
	var uses [16]int64
	classes := int64(0)
	for range partitions {
		class := r.read(4)
		uses[class]++
		classes = max(classes, class+1)
	}
	points := int64(0)
	for _, used := range uses[:classes] {
		points += used * (r.read(3) + 1)
		subclasses := r.read(2)
		r.skip(8*min(subclasses, 1) + 8<<subclasses)
	}
	r.skip(2)
	r.skip(points * r.read(4))
}

// skipCodebooks reports whether they are of a sane size.
func (r *bitCursor) skipCodebooks() bool {
	var total int64
	for books := r.read(8) + 1; books > 0; books-- {
		r.read(24) // the sync pattern
		dimensions, entries := r.read(16), r.read(24)
		if total += entries * max(dimensions, 1); total > maxCodebookValues || entries == 0 {
			return false
		}
		r.skipCodewords(entries)
		if lookup := r.read(4); lookup != 0 {
			if dimensions == 0 {
				return false
			}
			r.skip(64) // the minimum and the step
			width, values := r.read(4)+1, entries*dimensions
			if lookup == 1 {
				values = int64(math.Pow(float64(entries), 1/float64(dimensions)) + 1e-9)
			}
			r.skip(1 + width*values)
		}
	}
	return !r.atEnd()
}

// A bitCursor reads Vorbis's packing, low bits first, and zeros past the end.
type bitCursor struct {
	data []byte
	at   int64
}

func (r *bitCursor) atEnd() bool { return r.at >= 8*int64(len(r.data)) }

func (r *bitCursor) skip(n int64) { r.at += n }

func (r *bitCursor) read(n int) (value int64) {
	for i := 0; i < n && !r.atEnd(); i++ {
		value |= int64(r.data[r.at/8]>>(r.at%8)&1) << i
		r.at++
	}
	return value
}

func (r *bitCursor) skipCodewords(entries int64) {
	if ordered := r.read(1) == 1; ordered {
		r.read(5)
		for entries > 0 && !r.atEnd() {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(5)
		}
	}
}
