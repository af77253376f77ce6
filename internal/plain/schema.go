package plain

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// ErrDamaged means that the bytes are not an encoding of anything.
var ErrDamaged = errors.New("the data is damaged")

// appendSchema describes a type as a table of shapes that refer to each other by
// index, the root first. Each is its kind and then: a number's width; an array's
// length and element; a slice's element; or a struct's names and shapes.
func appendSchema(out []byte, root *shape) []byte {
	table := []*shape{root}
	var body []byte
	refer := func(s *shape) {
		if !slices.Contains(table, s) {
			table = append(table, s)
		}
		body = binary.AppendUvarint(body, uint64(slices.Index(table, s)))
	}
	for i := 0; i < len(table); i++ { //nolint:intrange // the table grows as it is walked
		s := table[i]
		body = append(body, byte(s.kind))
		switch s.kind {
		case kindBool, kindInt, kindUint, kindFloat:
			body = append(body, byte(s.width))
		case kindArray:
			body = binary.AppendUvarint(body, uint64(s.length))
			refer(s.elem)
		case kindSlice:
			refer(s.elem)
		case kindStruct:
			body = binary.AppendUvarint(body, uint64(len(s.fields)))
			for _, f := range s.fields {
				body = appendString(body, f.name)
				refer(f.shape)
			}
		case kindString:
		}
	}
	return append(binary.AppendUvarint(out, uint64(len(table))), body...)
}

// A cursor reads bytes. Past the end it returns zeros and remembers that it failed.
type cursor struct {
	data   []byte
	failed bool
}

func (c *cursor) fail() { c.data, c.failed = nil, true }

func (c *cursor) take(n int) []byte {
	if n > len(c.data) {
		c.fail()
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) bits(width int) uint64 {
	var word [8]byte
	copy(word[:], c.take(width))
	return binary.LittleEndian.Uint64(word[:])
}

// upTo reads a varint that must not be over limit.
func (c *cursor) upTo(limit int) int {
	n, size := binary.Uvarint(c.data)
	if size <= 0 || n > uint64(limit) {
		c.fail()
		return 0
	}
	c.data = c.data[size:]
	return int(n)
}

func (c *cursor) text() string { return string(c.take(c.upTo(len(c.data)))) }

const maxShapes = 1 << 12

func readSchema(c *cursor) *shape {
	table := make([]shape, max(c.upTo(min(len(c.data), maxShapes)), 1))
	refer := func() *shape { return &table[c.upTo(len(table)-1)] }
	for i := range table {
		s := &table[i]
		switch s.kind = kind(c.bits(1)); s.kind {
		case kindBool, kindInt, kindUint, kindFloat:
			s.width = int(c.bits(1))
			if !slices.Contains([]int{1, 2, 4, 8}, s.width) || s.kind == kindFloat && s.width < 4 {
				c.fail()
			}
		case kindArray:
			s.length = c.upTo(math.MaxInt32)
			s.elem = refer()
		case kindSlice:
			s.elem = refer()
		case kindStruct:
			for n := c.upTo(len(c.data)); n > 0 && !c.failed; n-- {
				s.fields = append(s.fields, field{name: c.text(), shape: refer()})
			}
		case kindString:
		default:
			c.fail()
		}
	}
	return &table[0]
}
