package plain

import "fmt"

// The limits on a value that is read from a file. They keep a few bytes from asking for
// any amount of stack or memory. docs/storage.md states them.
const (
	maxTypes = 1 << 16
	maxDepth = 20_000 // each struct, array and slice is a level
	// This is counted in memory and not in the file, so it includes scratch fields.
	baseMemory    = 2 << 30
	memoryPerByte = 256
)

var (
	errTooManyTypes = fmt.Errorf("it has more than the limit of %d types", maxTypes)
	errTooDeep      = fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
	errTooLarge     = fmt.Errorf("its slices take more memory than the limit of %d GiB and %d times its saved size",
		baseMemory>>30, memoryPerByte)
)

// measure sets minBytes. It reports false for a struct or an array that holds itself,
// which only a damaged schema can describe.
func (s *shape) measure() bool {
	if s.measured || s.measuring {
		return s.measured
	}
	s.measuring = true
	switch s.kind {
	case kindString, kindSlice:
		s.minBytes = 1
	case kindArray:
		if !s.elem.measure() {
			return false
		}
		s.minBytes = int64(s.length) * s.elem.minBytes
	case kindStruct:
		for _, f := range s.fields {
			if !f.shape.measure() {
				return false
			}
			s.minBytes += f.shape.minBytes
		}
	default:
		s.minBytes = int64(s.width)
	}
	s.minBytes = min(s.minBytes, 1<<31) // so that no product with a length overflows
	s.measured = true
	return true
}
