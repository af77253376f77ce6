package plain

import (
	"cmp"
	"encoding/binary"
	"errors"
)

// ErrDamaged means that the bytes are not an encoding of anything.
var ErrDamaged = errors.New("the data is damaged")

// A cursor reads bytes. After an error it returns zeros, and keeps the first error.
type cursor struct {
	data []byte
	err  error
}

func (c *cursor) fail(err error) { c.data, c.err = nil, cmp.Or(c.err, err) }

func (c *cursor) take(n int64) []byte {
	if n > int64(len(c.data)) {
		c.fail(ErrDamaged)
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) bits(width int) uint64 {
	var word [8]byte
	copy(word[:], c.take(int64(width)))
	return binary.LittleEndian.Uint64(word[:])
}

// upTo reads a varint that must not be over limit.
func (c *cursor) upTo(limit int) int {
	n, size := binary.Uvarint(c.data)
	if size <= 0 || n > uint64(limit) {
		c.fail(ErrDamaged)
		return 0
	}
	c.data = c.data[size:]
	return int(n)
}

func (c *cursor) text() string { return string(c.take(int64(c.upTo(len(c.data))))) }
