package plain

import (
	"encoding/binary"
	"math"
	"slices"
)

// appendSchema describes a type as a zero byte, a count, and a table of shapes that
// refer to each other by index, the root first. Each is its kind and then: a number's
// width and unit; an array's length and element; a slice's element; or a struct's type
// name, and its fields' names and shapes.
//
// Format 1 is the same without the zero byte, the units and the type names.
func appendSchema(out []byte, root *shape) []byte {
	table, indexes := []*shape{root}, map[*shape]int{root: 0}
	var body []byte
	refer := func(s *shape) {
		if _, listed := indexes[s]; !listed {
			indexes[s] = len(table)
			table = append(table, s)
		}
		body = binary.AppendUvarint(body, uint64(indexes[s]))
	}
	for i := 0; i < len(table); i++ { //nolint:intrange // the table grows as it is walked
		s := table[i]
		body = append(body, byte(s.kind))
		switch s.kind {
		case kindBool, kindInt, kindUint, kindFloat:
			body = append(body, byte(s.width), byte(s.unit))
		case kindArray:
			body = binary.AppendUvarint(body, uint64(s.length))
			refer(s.elem)
		case kindSlice:
			refer(s.elem)
		case kindStruct:
			body = binary.AppendUvarint(appendString(body, s.typeName), uint64(len(s.fields)))
			for _, f := range s.fields {
				body = appendString(body, f.name)
				refer(f.shape)
			}
		case kindString:
		}
	}
	return append(binary.AppendUvarint(append(out, 0), uint64(len(table))), body...)
}

// Schema returns the description of T that [Codec.Encode] begins with. It must not be changed.
func (c *Codec[T]) Schema() []byte { return c.schema }

func readSchema(c *cursor) *shape {
	count := c.upTo(len(c.data))
	format1 := count > 0
	if !format1 {
		count = c.upTo(len(c.data))
	}
	if count > maxTypes {
		c.fail(errTooManyTypes)
		count = 0
	}
	table := make([]shape, max(count, 1))
	refer := func() *shape { return &table[c.upTo(len(table)-1)] }
	for i := range table {
		s := &table[i]
		switch s.kind = kind(c.bits(1)); s.kind {
		case kindBool, kindInt, kindUint, kindFloat:
			readNumberShape(c, s, format1)
		case kindArray:
			s.length = c.upTo(math.MaxInt32)
			s.elem = refer()
		case kindSlice:
			s.elem = refer()
		case kindStruct:
			if !format1 {
				s.typeName = c.text()
			}
			for n := c.upTo(len(c.data)); n > 0 && c.err == nil; n-- {
				s.fields = append(s.fields, field{name: c.text(), shape: refer()})
			}
		case kindString:
		default:
			c.fail(ErrDamaged)
		}
	}
	for i := 0; i < len(table) && c.err == nil; i++ {
		if !table[i].measure() {
			c.fail(ErrDamaged)
		}
		// A field that stores nothing would cost time in every element, and no bytes.
		table[i].fields = slices.DeleteFunc(table[i].fields, func(f field) bool { return f.shape.minBytes == 0 })
	}
	return &table[0]
}

func readNumberShape(c *cursor, s *shape, format1 bool) {
	s.width = int(c.bits(1))
	switch {
	case !format1:
		s.unit = unit(c.bits(1))
	case s.kind == kindInt && s.width == 8:
		s.unit = unitFormat1Unknown
	default:
		s.unit = unitFormat1Whole
	}
	if !slices.Contains([]int{1, 2, 4, 8}, s.width) || s.kind == kindFloat && s.width < 4 {
		c.fail(ErrDamaged)
	}
}
