package plain

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// Migrate is [Codec.Decode] followed by a func that finishes the value. A mismatch is
// an error only if that func leaves the field alone, and what was stored is not zero.
//
// A field that is zero afterwards may have been assigned zero. To tell, the func is run
// again on a copy in which each such field is marked with some other value.
func (c *Codec[T]) Migrate(data []byte, finish func(*T) error) (*T, error) {
	value, err := c.Decode(data)
	mismatch, _ := errors.AsType[*Mismatch](err)
	if value == nil {
		return nil, err
	}
	if err := finish(value); err != nil || mismatch == nil {
		return value, err
	}
	d := newDecoder(data)
	d.marking = true
	marked, _ := c.decode(d) // it has just been decoded, with the same mismatch
	if err := finish(marked); err != nil {
		return value, err
	}
	if path, found := mismatch.findMark(c.root, unsafe.Pointer(value), unsafe.Pointer(marked)); found {
		return value, fmt.Errorf("%w, and Migrate does not assign it", &Mismatch{Path: rootName(c.root.typ) + path})
	}
	return value, nil
}

// mark makes the zero value at p differ from zero.
func mark(s *shape, p unsafe.Pointer) {
	switch s.kind {
	case kindString:
		*(*string)(p) = "?"
	case kindSlice:
		*(*sliceHeader)(p) = sliceHeader{reflect.MakeSlice(s.typ, 1, 1).UnsafePointer(), 1, 1}
	case kindArray:
		for i := range s.length {
			mark(s.elem, element(s.elem, p, i))
		}
	case kindStruct:
		for _, f := range s.fields {
			mark(f.shape, unsafe.Add(p, f.offset))
		}
	default:
		storeBits(s, p, 1)
	}
}

// findMark returns the path of a part that has a mismatched type, and is zero in value but not in marked.
func (m *Mismatch) findMark(s *shape, value, marked unsafe.Pointer) (path string, found bool) {
	if m.targets[s] && diff(s, value, marked) != "" && diff(s, value, reflect.New(s.typ).UnsafePointer()) == "" {
		return "", true
	}
	for _, f := range s.fields {
		if path, found := m.findMark(f.shape, unsafe.Add(value, f.offset), unsafe.Add(marked, f.offset)); found {
			return "." + f.goName + path, true
		}
	}
	if s.elem != nil {
		start, count := elements(s, value)
		markedStart, markedCount := elements(s, marked)
		for i := range min(count, markedCount) {
			if path, found := m.findMark(s.elem, element(s.elem, start, i), element(s.elem, markedStart, i)); found {
				return "[]" + path, true
			}
		}
	}
	return "", false
}
