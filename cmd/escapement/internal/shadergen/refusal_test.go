package shadergen

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Each line is refused, with the advice that follows its "//". Those that do not start with func or type are put in a shader's body.
const refusals = `
x := 0.5; _ = x // float64: use float32
_ = float64(in.UV.X) // float64: use float32
var b uint8; _ = b // uint8: use float32, int, int32, uint32 or bool
s := "text"; _ = s // type string
n := 1 << 40; _ = n // an int has 32 bits
p := &in.UV; _ = p // pass the value, and return the new one
var p *float32; _ = p // *float32: pass the value
_ = []float32{1} // make an array
_ = map[int]int{} // map[int]int
var a [2]int; _ = a[:] // use an array
var a [0]int; _ = a // from 1 to 1024 elements
_ = [1 << 30]int{1} // from 1 to 1024 elements
var a any = 1; _ = a // type any
_ = struct{ _ int }{} // blank field
_ = time.Second // package time
_ = 1 << wordSize // wordSize does not compile, or comes from a package
var c foreign; _ = c // its type is from a package
_ = float32(math.Sin(1)) // such as shader.Sin
_ = shader.FromImage(nil) // call it outside
_ = gain // package variable gain: make it a constant
shader.White.R = 0 // cannot change shader.White.R
_ = in.Images[0] // call in.Image
_ = len(in.Images) // len of an array
_ = [4]shader.Image(in.Images) // call in.Image
for range in.Images {} // range over 4
_ = in.Image(0) == in.Image(1) // cannot compare images
_ = in.Image(0) == nil // cannot use nil
in.Image(0).At(in.UV) // has no effect
var img shader.Image = flat{}; _ = img // only those from in.Image
_, _ = in.Image(0).(shader.Image) // cannot use
f := func() {}; _ = f // declare a top-level function
f := in.UV.Len; _ = f // declare a top-level function
_ = func() int { return 1 }() // by name
_ = shader.Vec2.Len(in.UV) // write x.Len
_ = same(1) // generic
_ = same[int](1) // no type parameters
_ = sum(1, 2) // variadic
_ = max(pair()) // assign them to variables first
var c counter; _ = c.next() // pointer receiver
again: for { break again } // cannot use a label
switch { case true: fallthrough; default: } // cannot use fallthrough
defer pair() // cannot use this statement
switch in.Image(0).(type) {} // cannot use this statement
var a [2]int; for _, a[0] = range a {} // declare the variables with :=
_ = missing // undefined: missing
func S(in shader.Input, u struct{}) shader.Color { return S(in, u) } // S calls itself: use a loop
func S(in shader.Input) shader.Color { return shader.White } // struct{} for none
func S(in shader.Input, u struct{}) float32 { return 0 } // func Name(in shader.Input, u U) shader.Color
func (counter) S(in shader.Input, u struct{}) shader.Color { return shader.White } // func Name(
func S[U any](in shader.Input, u U) shader.Color { return shader.White } // func Name(
func S(in shader.Input, u struct{}) shader.Color // has no body
func S(in shader.Input, u struct{ N int }) shader.Color { return shader.White } // use float32, int32, uint32
func S(in shader.Input, u struct{ I shader.Image }) shader.Color { return shader.White } // pass images with Shader.WithImages
func S(in shader.Input, u [193]shader.Color) shader.Color { return shader.White } // more than 768 numbers
func S(in shader.Input, u struct{ N int32; E struct{} }) shader.Color { return shader.White } // cannot be empty
func S(in shader.Input, u int32) shader.Color { return shader.White }; var SShader int // declares SShader too
func S(in shader.Input, u int32) shader.Color { return shader.White }; var shaders int // declares shaders too
func S(in shader.Input, u struct{}) shader.Color { return shader.White }; type SUniforms int // SUniforms redeclared
type T int // marks nothing here
`

const refusalHelpers = `package p

import (
	"image/color"
	"math/bits"

	"` + shaderPath + `"
)

const wordSize int = bits.UintSize

var gain float32

type (
	foreign struct{ C color.NRGBA }
	counter int
	flat    struct{}
)

func (flat) At(shader.Vec2) shader.Color { return shader.White }
func (flat) Size() shader.Vec2           { return shader.V(1, 1) }
func (c *counter) next() int             { return 0 }
func same[T any](v T) T                  { return v }
func sum(...int) int                     { return 0 }
func pair() (int, int)                   { return 1, 2 }
`

func TestWhatIsOutsideTheSubsetIsRefusedAtItsLineWithAdvice(t *testing.T) {
	enterModule(t)
	cases := strings.Split(strings.TrimSpace(refusals), "\n")
	for i, code := range cases {
		if !strings.HasPrefix(code, "func") && !strings.HasPrefix(code, "type") {
			code = "func S(in shader.Input, u struct{}) shader.Color { " + strings.Replace(code, " //", "; return shader.White } //", 1)
		}
		write(t, fmt.Sprintf("p%d/helpers.go", i), refusalHelpers)
		write(t, fmt.Sprintf("p%d/s.go", i), fmt.Sprintf("package p\nimport (\"math\"; \"time\"; %q)\n%s\n%s\n", shaderPath, marker, code))
	}
	said := fmt.Sprint(Options{}.Run(t.Context(), []string{"./..."}))
	for i, c := range cases {
		code, advice, _ := strings.Cut(c, " // ")
		line := 4
		if strings.HasPrefix(code, "type") {
			line = 3
		}
		got := regexp.MustCompile(fmt.Sprintf(`(?m)^p%d\W.*`, i)).FindString(said)
		if !strings.Contains(got, fmt.Sprintf("s.go:%d:", line)) || !strings.Contains(got, advice) {
			t.Errorf("%s: got %q, want line %d and %q", code, got, line, advice)
		}
	}
	if written, _ := filepath.Glob("*/" + generatedFile); written != nil {
		t.Errorf("it wrote %v", written)
	}
}
