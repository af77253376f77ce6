package opengl

import (
	_ "embed" // for the GLSL
	"fmt"
	"image"
	"strings"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/gfx/shader"
)

// imageCount is how many images a shader reads.
const imageCount = 1 + len(gfx.Shading{}.Images)

var (
	//go:embed common.glsl
	commonGLSL string
	//go:embed vertex.glsl
	vertexGLSL string
	//go:embed fragment.glsl
	fragmentGLSL string
)

type program struct {
	name              Object
	err               error // why it cannot be used
	valuesAt, wordsAt Location
	values            drawValues // as they were last set
	words             []uint32   // room for uniforms that are too many for a vertex, in whole vectors
}

// drawValues is esc_values in common.glsl.
type drawValues [2 + 2*imageCount][4]float32

func (v *drawValues) setTarget(size image.Point, upsideDown bool) {
	if v[0] = [4]float32{float32(size.X), float32(size.Y), 1, 0}; upsideDown {
		v[0][2], v[0][3] = -1, float32(size.Y)
	}
}

func (v *drawValues) setPos(origin shader.Vec2, scale float32) {
	v[1] = [4]float32{origin.X, origin.Y, 1 / scale}
}

func (v *drawValues) setImage(i int, t *texture, area image.Rectangle) {
	if v[2+2*i] = [4]float32{float32(t.Size.X), float32(t.Size.Y)}; t.multiplied() {
		v[2+2*i][2] = 1
	}
	v[3+2*i] = [4]float32{float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy())}
}

// Prepare implements [gfx.ShaderBackend]. Drivers put off some of the compiling until a program is used, so it draws with it too.
func (b *Backend) Prepare(source *gfx.Program) error {
	target := b.newTexture(gfx.TextureSpec{Size: image.Pt(1, 1), Target: true})
	defer target.Free()
	return b.Draw(&gfx.Batch{
		Target: target, Clip: image.Rect(0, 0, 1, 1), Vertices: []gfx.Vertex{{}, {X: 2}, {Y: 2}}, Indices: []int32{0, 1, 2},
		Shading: gfx.Shading{Program: source, Vertices: make([]gfx.ShadedVertex, 3), Scale: 1},
	})
}

func (b *Backend) programFor(source *gfx.Program) *program {
	p := b.programs[source]
	if p == nil {
		p = b.link(source)
		b.programs[source] = p
	}
	return p
}

// link makes the program for a shader, or with nil the one for batches that have none.
func (b *Backend) link(source *gfx.Program) *program {
	gl, p := b.gl, &program{name: b.gl.CreateProgram()}
	name, head, body := "for plain drawing", "#version "+string(b.version)+"\n", ""
	if source != nil {
		name, head, body = source.Name, head+"#define ESC_SHADED\n", "#line 1\n"+source.GLSL
		if source.Words > gfx.VertexUniformWords {
			p.words = make([]uint32, (source.Words+3)/4*4)
			head += fmt.Sprintf("#define ESC_VECTORS %d\n", len(p.words)/4)
		}
	}
	compile := func(kind Enum, glsl string) Object {
		stage := gl.CreateShader(kind)
		gl.ShaderSource(stage, head+commonGLSL+glsl)
		gl.CompileShader(stage)
		gl.AttachShader(p.name, stage)
		return stage
	}
	vertex, fragment := compile(glVertexShader, vertexGLSL), compile(glFragmentShader, fragmentGLSL+body)
	defer gl.DeleteShader(vertex)
	defer gl.DeleteShader(fragment)
	gl.LinkProgram(p.name)
	if gl.GetProgramParameter(p.name, glLinkStatus) == 0 && !gl.IsContextLost() {
		log := gl.GetShaderInfoLog(vertex) + gl.GetShaderInfoLog(fragment) + gl.GetProgramInfoLog(p.name)
		p.err = fmt.Errorf("OpenGL: compiling the shader %s: %s", name, strings.TrimSpace(log))
		gl.DeleteProgram(p.name)
		return p
	}
	p.valuesAt, p.wordsAt = gl.GetUniformLocation(p.name, "esc_values"), gl.GetUniformLocation(p.name, "esc_words")
	b.program = p
	gl.UseProgram(p.name)
	// Plain drawing leaves all its samplers on unit 0. Another unit may still hold its target, and WebGL refuses to draw then.
	if source != nil {
		gl.Uniform1iv(gl.GetUniformLocation(p.name, "esc_textures"), []int32{0, 1, 2, 3})
	}
	return p
}

// use makes p the program that draws, and sets its uniforms.
func (b *Backend) use(p *program, values *drawValues, words []uint32) {
	if p != b.program {
		b.program = p
		b.gl.UseProgram(p.name)
	}
	if *values != p.values {
		p.values = *values
		b.gl.Uniform4fv(p.valuesAt, p.values[:])
	}
	if copy(p.words, words) > 0 {
		b.gl.Uniform4uiv(p.wordsAt, p.words)
	}
}
