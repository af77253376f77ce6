package plain

import (
	"math"
	"reflect"
	"time"

	"github.com/escapement/escapement/geom/fixed"
)

// A unit says what an integer's bits mean. The first four are stored in saves: never renumber them.
type unit uint8

const (
	unitWhole unit = iota
	unitFixed
	unitDuration
	// unitNamed is a title's own type of kind int64. Reflection cannot tell
	// `type HP fixed.Num` from `type HP int64`, so its scale is not known.
	unitNamed

	// A schema of format 1 has no units. Only a signed integer of 8 bytes can have been anything but whole.
	unitFormat1Whole
	unitFormat1Unknown
)

func unitOf(typ reflect.Type) unit {
	switch {
	case typ == reflect.TypeFor[fixed.Num]():
		return unitFixed
	case typ == reflect.TypeFor[time.Duration]():
		return unitDuration
	case typ.Kind() == reflect.Int64 && typ != reflect.TypeFor[int64]():
		return unitNamed
	default:
		return unitWhole
	}
}

// convert returns the bits of a stored number in another type, and whether that has exactly the same value.
func convert(bits uint64, from, to *shape) (converted uint64, exact bool) {
	switch {
	case to.kind == kindBool:
		return bits, bits <= 1
	case to.kind != kindFloat:
		keepsSign := from.kind == to.kind || int64(bits) >= 0
		bits, exact = convertUnit(bits, from.unit, to.unit)
		return bits, exact && keepsSign && extend(to.kind, bits, int(to.size)) == bits
	case from.width == to.width:
		return bits, true
	case to.width == 8:
		return math.Float64bits(float64(math.Float32frombits(uint32(bits)))), true
	default:
		wide := math.Float64frombits(bits)
		return uint64(math.Float32bits(float32(wide))), float64(float32(wide)) == wide
	}
}

func convertUnit(bits uint64, from, to unit) (converted uint64, exact bool) {
	switch n := int64(bits); {
	case from == to, from == unitFormat1Unknown, from == unitFormat1Whole && (to == unitWhole || to == unitNamed):
		return bits, true
	case to == unitFixed && (from == unitWhole || from == unitFormat1Whole):
		return uint64(fixed.Int(n)), n == int64(int32(n))
	case from == unitFixed && to == unitWhole:
		return uint64(n / int64(fixed.One)), n%int64(fixed.One) == 0
	default:
		return 0, false
	}
}
