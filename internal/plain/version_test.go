package plain

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
)

func TestAnOlderVersionAppendsWhatItsTypeDid(t *testing.T) {
	type bat1 struct{ X, Y int32 }
	type world1 struct {
		Bats []bat1
		Pair [2]bat1
	}
	type world2 struct {
		Bats []bat1
		Name string
		Pair [2]bat1
	}
	type bat3 struct {
		X    int32
		Rage int32 `sim:"Anger,since=3"`
		Y    int32
	}
	type world3 struct {
		Bats []bat3
		Name string `sim:",since=2"`
		Pair [2]bat3
	}
	codec := codecOf[world3](t)
	if got := codec.NewestVersion(); got != 3 {
		t.Errorf("the newest version is %d", got)
	}
	world := world3{[]bat3{{1, 2, 3}, {4, 5, 6}}, "cave", [2]bat3{{7, 8, 9}}}
	bats, pair := []bat1{{1, 3}, {4, 6}}, [2]bat1{{7, 9}}
	for version, want := range map[int][]byte{
		0: codecOf[world1](t).Append(nil, &world1{bats, pair}),
		1: codecOf[world1](t).Append(nil, &world1{bats, pair}),
		2: codecOf[world2](t).Append(nil, &world2{bats, "cave", pair}),
		3: codec.Append(nil, &world),
	} {
		at := codec.AtVersion(0).AtVersion(version)
		if got := at.Append(nil, &world); !bytes.Equal(got, want) {
			t.Errorf("version %d appends %v, want %v", version, got, want)
		}
		var read world3
		if err := at.Read(want, &read); err != nil || !bytes.Equal(at.Append(nil, &read), want) {
			t.Errorf("version %d reads %v, %v", version, read, err)
		}
		var copied Copy[world3]
		at.Copy(&copied, &world)
		saved, err := at.Decode(at.Encode(nil, &world))
		if err != nil || !reflect.DeepEqual(*saved, world) || !reflect.DeepEqual(copied.Value, world) {
			t.Errorf("version %d saves %v and copies %v: %v", version, saved, copied.Value, err)
		}
	}
	if !bytes.Contains(codec.Schema(), []byte("Anger")) {
		t.Error("the name before the option is not used")
	}
}

func TestAMalformedOptionIsAnErrorWithItsPath(t *testing.T) {
	for _, tag := range []string{",", ",2", ",since", ",since=", ",since=0", ",since=-1", ",since=two", ",since=2,since=3", "-,since=2"} {
		inner := reflect.StructOf([]reflect.StructField{{Name: "Rage", Type: reflect.TypeFor[int32](), Tag: reflect.StructTag(`sim:"` + tag + `"`)}})
		_, err := new(builder).describe(reflect.StructOf([]reflect.StructField{{Name: "Bats", Type: reflect.SliceOf(inner)}}))
		if err == nil || !strings.Contains(err.Error(), "value.Bats[].Rage has the tag") {
			t.Errorf("%q gives %v", tag, err)
		}
	}
}
