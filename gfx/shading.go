package gfx

import (
	"math"
	"slices"
)

// shading is the shader that drawing is done with, if any.
type shading struct {
	shaderUse
	firstWord int // its uniforms are those of batchQueue.words from here on
}

func (d *Device) beginShading(use shaderUse, uniforms []uint32) (outer shading) {
	q := &d.queue
	if outer = q.shading; d.shaders == nil {
		use = shaderUse{}
	}
	q.setShading(shading{use, len(q.words)})
	q.words = append(q.words, uniforms...)
	return outer
}

func (d *Device) endShading(outer shading) {
	q := &d.queue
	end := q.shading.firstWord
	q.setShading(outer)
	q.words = q.words[:end]
}

func (q *batchQueue) setShading(s shading) {
	q.shadeVertices()
	q.shading, q.limit = s, 0
}

// fitsShading reports whether drawing with the present shader can join the queued batch.
func (q *batchQueue) fitsShading() bool {
	s := &q.shading
	return s.program == q.shaded.Program && (s.program == nil || s.shaderImages() == q.shaded.Images &&
		(s.program.Words <= VertexUniformWords || slices.Equal(q.words[s.firstWord:], q.shaded.Uniforms)))
}

// startShadedBatch gives the empty queue the present shader.
func (q *batchQueue) startShadedBatch() {
	s := &q.shading
	q.shaded.Program, q.shaded.Images = s.program, s.shaderImages()
	if s.program != nil && s.program.Words > VertexUniformWords {
		q.shaded.Uniforms = append(q.shaded.Uniforms, q.words[s.firstWord:]...)
	}
}

func (s *shaderUse) shaderImages() (images [3]ShaderImage) {
	for i, img := range s.images {
		if t := img.texture(); t != nil && !img.area().Empty() {
			images[i] = ShaderImage{t.Texture, img.area().Add(img.data.origin)}
		}
	}
	return images
}

// shadeVertices gives a ShadedVertex to each vertex that has none yet. So the code that draws need not know of shaders.
func (q *batchQueue) shadeVertices() {
	if q.shaded.Program == nil {
		return
	}
	var shaded ShadedVertex
	copy(shaded.Uniforms[:], q.words[q.shading.firstWord:])
	for from := len(q.shaded.Vertices); from < len(q.vertices); from = len(q.shaded.Vertices) {
		if from < q.indexed {
			shaded.Source = q.texture.source(q.vertices[from:q.indexed])
			for range q.indexed - from {
				q.shaded.Vertices = append(q.shaded.Vertices, shaded)
			}
			continue
		}
		v := (*[4]Vertex)(q.vertices[from:])
		if shaded.Source = q.texture.source(v[:]); q.texture == nil {
			v[1].U, v[2].U, v[2].V, v[3].V = 1, 1, 1, 1
		} else if q.shading.margin > 0 {
			widen(v, q.texture, q.shading.margin)
		}
		q.shaded.Vertices = append(q.shaded.Vertices, shaded, shaded, shaded, shaded)
	}
}

// source returns the whole pixels, at least one, that vertices read.
func (t *texture) source(vertices []Vertex) [4]float32 {
	if t == nil {
		return [4]float32{0, 0, 1, 1}
	}
	r := region{1, 1, 0, 0}
	for _, v := range vertices {
		r = region{min(r.u0, v.U), min(r.v0, v.V), max(r.u1, v.U), max(r.v1, v.V)}
	}
	w, h := float32(t.Size.X), float32(t.Size.Y)
	left, top := float32(int(r.u0*w+0.25)), float32(int(r.v0*h+0.25))
	return [4]float32{left, top, max(float32(int(r.u1*w+0.75)), left+1), max(float32(int(r.v1*h+0.75)), top+1)}
}

// widen moves each side of a parallelogram out by so many of its texture's pixels.
func widen(v *[4]Vertex, t *texture, pixels float32) {
	before := *v
	for i := range v {
		for _, next := range [...]Vertex{before[(i+1)%4], before[(i+3)%4]} {
			du, dv := before[i].U-next.U, before[i].V-next.V
			k := pixels / max(float32(math.Hypot(float64(du/t.du), float64(dv/t.dv))), 0.5)
			v[i].X += (before[i].X - next.X) * k
			v[i].Y += (before[i].Y - next.Y) * k
			v[i].U += du * k
			v[i].V += dv * k
		}
	}
}
