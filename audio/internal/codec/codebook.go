package codec

import (
	"math"
	"math/bits"
)

// maxCodebookValues is far more than an encoder writes in all its codebooks.
const maxCodebookValues = 1 << 22

// codebooksFit walks the codebooks at the start of a Vorbis setup header. The
// library allocates whatever they declare, and running out of memory, unlike a
// panic, cannot be turned into an error.
func codebooksFit(setup []byte) bool {
	r := bitCursor{data: setup}
	var total int64
	for books := r.take(8) + 1; books > 0; books-- {
		r.take(24) // the sync pattern
		dimensions, entries := r.take(16), r.take(24)
		if total += entries * max(dimensions, 1); total > maxCodebookValues || entries == 0 {
			return false
		}
		r.skipCodewords(entries)
		if lookup := r.take(4); lookup != 0 {
			if dimensions == 0 {
				return false
			}
			r.at += 64 // the minimum and the step
			width, values := r.take(4)+1, entries*dimensions
			if lookup == 1 {
				values = int64(math.Pow(float64(entries), 1/float64(dimensions)) + 1e-9)
			}
			r.at += 1 + width*values
		}
	}
	return !r.spent()
}

// A bitCursor reads Vorbis's packing, low bits first, and zeros past the end.
type bitCursor struct {
	data []byte
	at   int64
}

func (r *bitCursor) spent() bool { return r.at >= 8*int64(len(r.data)) }

func (r *bitCursor) take(n int) (value int64) {
	for i := 0; i < n && !r.spent(); i++ {
		value |= int64(r.data[r.at/8]>>(r.at%8)&1) << i
		r.at++
	}
	return value
}

func (r *bitCursor) skipCodewords(entries int64) {
	if ordered := r.take(1) == 1; ordered {
		r.take(5)
		for entries > 0 && !r.spent() {
			entries -= r.take(bits.Len64(uint64(entries)))
		}
		return
	}
	sparse := r.take(1) == 1
	for range entries {
		if !sparse || r.take(1) == 1 {
			r.at += 5
		}
	}
}
