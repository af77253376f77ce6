package plain

import (
	"encoding/binary"
)

// A planStep copies or encodes one range of a value's memory. Nested structs are flattened and neighbouring ranges merged,
// so that most values take very few steps.
type planStep struct {
	offset uintptr
	block  uintptr // a run of this many bytes, if shape is nil
	shape  *shape
}

func addBlock(plan []planStep, offset, size uintptr) []planStep {
	if size == 0 {
		return plan
	}
	if last := len(plan) - 1; last >= 0 && plan[last].shape == nil && plan[last].offset+plan[last].block == offset {
		plan[last].block += size
		return plan
	}
	return append(plan, planStep{offset: offset, block: size})
}

// isBlock reports whether a plan treats the whole of s as one run of bytes.
func isBlock(plan []planStep, s *shape) bool {
	return s.size == 0 || len(plan) == 1 && plan[0].shape == nil && plan[0].block == s.size
}

// flat reports whether s holds no pointer and no scratch, so that it can be copied as raw bytes, with its padding.
func flat(s *shape) bool { return assignable(s, false) }

// assignable reports whether s holds no slice and no scratch, and no string unless those are allowed.
func assignable(s *shape, allowStrings bool) bool {
	switch s.kind {
	case kindString:
		return allowStrings
	case kindSlice:
		return false
	case kindArray:
		return assignable(s.elem, allowStrings)
	case kindStruct:
		for _, f := range s.fields {
			if !assignable(f.shape, allowStrings) {
				return false
			}
		}
		return len(s.fields) == s.typ.NumField()
	default:
		return true
	}
}

func planMoves(plan []planStep, s *shape, offset uintptr) []planStep {
	switch {
	case flat(s):
		return addBlock(plan, offset, s.size)
	case s.kind == kindStruct:
		for _, f := range s.fields {
			plan = planMoves(plan, f.shape, offset+f.offset)
		}
		if s.index != nil {
			plan = planMoves(plan, s.index.shape, offset+s.index.offset)
		}
		return plan
	default:
		return append(plan, planStep{offset: offset, shape: s})
	}
}

func planWire(plan []planStep, s *shape, offset uintptr) []planStep {
	switch s.kind {
	case kindStruct:
		for _, f := range s.fields {
			plan = planWire(plan, f.shape, offset+f.offset)
		}
		return plan
	case kindArray:
		if isBlock(planWire(nil, s.elem, 0), s.elem) {
			return addBlock(plan, offset, s.size)
		}
	case kindBool, kindInt, kindUint, kindFloat:
		if littleEndian := binary.NativeEndian.Uint16([]byte{1, 0}) == 1; littleEndian && uintptr(s.width) == s.size {
			return addBlock(plan, offset, s.size)
		}
	case kindString, kindSlice:
	}
	return append(plan, planStep{offset: offset, shape: s})
}
