package plain

import (
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// These bound the work and memory that a few bytes can ask for. Real values take
// a byte or more for nearly every part, and stay far below them.
const (
	maxDepth      = 1000
	spareParts    = 1 << 20
	partsPerByte  = 16
	spareMemory   = 16 << 20
	memoryPerByte = 256
)

// Mismatch says that a field was stored as something that its type cannot hold.
type Mismatch struct{ Path string }

func (m *Mismatch) Error() string {
	return m.Path + " was saved as something that no longer fits its type"
}

// Decode reads what Encode wrote, perhaps for an earlier form of T. Fields are
// matched by name: one that is gone is skipped, and a new one stays zero. Numbers
// may change size, and arrays may become slices, so long as nothing is lost.
// Otherwise that field stays zero, and the rest comes with a [*Mismatch].
func (c *Codec[T]) Decode(data []byte) (*T, error) {
	d := newDecoder(data)
	stored := readSchema(&d.cursor)
	value := new(T)
	d.decode(stored, c.root, unsafe.Pointer(value))
	switch {
	case d.failed || len(d.data) > 0:
		return nil, ErrDamaged
	case d.mismatch != nil:
		d.mismatch.Path = rootName(c.root.typ) + d.mismatch.Path
		return value, d.mismatch
	default:
		return value, nil
	}
}

// Read fills in a zero value from what [Codec.Append] wrote for this same type.
func (c *Codec[T]) Read(data []byte, into *T) error {
	d := newDecoder(data)
	d.decode(c.root, c.root, unsafe.Pointer(into))
	if d.failed || len(d.data) > 0 || d.mismatch != nil {
		return ErrDamaged
	}
	return nil
}

type decoder struct {
	cursor
	parts, memory int64
	depth         int
	mismatch      *Mismatch
}

func newDecoder(data []byte) decoder {
	size := int64(len(data))
	return decoder{cursor: cursor{data: data}, parts: spareParts + partsPerByte*size, memory: spareMemory + memoryPerByte*size}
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
	if d.parts--; d.failed || d.parts < 0 || d.depth > maxDepth {
		d.fail()
		return
	}
	if to != nil && family(from.kind) != family(to.kind) {
		d.misfit()
		to = nil
	}
	switch from.kind {
	case kindString:
		if text := d.text(); to != nil {
			*(*string)(p) = text
		}
	case kindArray, kindSlice:
		d.decodeElements(from, to, p)
	case kindStruct:
		d.decodeFields(from, to, p)
	default:
		bits := extend(from.kind, d.bits(from.width), from.width)
		if to == nil {
			return
		}
		if bits, fits := convert(bits, from, to); fits {
			storeBits(to, p, bits)
		} else {
			d.misfit()
		}
	}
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

func (d *decoder) misfit() {
	if d.mismatch == nil {
		d.mismatch = &Mismatch{}
	}
}

func convert(bits uint64, from, to *shape) (converted uint64, fits bool) {
	switch {
	case to.kind == kindBool:
		return bits, bits <= 1
	case to.kind != kindFloat:
		keepsSign := from.kind == to.kind || int64(bits) >= 0
		return bits, keepsSign && extend(to.kind, bits, int(to.size)) == bits
	case from.width == to.width:
		return bits, true
	case to.width == 8:
		return math.Float64bits(float64(math.Float32frombits(uint32(bits)))), true
	default:
		wide := math.Float64frombits(bits)
		return uint64(math.Float32bits(float32(wide))), float64(float32(wide)) == wide
	}
}

func (d *decoder) decodeFields(from, to *shape, p unsafe.Pointer) {
	for i, stored := range from.fields {
		var target field
		if to != nil {
			if i >= len(to.fields) || to.fields[i].name != stored.name {
				i = slices.IndexFunc(to.fields, func(f field) bool { return f.name == stored.name })
			}
			if i >= 0 {
				target = to.fields[i]
			}
		}
		d.descend(target.goName, stored.shape, target.shape, unsafe.Add(p, target.offset))
		if d.failed {
			return
		}
	}
}

func (d *decoder) decodeElements(from, to *shape, p unsafe.Pointer) {
	count := from.length
	if from.kind == kindSlice {
		count = d.upTo(int(min(d.parts, math.MaxInt32)))
	}
	if to != nil && to.kind == kindArray && count > to.length {
		d.misfit()
		to = nil
	}
	if to != nil && to.kind == kindSlice && count > 0 {
		if d.memory -= int64(count) * int64(to.elem.size); d.memory < 0 {
			d.fail()
			return
		}
		data := reflect.MakeSlice(to.typ, count, count).UnsafePointer()
		*(*sliceHeader)(p) = sliceHeader{data, count, count}
		p = data
	}
	if from == to && count > 0 && isBlock(to.elem.wire, to.elem) {
		size := uintptr(count) * to.elem.size
		copy(bytesAt(p, size), d.take(int(size)))
		return
	}
	for i := 0; i < count && !d.failed; i++ {
		if to == nil {
			d.descend("[]", from.elem, nil, nil)
		} else {
			d.descend("[]", from.elem, to.elem, element(to.elem, p, i))
		}
	}
}
