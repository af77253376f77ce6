package plain

import (
	"reflect"
	"strings"
)

// HasField reports whether a path such as "Moths.Pos" names a field of T. It
// looks through arrays and slices, and sees scratch fields too.
func HasField[T any](path string) bool {
	typ := reflect.TypeFor[T]()
	for name := range strings.SplitSeq(path, ".") {
		for typ.Kind() == reflect.Slice || typ.Kind() == reflect.Array {
			typ = typ.Elem()
		}
		if typ.Kind() != reflect.Struct {
			return false
		}
		field, ok := typ.FieldByName(name)
		if !ok {
			return false
		}
		typ = field.Type
	}
	return true
}
