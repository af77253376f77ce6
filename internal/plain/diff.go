package plain

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Diff describes the first place where a and b differ, as in
// "World.Moths[3].Pos.X: 1.5 and 2". It returns "" if they are equal.
func (c *Codec[T]) Diff(a, b *T) string {
	if found := diff(c.root, unsafe.Pointer(a), unsafe.Pointer(b)); found != "" {
		return rootName(c.root.typ) + found
	}
	return ""
}

func diff(s *shape, a, b unsafe.Pointer) string {
	switch s.kind {
	case kindStruct:
		for _, f := range s.fields {
			if found := diff(f.shape, unsafe.Add(a, f.offset), unsafe.Add(b, f.offset)); found != "" {
				return "." + f.goName + found
			}
		}
		return ""
	case kindArray, kindSlice:
		startA, countA := elements(s, a)
		startB, countB := elements(s, b)
		if countA != countB {
			return fmt.Sprintf(": lengths %d and %d", countA, countB)
		}
		for i := range countA {
			if found := diff(s.elem, element(s.elem, startA, i), element(s.elem, startB, i)); found != "" {
				return fmt.Sprintf("[%d]%s", i, found)
			}
		}
		return ""
	case kindString:
		if *(*string)(a) == *(*string)(b) {
			return ""
		}
	default:
		if loadBits(s, a) == loadBits(s, b) {
			return ""
		}
	}
	return fmt.Sprintf(": %v and %v", reflect.NewAt(s.typ, a).Elem(), reflect.NewAt(s.typ, b).Elem())
}

// Unportable lists the fields whose arithmetic can differ between CPUs: floats,
// and integers as wide as a machine word.
func (c *Codec[T]) Unportable() []string {
	return unportable(c.root, rootName(c.root.typ), map[*shape]bool{})
}

func unportable(s *shape, path string, inside map[*shape]bool) (paths []string) {
	if inside[s] {
		return nil
	}
	inside[s] = true
	defer delete(inside, s)
	if k := s.typ.Kind(); s.kind == kindFloat || k == reflect.Int || k == reflect.Uint {
		return []string{fmt.Sprintf("%s (%s)", path, k)}
	}
	if s.elem != nil {
		return unportable(s.elem, path+"[]", inside)
	}
	for _, f := range s.fields {
		paths = append(paths, unportable(f.shape, path+"."+f.goName, inside)...)
	}
	return paths
}
