package plain

import "unsafe"

// sliceHeader is the layout of any slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(p unsafe.Pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }

// elements returns the start and count of the array or slice at p.
func elements(s *shape, p unsafe.Pointer) (unsafe.Pointer, int) {
	if s.kind == kindArray {
		return p, s.length
	}
	header := (*sliceHeader)(p)
	return header.data, header.len
}

func element(elem *shape, start unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(start, uintptr(i)*elem.size)
}

// loadBits returns the number at p, sign-extended if it is signed.
func loadBits(s *shape, p unsafe.Pointer) uint64 {
	var bits uint64
	switch s.size {
	case 1:
		bits = uint64(*(*uint8)(p))
	case 2:
		bits = uint64(*(*uint16)(p))
	case 4:
		bits = uint64(*(*uint32)(p))
	default:
		bits = *(*uint64)(p)
	}
	return extend(s.kind, bits, int(s.size))
}

func storeBits(s *shape, p unsafe.Pointer, bits uint64) {
	switch s.size {
	case 1:
		*(*uint8)(p) = uint8(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	case 4:
		*(*uint32)(p) = uint32(bits)
	default:
		*(*uint64)(p) = bits
	}
}

// extend widens the low bytes of bits to 64 bits.
func extend(k kind, bits uint64, bytes int) uint64 {
	shift := 64 - 8*bytes
	if k == kindInt {
		return uint64(int64(bits<<shift) >> shift)
	}
	return bits << shift >> shift
}
