package plain

import (
	"encoding/binary"
	"unsafe"
)

// Append appends v's bytes: numbers little-endian (int and uint as 64 bits),
// strings and slices after their length as a varint, fields in order, and no
// padding or scratch. They are the same on every CPU, so they are what is hashed.
func (c *Codec[T]) Append(out []byte, v *T) []byte {
	return appendValue(out, c.appended, unsafe.Pointer(v))
}

// Encode appends a description of T and then v's bytes, for [Codec.Decode].
func (c *Codec[T]) Encode(out []byte, v *T) []byte {
	return appendValue(append(out, c.schema...), c.root, unsafe.Pointer(v))
}

func appendValue(out []byte, s *shape, value unsafe.Pointer) []byte {
	for _, step := range s.wire {
		p := unsafe.Add(value, step.offset)
		switch {
		case step.shape == nil:
			out = append(out, bytesAt(p, step.block)...)
		case step.shape.kind == kindString:
			out = appendString(out, *(*string)(p))
		case step.shape.elem != nil:
			out = appendElements(out, step.shape, p)
		default:
			out = binary.LittleEndian.AppendUint64(out, loadBits(step.shape, p))[:len(out)+step.shape.width]
		}
	}
	return out
}

func appendString(out []byte, s string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(s))), s...)
}

func appendElements(out []byte, s *shape, p unsafe.Pointer) []byte {
	start, count := elements(s, p)
	if s.kind == kindSlice {
		out = binary.AppendUvarint(out, uint64(count))
	}
	if isBlock(s.elem.wire, s.elem) {
		return append(out, bytesAt(start, uintptr(count)*s.elem.size)...)
	}
	for i := range count {
		out = appendValue(out, s.elem, element(s.elem, start, i))
	}
	return out
}
