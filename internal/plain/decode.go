package plain

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// Mismatch says that a field was stored as something that its type cannot hold.
type Mismatch struct {
	Path   string
	stored *shape
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("%s was saved as something that no longer fits its type: %s", m.Path, m.stored.name())
}

// Decode reads what Encode wrote, perhaps for an earlier form of T. Fields are
// matched by name: one that is gone is skipped, and a new one stays zero. Numbers
// may change type, and arrays may become slices, so long as the value is kept exactly.
// Otherwise that field stays zero, and the rest comes with a [*Mismatch].
func (c *Codec[T]) Decode(data []byte) (*T, error) {
	d := newDecoder(data)
	return c.decode(&d)
}

func (c *Codec[T]) decode(d *decoder) (*T, error) {
	value := new(T)
	d.decode(readSchema(&d.cursor), c.root, unsafe.Pointer(value))
	if err := d.finish(); err != nil {
		return nil, err
	}
	if d.mismatch != nil {
		d.mismatch.Path = rootName(c.root.typ) + d.mismatch.Path
		return value, d.mismatch
	}
	return value, nil
}

// Read fills in a zero value from what [Codec.Append] wrote for this same type.
func (c *Codec[T]) Read(data []byte, into *T) error { return c.read(newDecoder(data), into) }

// ReadOwn is Read with no limits, for bytes that have never left this process.
func (c *Codec[T]) ReadOwn(data []byte, into *T) error {
	d := newDecoder(data)
	d.memoryLeft, d.maxDepth = math.MaxInt64, math.MaxInt
	return c.read(d, into)
}

func (c *Codec[T]) read(d decoder, into *T) error {
	d.decode(c.appended, c.appended, unsafe.Pointer(into))
	if d.mismatch != nil {
		return ErrDamaged
	}
	return d.finish()
}

type decoder struct {
	cursor
	// unclaimed is the size of the data, less the least that the elements of all slices so far must take. If it goes below
	// zero a length is false, which is found before anything is allocated.
	unclaimed       int64
	memoryLeft      int64
	depth, maxDepth int

	mismatch  *Mismatch // the first
	migration *migration
}

func newDecoder(data []byte) decoder {
	size := int64(len(data))
	return decoder{cursor: cursor{data: data}, unclaimed: size, memoryLeft: baseMemory + memoryPerByte*size, maxDepth: maxDepth}
}

func (d *decoder) finish() error {
	if len(d.data) > 0 {
		d.fail(ErrDamaged)
	}
	return d.err
}

// descend decodes a part of a value. The path of a mismatch is built on the way back up.
func (d *decoder) descend(name string, from, to *shape, p unsafe.Pointer) {
	clean := d.mismatch == nil
	d.depth++
	d.decode(from, to, p)
	d.depth--
	if clean && d.mismatch != nil {
		if name != "[]" {
			name = "." + name
		}
		d.mismatch.Path = name + d.mismatch.Path
	}
}

// decode reads a value that was stored as from into p. With a nil to, it skips it.
func (d *decoder) decode(from, to *shape, p unsafe.Pointer) {
	if d.depth > d.maxDepth {
		d.fail(errTooDeep)
	}
	if d.err != nil {
		return
	}
	start := d.data
	if to == nil || d.compatible(from, to) {
		if d.decodeCompatible(from, to, p) {
			return
		}
	} else {
		d.decodeCompatible(from, nil, nil)
	}
	if d.mismatch == nil {
		d.mismatch = &Mismatch{stored: from}
	}
	if d.migration != nil {
		d.migration.mismatched(from, to, p, start[:len(start)-len(d.data)])
	}
}

// compatible reports whether some values of one type can be kept in another.
func (d *decoder) compatible(from, to *shape) bool {
	if family(from.kind) != family(to.kind) {
		return false
	}
	// A struct that became one of another name and other fields, as a Vec does when it
	// becomes a Smooth, would load as zero. The root is exempt: it is read in part by migrations.
	replaced := from.typeName != "" && from.typeName != to.typeName && len(from.fields) > 0 && d.depth > 0
	return !replaced || slices.ContainsFunc(from.fields, func(f field) bool { return to.fieldIndex(f.name) >= 0 })
}

// family groups the kinds that can stand in for each other.
func family(k kind) kind {
	switch k {
	case kindUint:
		return kindInt
	case kindArray:
		return kindSlice
	default:
		return k
	}
}

// decodeCompatible reports false if the value turns out not to fit.
func (d *decoder) decodeCompatible(from, to *shape, p unsafe.Pointer) (fits bool) {
	switch from.kind {
	case kindString:
		if text := d.text(); to != nil {
			*(*string)(p) = text
		}
	case kindArray, kindSlice:
		return d.decodeElements(from, to, p)
	case kindStruct:
		d.decodeFields(from, to, p)
		if to != nil && to.index != nil && d.err == nil {
			reflect.NewAt(to.typ, p).Interface().(indexed).reindex()
		}
	default:
		bits := extend(from.kind, d.bits(from.width), from.width)
		if to == nil || d.migration != nil && d.migration.keepUnscaled(from, to, p, bits) {
			return true
		}
		if bits, fits = convert(bits, from, to); !fits {
			return false
		}
		storeBits(to, p, bits)
	}
	return true
}

func (d *decoder) decodeFields(from, to *shape, p unsafe.Pointer) {
	for i, stored := range from.fields {
		var target field
		if to != nil {
			if i >= len(to.fields) || to.fields[i].name != stored.name {
				i = to.fieldIndex(stored.name)
			}
			if i >= 0 {
				target = to.fields[i]
			}
		}
		d.descend(target.goName, stored.shape, target.shape, unsafe.Add(p, target.offset))
		if d.err != nil {
			return
		}
	}
}

func (d *decoder) decodeElements(from, to *shape, p unsafe.Pointer) (fits bool) {
	count := from.length
	if from.kind == kindSlice {
		count = d.upTo(math.MaxInt32)
		d.unclaimed -= int64(count) * from.elem.minBytes
	}
	if d.unclaimed < 0 || int64(count)*from.elem.minBytes > int64(len(d.data)) {
		d.fail(ErrDamaged)
	}
	if fits = to == nil || to.kind == kindSlice || count <= to.length; !fits {
		to = nil
	}
	if to != nil && to.kind == kindSlice && count > 0 && d.err == nil {
		p = d.makeSlice(to, p, count)
	}
	switch {
	case d.err != nil || count == 0:
		return fits
	case from.elem.minBytes == 0:
		count = 1 // all are alike, and one is enough to find a mismatch
	case to != nil && sameBytes(from.elem, to.elem):
		size := uintptr(count) * to.elem.size
		copy(bytesAt(p, size), d.take(int64(size)))
		return fits
	}
	for i := 0; i < count && d.err == nil; i++ {
		if to == nil {
			d.descend("[]", from.elem, nil, nil)
		} else {
			d.descend("[]", from.elem, to.elem, element(to.elem, p, i))
		}
	}
	return fits
}

// sameBytes reports whether stored values can be copied into memory as they are.
func sameBytes(from, to *shape) bool {
	sameInteger := family(from.kind) == kindInt && from.kind == to.kind && from.width == to.width && from.unit == to.unit
	return (from == to || sameInteger) && isBlock(to.wire, to)
}

// makeSlice puts a new slice at p, and returns its first element.
func (d *decoder) makeSlice(s *shape, p unsafe.Pointer, count int) unsafe.Pointer {
	size := int64(count) * int64(s.elem.size)
	if d.memoryLeft -= size; d.memoryLeft < 0 || size > math.MaxInt {
		d.fail(errTooLarge)
		return nil
	}
	data := reflect.MakeSlice(s.typ, count, count).UnsafePointer()
	*(*sliceHeader)(p) = sliceHeader{data, count, count}
	return data
}
