package plain

import (
	"bytes"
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
	m := &migration{mismatches: map[*shape]*shape{}, unscaled: map[*shape]*shape{}}
	run := func() (*T, error) {
		d := newDecoder(data)
		d.migration = m
		value, err := c.decode(&d)
		if value == nil {
			return nil, err
		}
		return value, finish(value)
	}
	value, err := run()
	if err != nil || len(m.mismatches)+len(m.unscaled) == 0 {
		return value, err
	}
	m.marking = true
	marked, err := run()
	if err != nil {
		return value, err
	}
	if found := m.compare(c.root, unsafe.Pointer(value), unsafe.Pointer(marked)); found != nil {
		found.Path = rootName(c.root.typ) + found.Path
		return value, fmt.Errorf("%w, and Migrate does not assign it", found)
	}
	return value, nil
}

// A migration maps the current type of each field that did not load as it was to the field's stored type.
type migration struct {
	mismatches, unscaled map[*shape]*shape
	marking              bool // this is the second run
}

func (m *migration) mismatched(from, to *shape, p unsafe.Pointer, stored []byte) {
	m.mismatches[to] = from
	if m.marking && len(bytes.TrimLeft(stored, "\x00")) > 0 {
		mark(to, p)
	}
}

// keepUnscaled stores a whole number from format 1 in a fixed.Num or a Duration without converting it, and reports whether
// it did. The first release did the same, and migrations written for it scale the field in place. In the second run the
// number is marked by adding one.
func (m *migration) keepUnscaled(from, to *shape, p unsafe.Pointer, bits uint64) bool {
	if from.unit != unitFormat1Whole || to.unit != unitFixed && to.unit != unitDuration || from.kind == kindUint && int64(bits) < 0 {
		return false
	}
	m.unscaled[to] = from
	if m.marking && bits != 0 {
		bits++
	}
	storeBits(to, p, bits)
	return true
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

// compare finds the marks that are left after both runs. It converts the numbers that are
// still unscaled, and returns the first field that cannot be converted.
func (m *migration) compare(s *shape, value, marked unsafe.Pointer) *Mismatch {
	if from := m.unscaled[s]; from != nil && loadBits(s, marked) == loadBits(s, value)+1 {
		bits, exact := convertUnit(loadBits(s, value), from.unit, s.unit)
		if !exact {
			return &Mismatch{stored: from}
		}
		storeBits(s, value, bits)
		return nil
	}
	from := m.mismatches[s]
	if from != nil && diff(s, value, marked) != "" && diff(s, value, reflect.New(s.typ).UnsafePointer()) == "" {
		return &Mismatch{stored: from}
	}
	for _, f := range s.fields {
		if found := m.compare(f.shape, unsafe.Add(value, f.offset), unsafe.Add(marked, f.offset)); found != nil {
			found.Path = "." + f.goName + found.Path
			return found
		}
	}
	if s.elem == nil {
		return nil
	}
	start, count := elements(s, value)
	markedStart, markedCount := elements(s, marked)
	// If finish dropped elements only in the unmarked run, their marks are still found, by comparing them with zero.
	if from != nil || len(m.mismatches) == 0 {
		markedCount = min(markedCount, count)
	}
	for i := range markedCount {
		var counterpart unsafe.Pointer
		if i < count {
			counterpart = element(s.elem, start, i)
		} else {
			counterpart = reflect.New(s.elem.typ).UnsafePointer()
		}
		if found := m.compare(s.elem, counterpart, element(s.elem, markedStart, i)); found != nil {
			found.Path = "[]" + found.Path
			return found
		}
	}
	return nil
}
