package plain

import (
	"reflect"
	"unsafe"
)

// Copy is a value together with the memory of its slices. The next copy goes into that memory, and never through Value's
// current slices, since their user may have pointed them at level data or at each other.
type Copy[T any] struct {
	Value T
	pools []pool
}

// A pool is one backing array, which all of a Copy's slices of one type share.
type pool struct {
	data      unsafe.Pointer
	used, cap int
}

// Copy makes dst.Value equal to src, sharing nothing with it but strings.
// Scratch fields are left as they are. Once dst has grown, it allocates nothing.
func (c *Codec[T]) Copy(dst *Copy[T], src *T) {
	if dst.pools == nil {
		dst.pools = make([]pool, c.pools)
	}
	for i := range dst.pools {
		dst.pools[i].used = 0
	}
	move(dst.pools, c.root, unsafe.Pointer(&dst.Value), unsafe.Pointer(src))
}

// minTypedCopy is the length from which one call of reflect.Copy is used in place of copying each element's strings.
const minTypedCopy = 32

func move(pools []pool, s *shape, dst, src unsafe.Pointer) {
	for _, step := range s.moves {
		to, from := unsafe.Add(dst, step.offset), unsafe.Add(src, step.offset)
		switch {
		case step.shape == nil:
			copy(bytesAt(to, step.block), bytesAt(from, step.block))
		case step.shape.kind == kindString:
			*(*string)(to) = *(*string)(from)
		case step.shape.kind == kindArray:
			moveElements(pools, step.shape.elem, to, from, step.shape.length)
		default:
			source := *(*sliceHeader)(from)
			target := pools[step.shape.pool].cut(step.shape, source)
			*(*sliceHeader)(to) = target
			if step.shape.typedCopy && source.len >= minTypedCopy {
				reflect.Copy(reflect.NewAt(step.shape.typ, to).Elem(), reflect.NewAt(step.shape.typ, from).Elem())
			} else {
				moveElements(pools, step.shape.elem, target.data, source.data, source.len)
			}
		}
	}
}

func moveElements(pools []pool, elem *shape, dst, src unsafe.Pointer, count int) {
	if isBlock(elem.moves, elem) {
		size := uintptr(count) * elem.size
		copy(bytesAt(dst, size), bytesAt(src, size))
		return
	}
	for i := range count {
		move(pools, elem, element(elem, dst, i), element(elem, src, i))
	}
}

// cut returns a new slice with the length of like, and some spare capacity so that a partial step can append without
// allocating.
func (p *pool) cut(s *shape, like sliceHeader) sliceHeader {
	room := min(like.cap, like.len+like.len/8+16)
	if room == 0 {
		return sliceHeader{}
	}
	if need := p.used + room; need > p.cap {
		p.cap, p.used = need+need/4, 0
		p.data = reflect.MakeSlice(s.typ, p.cap, p.cap).UnsafePointer()
	}
	start := element(s.elem, p.data, p.used)
	p.used += room
	return sliceHeader{start, like.len, room}
}
