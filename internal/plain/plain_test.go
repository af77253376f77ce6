package plain

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

type padded struct {
	On   bool
	Big  int64
	Tiny int8
}

type branch struct {
	Name  string
	Twigs []branch
}

type sample struct {
	Count  int
	Size   uint
	Weight float32
	Pads   []padded
	Grid   [3][2]uint16
	Names  [2]string
	Rows   [][]int32
	None   []struct{}
}

func codecOf[T any](t testing.TB) *Codec[T] {
	t.Helper()
	c, err := For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestCopyAndEncodingKeepAnyValue(t *testing.T) {
	codec, reused := codecOf[sample](t), new(Copy[sample])
	for seed := range 300 {
		want := rapid.Make[sample]().Example(seed)
		codec.Copy(reused, &want)
		decoded, err := codec.Decode(codec.Encode(nil, &want))
		var read sample
		if err = errors.Join(err, codec.Read(codec.Append(nil, &want), &read)); err != nil {
			t.Fatal(err)
		}
		for _, got := range []sample{reused.Value, *decoded, read} {
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("seed %d: %s", seed, diff)
			}
		}
	}
}

func TestATypeMayHoldSlicesOfItself(t *testing.T) {
	codec, tree := codecOf[branch](t), branch{"root", []branch{{"a", []branch{{Name: "b"}}}, {Name: "c"}}}
	var copied Copy[branch]
	codec.Copy(&copied, &tree)
	tree.Twigs[0].Twigs[0].Name = "changed"
	decoded, err := codec.Decode(codec.Encode(nil, &copied.Value))
	if want := "branch.Twigs[0].Twigs[0].Name: changed and b"; err != nil || codec.Diff(&tree, decoded) != want {
		t.Errorf("got %q, %v; want %q", codec.Diff(&tree, decoded), err, want)
	}
}

func TestBytesHaveNoPaddingAndNoWordSize(t *testing.T) {
	type value struct {
		Pad     padded
		Word    int
		Scratch []int `sim:"-"`
		Text    string
	}
	v := value{Scratch: []int{1}, Word: -2, Text: "é"}
	for i := range unsafe.Sizeof(v.Pad) {
		*(*byte)(unsafe.Add(unsafe.Pointer(&v.Pad), i)) = 0xaa
	}
	v.Pad.On, v.Pad.Big, v.Pad.Tiny = true, 0x0102, -1
	want := []byte{1, 2, 1, 0, 0, 0, 0, 0, 0, 0xff, 0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 2, 0xc3, 0xa9}
	if got := codecOf[value](t).Append(nil, &v); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestCopyNeverWritesThroughASliceThatItWasLeft(t *testing.T) {
	codec, level := codecOf[sample](t), []int32{7, 7, 7}
	source, dst := sample{Rows: [][]int32{{1, 2, 3}}}, new(Copy[sample])
	codec.Copy(dst, &source)
	dst.Value.Rows[0] = level
	codec.Copy(dst, &source)
	if !slices.Equal(level, []int32{7, 7, 7}) || !slices.Equal(dst.Value.Rows[0], source.Rows[0]) {
		t.Errorf("level %v, copy %v", level, dst.Value.Rows)
	}
	if allocs := testing.AllocsPerRun(10, func() { codec.Copy(dst, &source) }); allocs != 0 {
		t.Errorf("a warm copy allocates %v times", allocs)
	}
}

func refusal[T any]() error {
	_, err := For[T]()
	return err
}

func TestWhatIsNotPlainIsRefusedByPath(t *testing.T) {
	type moth struct{ Target *int }
	type world struct{ Moths []moth }
	for want, err := range map[string]error{
		"world.Moths[].Target has type *int": refusal[world](),
		"value.M has type map[int]int":       refusal[struct{ M map[int]int }](),
		"value.F[] has type func()":          refusal[struct{ F [2]func() }](),
		"value.At.loc":                       refusal[struct{ At time.Time }](),
		`has the tag sim:"a,b"`: refusal[struct {
			A int32 `sim:"a,b"`
		}](),
		`both be saved as "A"`: refusal[struct {
			A int
			B int `sim:"A"`
		}](),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnOlderFormOfATypeIsReadByFieldName(t *testing.T) {
	type before struct {
		Gone   []padded
		Score  int16
		Health uint8
		Keys   [2]bool
		Mass   float32
	}
	type after struct {
		Added string
		Life  int32 `sim:"Health"`
		Score int64
		Keys  []bool
		Mass  float64
	}
	data := codecOf[before](t).Encode(nil, &before{make([]padded, 3), -5, 200, [2]bool{false, true}, 1.5})
	got, err := codecOf[after](t).Decode(data)
	if want := (after{"", 200, -5, []bool{false, true}, 1.5}); err != nil || !cmp.Equal(*got, want) {
		t.Errorf("got %v, %v", got, err)
	}

	type narrower struct {
		Score  int8
		Health int8
	}
	var mismatch *Mismatch
	partial, err := codecOf[narrower](t).Decode(data)
	if !errors.As(err, &mismatch) || mismatch.Path != "narrower.Health" || *partial != (narrower{Score: -5}) {
		t.Errorf("got %v, %v", partial, err)
	}
}

func TestFloatsAndWordsAreListedAsUnportable(t *testing.T) {
	want := []string{"sample.Count (int)", "sample.Size (uint)", "sample.Weight (float32)"}
	if got := codecOf[sample](t).Unportable(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzDecode(f *testing.F) {
	codec := codecOf[sample](f)
	for seed := range 5 {
		v := rapid.Make[sample]().Example(seed)
		f.Add(codec.Encode(nil, &v))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := codec.Decode(data)
		if err != nil {
			return
		}
		if again, err := codec.Decode(codec.Encode(nil, v)); err != nil || codec.Diff(v, again) != "" {
			t.Errorf("what was decoded does not survive being encoded: %v", err)
		}
	})
}

func BenchmarkCopy(b *testing.B) {
	type world struct {
		Score    int64
		Pos, Vel [][2]int64
		Flags    []padded
	}
	const count = 2000
	w := world{1, make([][2]int64, count), make([][2]int64, count), make([]padded, count)}
	size := count * int(32+unsafe.Sizeof(padded{}))
	b.Run("world", func(b *testing.B) {
		codec, dst := codecOf[world](b), new(Copy[world])
		b.SetBytes(int64(size))
		for b.Loop() {
			codec.Copy(dst, &w)
		}
	})
	b.Run("bytes", func(b *testing.B) {
		from, to := bytes.Repeat([]byte{1}, size), make([]byte, size)
		b.SetBytes(int64(size))
		for b.Loop() {
			copy(to, from)
		}
	})
}
