package gfx

import (
	"image/color"
	"slices"

	"github.com/escapement/escapement/geom"
)

// maxVertices bounds a draw call, and so the memory that the queue keeps.
const maxVertices = 1 << 16

// queue is the batch being gathered. It always goes to the canvas's current
// target and clip, so whatever changes those flushes first.
type queue struct {
	Batch
	texture *texture
}

func (q *queue) reset() {
	q.Vertices, q.Indices, q.texture = q.Vertices[:0], q.Indices[:0], nil
}

// use makes the queue ready for triangles from t, or plain ones if t is nil.
func (d *Device) use(t *texture, additive bool) {
	if q := &d.queue; q.texture != t || q.Additive != additive || len(q.Vertices) >= maxVertices {
		d.switchTo(t, additive)
	}
}

func (d *Device) switchTo(t *texture, additive bool) {
	q := &d.queue
	if q.Additive == additive && len(q.Vertices) < maxVertices {
		if t == nil && q.texture.white {
			return
		}
		if q.texture == nil && t.white {
			q.texture = t
			return
		}
	}
	d.flush()
	q.texture, q.Additive = t, additive
}

// settle draws whatever is queued from t, before t changes.
func (d *Device) settle(t *texture) {
	if d.queue.texture == t {
		d.flush()
	}
}

func (d *Device) flush() {
	q, c := &d.queue, &d.canvas
	if len(q.Indices) > 0 && !c.clip.Empty() {
		// The black clear waits until now because most frames replace it.
		if c.surface.target == nil && !d.cleared {
			d.cleared = true
			d.fail(d.backend.Clear(nil, black))
		}
		q.Target, q.Texture, q.Clip = c.surface.target.handle(), q.texture.handle(), c.clip
		d.stats.DrawCalls++
		d.stats.Triangles += len(q.Indices) / 3
		d.fail(d.backend.Draw(&q.Batch))
	}
	q.reset()
}

// quad adds a quadrilateral, and returns its corners to be filled in.
func (q *queue) quad() *[4]Vertex {
	v, i := len(q.Vertices), len(q.Indices)
	if v+4 > cap(q.Vertices) || i+6 > cap(q.Indices) {
		q.Vertices, q.Indices = slices.Grow(q.Vertices, 4), slices.Grow(q.Indices, 6)
	}
	q.Vertices, q.Indices = q.Vertices[:v+4], q.Indices[:i+6]
	n, to := int32(v), (*[6]int32)(q.Indices[i:])
	to[0], to[1], to[2], to[3], to[4], to[5] = n, n+1, n+2, n, n+2, n+3
	return (*[4]Vertex)(q.Vertices[v:])
}

// box is an upright rectangle in pixels, by its edges.
type box struct{ x0, y0, x1, y1 float32 }

// box adds an upright quadrilateral.
func (q *queue) box(b box, r region, c color.NRGBA) *[4]Vertex {
	v := q.quad()
	v[0].set(b.x0, b.y0, c, r.u0, r.v0)
	v[1].set(b.x1, b.y0, c, r.u1, r.v0)
	v[2].set(b.x1, b.y1, c, r.u1, r.v1)
	v[3].set(b.x0, b.y1, c, r.u0, r.v1)
	return v
}

// parallelogram adds the quadrilateral with a corner at p and the given sides.
func (q *queue) parallelogram(p, across, down geom.Vec, r region, c color.NRGBA) *[4]Vertex {
	v := q.quad()
	v[0].set(float32(p.X), float32(p.Y), c, r.u0, r.v0)
	v[1].set(float32(p.X+across.X), float32(p.Y+across.Y), c, r.u1, r.v0)
	v[2].set(float32(p.X+across.X+down.X), float32(p.Y+across.Y+down.Y), c, r.u1, r.v1)
	v[3].set(float32(p.X+down.X), float32(p.Y+down.Y), c, r.u0, r.v1)
	return v
}

// set writes field by field: assigning a literal goes through the stack, where
// reading the colour's bytes back as a word stalls the processor.
func (v *Vertex) set(x, y float32, c color.NRGBA, s, t float32) {
	v.X, v.Y, v.Color, v.U, v.V = x, y, c, s, t
}

// next returns the index that the next vertex will have.
func (q *queue) next() int32 { return int32(len(q.Vertices)) }

// point adds a plain vertex.
func (q *queue) point(p geom.Vec, c color.NRGBA) {
	q.Vertices = append(q.Vertices, Vertex{X: float32(p.X), Y: float32(p.Y), Color: c})
}

// join adds two triangles between four vertices, given in order around them.
func (q *queue) join(a, b, c, d int32) { q.Indices = append(q.Indices, a, b, c, a, c, d) }
