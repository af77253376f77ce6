package plain

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
)

// A generator makes types and values, with many of the kinds that take far more memory
// than bytes: scratch, empty structs, empty arrays and deep trees.
type generator struct {
	*rand.Rand
	parts int // how many more may be made
}

func (g *generator) typ(depth int) reflect.Type {
	switch roll := g.IntN(10); {
	case depth == 0 || roll < 2:
		leaves := []reflect.Type{
			reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[uint16](), reflect.TypeFor[int32](),
			reflect.TypeFor[int](), reflect.TypeFor[uint64](), reflect.TypeFor[float32](), reflect.TypeFor[float64](),
			reflect.TypeFor[string](), reflect.TypeFor[fixed.Num](), reflect.TypeFor[time.Duration](),
			reflect.TypeFor[struct{}](), reflect.TypeFor[branch](),
		}
		return leaves[g.IntN(len(leaves))]
	case roll < 3:
		return reflect.ArrayOf(g.IntN(4), g.typ(depth-1))
	case roll < 6:
		return reflect.SliceOf(g.typ(depth - 1))
	}
	var fields []reflect.StructField
	for i := range g.IntN(4) {
		next := reflect.StructField{Name: fmt.Sprint("F", i), Type: g.typ(depth - 1)}
		if g.IntN(4) == 0 {
			next.Type, next.Tag = reflect.TypeFor[[512]uint64](), `sim:"-"`
		}
		fields = append(fields, next)
	}
	return reflect.StructOf(fields)
}

// fill leaves scratch zero, and an empty slice nil, as a load does.
func (g *generator) fill(v reflect.Value) {
	switch g.parts--; {
	case v.Type() == reflect.TypeFor[branch]():
		v.Set(reflect.ValueOf(chain([]int{1, 3, 700}[g.IntN(3)*min(max(g.parts, 0), 1)])))
		g.parts -= 700
	case v.CanInt():
		v.SetInt(int64(g.Uint64()))
	case v.CanUint():
		v.SetUint(g.Uint64())
	case v.CanFloat():
		v.SetFloat(g.NormFloat64())
	case v.Kind() == reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case v.Kind() == reflect.String:
		v.SetString(strings.Repeat("é\x00", g.IntN(100)))
	case v.Kind() == reflect.Struct:
		for f, field := range v.Fields() {
			if f.Tag == "" {
				g.fill(field)
			}
		}
	default:
		if count := min([]int{0, 1, 3, 5000}[g.IntN(4)], g.parts); v.Kind() == reflect.Slice && count > 0 {
			g.parts -= count
			v.Set(reflect.MakeSlice(v.Type(), count, count))
		}
		for i := range v.Len() {
			g.fill(v.Index(i))
		}
	}
}

func chain(length int) (root branch) {
	for range length - 1 {
		root = branch{Twigs: []branch{root}}
	}
	return root
}

func TestWhateverIsSavedLoads(t *testing.T) {
	for seed := range uint64(200) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), parts: 6000}
		typ := g.typ(4)
		root, err := new(builder).describe(typ)
		if err != nil {
			t.Fatal(err)
		}
		saved, loaded := reflect.New(typ), reflect.New(typ)
		g.fill(saved.Elem())

		d := newDecoder(appendValue(appendSchema(nil, root), root, saved.UnsafePointer()))
		d.decode(readSchema(&d.cursor), root, loaded.UnsafePointer())
		if err := d.finish(); err != nil || d.mismatch != nil {
			t.Fatalf("seed %d: a %v does not load: %v, %v", seed, typ, err, d.mismatch)
		}
		if !reflect.DeepEqual(saved.Interface(), loaded.Interface()) {
			t.Fatalf("seed %d: a %v differs at %s", seed, typ, diff(root, saved.UnsafePointer(), loaded.UnsafePointer()))
		}
	}
}
