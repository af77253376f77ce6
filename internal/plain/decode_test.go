package plain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
)

type holder[T any] struct{ HP T }

// retyped returns what a field loads as once its type has changed, or "refused".
func retyped[To, From any](t *testing.T, saved From) string {
	return loaded[To](t, codecOf[holder[From]](t).Encode(nil, &holder[From]{saved}))
}

func loaded[To any](t *testing.T, data []byte) string {
	got, err := codecOf[holder[To]](t).Decode(data)
	if mismatch, ok := errors.AsType[*Mismatch](err); ok && strings.Contains(mismatch.Path, ".HP") {
		return "refused"
	} else if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(got.HP)
}

// format1 is a holder of one signed integer, as the first release stored it.
func format1(width int, n int64) []byte {
	schema := []byte{2, byte(kindStruct), 1, 2, 'H', 'P', 1, byte(kindInt), byte(width)}
	return binary.LittleEndian.AppendUint64(schema, uint64(n))[:len(schema)+width]
}

func TestAFieldWhoseTypeChangedIsConvertedOrRefused(t *testing.T) {
	type (
		gold    int32
		health  fixed.Num
		vigour  fixed.Num
		point   struct{ X, Y int32 }
		wrapped struct{ Value fixed.Vec }
	)
	for i, test := range [][2]string{
		{retyped[fixed.Num](t, int32(20)), "20"},
		{retyped[fixed.Num](t, -20), "-20"},
		{retyped[fixed.Num](t, gold(20)), "20"},
		{retyped[fixed.Num](t, uint32(1<<31)), "refused"},
		{retyped[fixed.Num](t, uint64(1<<64-1)), "refused"},
		{retyped[fixed.Num](t, 1.5), "refused"},
		{retyped[[]fixed.Num](t, []int64{1, 2}), "[1 2]"},
		{retyped[int8](t, fixed.Int(-20)), "-20"},
		{retyped[int64](t, fixed.Int(20)), "20"},
		{retyped[uint64](t, fixed.Int(-20)), "refused"},
		{retyped[int32](t, fixed.One/4), "refused"},
		{retyped[point](t, fixed.V(3, 4)), "{3 4}"},
		{retyped[wrapped](t, fixed.V(3, 4)), "refused"},
		{retyped[time.Duration](t, int32(20)), "refused"},
		{retyped[fixed.Num](t, time.Second), "refused"},
		{retyped[gold](t, int16(20)), "20"},
		{retyped[health](t, int32(20)), "refused"},
		{retyped[fixed.Num](t, health(20)), "refused"},
		{retyped[vigour](t, health(20)), "20"},
		{retyped[[1]int32](t, []int32{1, 2}), "refused"},

		{loaded[fixed.Num](t, format1(4, 20)), "20"},
		{loaded[time.Duration](t, format1(4, 20)), "refused"},
		{loaded[fixed.Num](t, format1(8, 20<<32)), "20"},
		{loaded[time.Duration](t, format1(8, 20)), "20ns"},
		{loaded[int32](t, format1(8, 20)), "20"},
	} {
		if test[0] != test[1] {
			t.Errorf("case %d: got %s, want %s", i, test[0], test[1])
		}
	}
}

func TestMigrateMustAssignWhatDoesNotFit(t *testing.T) {
	type before struct {
		Class string
		Pets  []holder[string]
		Bag   string
	}
	type after struct {
		Class int32
		Pets  []holder[int32]
		Bag   []int32
	}
	data := codecOf[before](t).Encode(nil, &before{"mage", []holder[string]{{"ill"}, {"well"}, {""}}, "sword"})
	for want, migrate := range map[string]func(*after){
		"after.Class ":     func(w *after) { w.Pets, w.Bag = nil, nil },
		"after.Pets[].HP ": func(w *after) { w.Class, w.Pets[0].HP, w.Bag = 1, 1, nil },
		"after.Pets[].HP was saved as something that no longer fits its type: string,": func(w *after) {
			w.Class, w.Bag = 1, nil
			w.Pets = slices.DeleteFunc(w.Pets, func(pet holder[int32]) bool { return pet.HP == 0 })
		},
		"after.Bag ": func(w *after) { w.Class, w.Pets = 1, nil },
		"<nil>": func(w *after) {
			w.Class = 0
			w.Pets = append([]holder[int32]{{7}}, w.Pets...)
			w.Pets[1].HP, w.Pets[2].HP = 0, 2 // the last was empty, so zero loses nothing
			w.Bag = append(w.Bag, 5)
		},
	} {
		got, err := codecOf[after](t).Migrate(data, func(w *after) error { migrate(w); return nil })
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if err == nil && fmt.Sprint(*got) != "{0 [{7} {0} {2} {0}] [5]}" {
			t.Errorf("got %v", *got)
		}
	}
}

func migrated[To any](t *testing.T, migrate func(*To)) string {
	got, err := codecOf[holder[To]](t).Migrate(format1(4, 20), func(w *holder[To]) error { migrate(&w.HP); return nil })
	if err != nil {
		return "refused"
	}
	return fmt.Sprint(got.HP)
}

func TestAMigrationOfFormat1MayScaleAFieldInPlace(t *testing.T) {
	for i, test := range [][2]string{
		{migrated(t, func(hp *fixed.Num) { *hp = fixed.Int(int(*hp)) }), "20"},
		{migrated(t, func(hp *fixed.Num) { *hp = fixed.Int(7) }), "7"},
		{migrated(t, func(*fixed.Num) {}), "20"},
		{migrated(t, func(hp *time.Duration) { *hp = time.Duration(int64(*hp) * 1e9) }), "20s"},
		{migrated(t, func(*time.Duration) {}), "refused"},
	} {
		if test[0] != test[1] {
			t.Errorf("case %d: got %s, want %s", i, test[0], test[1])
		}
	}
}

func TestAValuePastALimitIsRefusedWithThatLimit(t *testing.T) {
	trees := codecOf[branch](t)
	for length, want := range map[int]error{10_000: nil, 10_001: errTooDeep} {
		tree := chain(length)
		if _, err := trees.Decode(trees.Encode(nil, &tree)); !errors.Is(err, want) {
			t.Errorf("a tree %d deep: got %v, want %v", length, err, want)
		}
		if err := trees.ReadOwn(trees.Append(nil, &tree), new(branch)); err != nil {
			t.Errorf("a tree %d deep cannot be rewound to: %v", length, err)
		}
	}

	type scratch struct {
		Light [1 << 20]byte `sim:"-"`
	}
	if err := codecOf[[]scratch](t).Read(binary.AppendUvarint(nil, 2049), new([]scratch)); !errors.Is(err, errTooLarge) {
		t.Errorf("2,049 MiB of scratch: got %v", err)
	}
	if err := codecOf[[]holder[scratch]](t).Read([]byte{20}, new([]holder[scratch])); err != nil {
		t.Errorf("20 MiB of scratch: got %v", err)
	}
}

func TestAFalseLengthOrSchemaCostsNothing(t *testing.T) {
	codec := codecOf[[]int64](t)
	var into []int64
	if err := codec.Read(binary.AppendUvarint(nil, 1<<27), &into); !errors.Is(err, ErrDamaged) || into != nil {
		t.Errorf("got %v, after making %d elements", err, len(into))
	}
	holdsItself := []byte{1, byte(kindStruct), 1, 1, 'A', 0}
	if _, err := codec.Decode(holdsItself); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
