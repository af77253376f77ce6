// Package plain derives the copy, hash, encoding and diff of a plain value from its type, with reflect and unsafe. A plain
// value is made of numbers, strings, arrays, slices and structs of those.
package plain

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// kind is stored in saves: never renumber it.
type kind uint8

const (
	kindBool kind = iota + 1
	kindInt
	kindUint
	kindFloat
	kindString
	kindArray
	kindSlice
	kindStruct
)

// A shape describes a type. One read from a file has only the first two groups of fields.
type shape struct {
	kind     kind
	width    int    // of a number, in encoded bytes
	unit     unit   // of an integer
	length   int    // of an array
	typeName string // of a struct
	elem     *shape
	fields   []field

	minBytes            int64 // the size of the shortest encoding
	measuring, measured bool

	typ   reflect.Type
	size  uintptr
	index *field     // of a Table: it is copied, but is not among the fields
	pool  int        // a slice's index among a Copy's pools
	moves []planStep // how to copy one
	wire  []planStep // how to encode one

	typedCopy bool // of a slice: its elements hold strings, and can be copied as Go's copy does
}

// name describes a stored type in an error, as Go would where that is known.
func (s *shape) name() string {
	switch s.kind {
	case kindArray:
		return fmt.Sprintf("an array of %d", s.length)
	case kindStruct:
		return cmp.Or(s.typeName, "struct")
	case kindInt, kindUint, kindFloat:
		sized := fmt.Sprint(map[kind]string{kindInt: "int", kindUint: "uint", kindFloat: "float"}[s.kind], 8*s.width)
		return cmp.Or(map[unit]string{unitFixed: "fixed.Num", unitDuration: "time.Duration", unitNamed: "a type over int64"}[s.unit], sized)
	default:
		return map[kind]string{kindBool: "bool", kindString: "string", kindSlice: "a slice"}[s.kind]
	}
}

// fieldIndex returns the index of the field that is stored under a name, or -1.
func (s *shape) fieldIndex(name string) int {
	return slices.IndexFunc(s.fields, func(f field) bool { return f.name == name })
}

type field struct {
	name   string // as stored
	goName string
	offset uintptr
	shape  *shape
}

// Codec works on values of one plain type. It never changes, so goroutines may share it.
type Codec[T any] struct {
	root     *shape
	appended *shape // root, less the fields that [Codec.AtVersion] leaves out
	pools    int
	newest   int
	schema   []byte
}

// For returns the codec of T, or an error with the path of a field that is not plain.
func For[T any]() (*Codec[T], error) {
	b := builder{version: math.MaxInt}
	root, err := b.describe(reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return &Codec[T]{root: root, appended: root, pools: b.pools, newest: b.newest, schema: appendSchema(nil, root)}, nil
}

// HasSlices reports whether assigning a T can leave two values sharing memory.
func (c *Codec[T]) HasSlices() bool { return c.pools > 0 }

func rootName(typ reflect.Type) string {
	if typ.Name() == "" {
		return "value"
	}
	return typ.Name()
}

type builder struct {
	version int // fields that were added after it are left out
	shapes  map[reflect.Type]*shape
	pools   int // how many types of slice there are
	newest  int // the highest since
}

// describe returns the shape of a type, with its plans.
func (b *builder) describe(typ reflect.Type) (*shape, error) {
	b.shapes = map[reflect.Type]*shape{}
	root, err := b.shapeOf(typ, rootName(typ))
	if err != nil {
		return nil, err
	}
	for _, s := range b.shapes {
		s.measure()
		s.moves = planMoves(nil, s, 0)
		s.wire = planWire(nil, s, 0)
		s.typedCopy = s.kind == kindSlice && !flat(s.elem) && assignable(s.elem, true)
	}
	return root, nil
}

func (b *builder) shapeOf(typ reflect.Type, path string) (*shape, error) {
	if s, seen := b.shapes[typ]; seen {
		return s, nil
	}
	s := &shape{typ: typ, size: typ.Size(), width: int(typ.Size()), unit: unitOf(typ)}
	b.shapes[typ] = s

	var err error
	switch typ.Kind() {
	case reflect.Bool:
		s.kind = kindBool
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		s.kind = kindInt
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		s.kind = kindUint
	case reflect.Int:
		s.kind, s.width = kindInt, 8
	case reflect.Uint:
		s.kind, s.width = kindUint, 8
	case reflect.Float32, reflect.Float64:
		s.kind = kindFloat
	case reflect.String:
		s.kind = kindString
	case reflect.Array:
		s.kind, s.length = kindArray, typ.Len()
		s.elem, err = b.shapeOf(typ.Elem(), path+"[]")
	case reflect.Slice:
		s.kind, s.pool = kindSlice, b.pools
		b.pools++
		s.elem, err = b.shapeOf(typ.Elem(), path+"[]")
	case reflect.Struct:
		s.kind, s.typeName = kindStruct, cmp.Or(typ.Name(), "struct")
		s.fields, err = b.fieldsOf(typ, path)
		if err == nil && reflect.PointerTo(typ).Implements(reflect.TypeFor[indexed]()) {
			err = s.separateIndex(path)
		}
	case reflect.Map:
		err = fmt.Errorf(`%s has type %s, which is not plain: use sim.Map or sim.Set, `+
			`or tag the field sim:"-" if it is scratch`, path, typ)
	default:
		err = fmt.Errorf(`%s has type %s, which is not plain: use numbers, strings, arrays, `+
			`slices and structs, or tag the field sim:"-" if it is scratch`, path, typ)
	}
	return s, err
}

func (b *builder) fieldsOf(typ reflect.Type, path string) ([]field, error) {
	var fields []field
	taken := map[string]string{}
	for f := range typ.Fields() {
		if f.Tag.Get("sim") == "-" || f.Name == "_" {
			continue
		}
		name, since, err := parseTag(f)
		if err != nil {
			return nil, fmt.Errorf("%s.%s %w", path, f.Name, err)
		}
		if since > 0 && since > b.version {
			continue
		}
		b.newest = max(b.newest, since)
		if other, clash := taken[name]; clash {
			return nil, fmt.Errorf("%s.%s and %s.%s would both be saved as %q", path, other, path, f.Name, name)
		}
		taken[name] = f.Name
		s, err := b.shapeOf(f.Type, path+"."+f.Name)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field{name: name, goName: f.Name, offset: f.Offset, shape: s})
	}
	return fields, nil
}

// separateIndex takes a Table's index, which is its last field, out of those that are hashed and saved.
func (s *shape) separateIndex(path string) error {
	last := len(s.fields) - 1
	s.fields, s.index = s.fields[:last], &s.fields[last]
	if key := s.typ.Field(0).Type.Elem().Field(0).Type; hasScratch(key) {
		return fmt.Errorf(`%s has keys of type %s, which would change when they are saved: a key has no field tagged sim:"-"`, path, key)
	}
	return nil
}

// hasScratch reports whether a comparable type has a scratch field at any depth.
func hasScratch(typ reflect.Type) bool {
	if typ.Kind() == reflect.Array {
		return hasScratch(typ.Elem())
	}
	if typ.Kind() == reflect.Struct {
		for f := range typ.Fields() {
			if f.Tag.Get("sim") == "-" || hasScratch(f.Type) {
				return true
			}
		}
	}
	return false
}
