package sim_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/escapement/escapement/internal/plain"
	"github.com/escapement/escapement/sim"
)

func plainCodec[T any](t testing.TB) *plain.Codec[T] {
	t.Helper()
	codec, err := plain.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return codec
}

// viaEachPath returns a value after one of the ways in which a world is copied, rewound or saved.
func viaEachPath[T any](t *testing.T, codec *plain.Codec[T], value *T, path int) *T {
	t.Helper()
	var err error
	result := new(T)
	switch path {
	case 0:
		copied := new(plain.Copy[T])
		codec.Copy(copied, value)
		result = &copied.Value
	case 1:
		err = codec.Read(codec.Append(nil, value), result)
	case 2:
		err = codec.ReadOwn(codec.Append(nil, value), result)
	case 3:
		result, err = codec.Decode(codec.Encode(nil, value))
	default:
		result, err = codec.Migrate(codec.Encode(nil, value), func(*T) error { return nil })
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAMapAgreesWithAModelHoweverItIsCopiedOrSaved(t *testing.T) {
	type world struct{ Maps []sim.Map[string, int] }
	codec := plainCodec[world](t)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		kept, moved := &world{make([]sim.Map[string, int], 1)}, &world{make([]sim.Map[string, int], 1)}
		var order []string
		values := map[string]int{}
		for step := range 600 {
			key := strings.Repeat("k", random.IntN(2+int(seed)))
			switch choice := random.IntN(200); {
			case choice == 0:
				kept.Maps[0].Clear()
				moved.Maps[0].Clear()
				order = nil
				clear(values)
			case choice < 20:
				moved = viaEachPath(t, codec, moved, choice%5)
			case choice < 60+step/100%2*110: // it grows and shrinks by turns
				kept.Maps[0].Delete(key)
				moved.Maps[0].Delete(key)
				order = slices.DeleteFunc(order, func(other string) bool { return other == key })
				delete(values, key)
			default:
				kept.Maps[0].Set(key, step)
				moved.Maps[0].Set(key, step)
				if _, had := values[key]; !had {
					order = append(order, key)
				}
				values[key] = step
			}
			m := &moved.Maps[0]
			var keys []string
			for key, value := range m.All() {
				if got, ok := m.Get(key); !ok || got != value || value != values[key] {
					t.Fatalf("seed %d, step %d: %q is %d in a loop and %d by Get, want %d", seed, step, key, value, got, values[key])
				}
				keys = append(keys, key)
			}
			if _, has := values[key]; m.Has(key) != has || m.Len() != len(order) || !slices.Equal(keys, order) {
				t.Fatalf("seed %d, step %d: it has %d keys %q, want %q", seed, step, m.Len(), keys, order)
			}
			if !bytes.Equal(codec.Append(nil, kept), codec.Append(nil, moved)) {
				t.Fatalf("seed %d, step %d: the hashed bytes differ: %s", seed, step, codec.Diff(kept, moved))
			}
		}
	}
}

// Replays and saves hold these bytes, so they must be the same in every process and release.
func TestTheBytesOfAMapStayTheSame(t *testing.T) {
	var m sim.Map[uint8, uint8]
	for key := range uint8(5) {
		m.Set(key, 0xa0+key)
	}
	for _, key := range []uint8{0, 1, 2, 3} { // the third moves the rest together
		m.Delete(key)
	}
	const want = "02" + "0000" + "0000000000000000" + "04a4" + "0500000000000000" + "0500000000000000"
	if got := fmt.Sprintf("%x", plainCodec[sim.Map[uint8, uint8]](t).Append(nil, &m)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALoopMayChangeItsSet(t *testing.T) {
	var set sim.Set[int]
	var want, visited []int
	for key := range 100 {
		set.Add(key)
		if key%4 == 0 {
			want = append(want, key)
		}
	}
	for key := range set.All() {
		visited = append(visited, key)
		for i := range 4 {
			set.Delete(key + i)
		}
		set.Add(key)
	}
	if left := slices.Collect(set.All()); !slices.Equal(visited, want) || !slices.Equal(left, want) || set.Len() != len(want) {
		t.Errorf("it visited %v and left %v, want %v", visited, left, want)
	}
	for range set.All() {
		break
	}
	if set.Clear(); set.Has(0) {
		t.Error("a cleared set has a key")
	}
}

func TestAMapLoadsAfterItsKeyTypeChanged(t *testing.T) {
	type cell struct{ X, Floor int8 }
	type wideCell struct{ X int64 }
	var old struct{ Doors sim.Map[cell, string] }
	old.Doors.Set(cell{-1, 0}, "west")
	old.Doors.Set(cell{-1, 1}, "upstairs")
	old.Doors.Set(cell{2, 0}, "east")
	save := plainCodec[struct{ Doors sim.Map[cell, string] }](t).Encode(nil, &old)

	wide, err := plainCodec[struct{ Doors sim.Map[wideCell, string] }](t).Decode(save)
	if err != nil {
		t.Fatal(err)
	}
	if west, _ := wide.Doors.Get(wideCell{-1}); west != "west" || !wide.Doors.Has(wideCell{2}) || wide.Doors.Len() != 2 {
		t.Errorf("it loads as %v", wide.Doors)
	}

	type named struct{ Doors sim.Map[string, string] }
	var mismatch *plain.Mismatch
	if _, err := plainCodec[named](t).Migrate(save, func(*named) error { return nil }); !errors.As(err, &mismatch) {
		t.Errorf("keys that were lost give %v", err)
	}
	migrated, err := plainCodec[named](t).Migrate(save, func(w *named) error {
		w.Doors.Clear()
		for at, name := range old.Doors.All() {
			w.Doors.Set(fmt.Sprint(at), name)
		}
		return nil
	})
	if err != nil || migrated.Doors.Len() != 3 || !migrated.Doors.Has("{-1 1}") {
		t.Errorf("it migrates to %v, %v", migrated, err)
	}
}

func TestAGoMapOrAKeyWithScratchIsRefused(t *testing.T) {
	if _, err := plain.For[struct{ Flags map[string]bool }](); err == nil || !strings.Contains(err.Error(), "sim.Map or sim.Set") {
		t.Errorf("a Go map gives %v", err)
	}
	type key struct {
		Parts [1]struct {
			Cache int `sim:"-"`
		}
	}
	if _, err := plain.For[struct{ Seen sim.Set[key] }](); err == nil || !strings.Contains(err.Error(), "value.Seen") {
		t.Errorf("a key with scratch gives %v", err)
	}
}

func TestAWarmMapDoesNotAllocate(t *testing.T) {
	var m sim.Map[string, int]
	var copied plain.Copy[sim.Map[string, int]]
	codec, keys := plainCodec[sim.Map[string, int]](t), numberedKeys(100, strconv.Itoa)
	if allocs := testing.AllocsPerRun(5, func() {
		for i, key := range keys {
			m.Set(key, i)
		}
		codec.Copy(&copied, &m)
		for key := range m.All() {
			m.Delete(key)
		}
	}); allocs != 0 {
		t.Errorf("it allocates %v times", allocs)
	}
}

func numberedKeys[K any](count int, key func(int) K) (keys []K) {
	for i := range count {
		keys = append(keys, key(i))
	}
	return keys
}

func BenchmarkMap(b *testing.B) {
	b.Run("int32", func(b *testing.B) { benchmarkMap(b, numberedKeys(10_000, func(i int) int32 { return int32(i) })) })
	b.Run("string", func(b *testing.B) { benchmarkMap(b, numberedKeys(10_000, strconv.Itoa)) })
}

// benchmarkMap reports the time for all of the keys.
func benchmarkMap[K comparable](b *testing.B, keys []K) {
	var m sim.Map[K, int32]
	builtin := map[K]int32{}
	for _, key := range keys {
		m.Set(key, 1)
		builtin[key] = 1
	}
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	b.Run("Get", func(b *testing.B) {
		for b.Loop() {
			for _, key := range keys {
				if value, _ := m.Get(key); value != 1 {
					b.Fatal(key)
				}
			}
		}
	})
	b.Run("GoMap", func(b *testing.B) {
		for b.Loop() {
			for _, key := range keys {
				if builtin[key] != 1 {
					b.Fatal(key)
				}
			}
		}
	})
	b.Run("Copy", func(b *testing.B) {
		codec, copied := plainCodec[sim.Map[K, int32]](b), new(plain.Copy[sim.Map[K, int32]])
		for b.Loop() {
			codec.Copy(copied, &m)
		}
	})
}
