package gfx

import (
	"image/color"

	"github.com/escapement/escapement/geom"
)

// Mesh is triangles that are built once and drawn many times, such as a level's
// scenery. Its edges are not smoothed. The zero value is empty and plain.
type Mesh struct {
	// Image, if set, is the triangles' texture.
	Image *Image

	vertices []Vertex // in the mesh's own units, with U and V in Image's pixels
	indices  []int32
	lo, hi   geom.Vec
}

// Corner is a corner of one of a mesh's triangles.
type Corner struct {
	At     geom.Vec
	Source geom.Vec    // the point of the mesh's image that shows here, in pixels
	Color  color.Color // multiplies the image
}

// Clear empties the mesh and keeps its memory.
func (m *Mesh) Clear() { m.vertices, m.indices = m.vertices[:0], m.indices[:0] }

// Triangle adds a triangle.
func (m *Mesh) Triangle(a, b, c Corner) {
	m.indices = append(m.indices, m.add(a), m.add(b), m.add(c))
}

// Quad adds a convex quadrilateral, given its corners in order around it.
func (m *Mesh) Quad(a, b, c, d Corner) {
	i, j, k, l := m.add(a), m.add(b), m.add(c), m.add(d)
	m.indices = append(m.indices, i, j, k, i, k, l)
}

// Sprite adds what [Canvas.Sprite] would draw of the mesh's image. Additive is
// the exception: [Canvas.SetBlend] decides that for the whole mesh.
func (m *Mesh) Sprite(at geom.Vec, s Sprite) {
	if m.Image == nil || m.Image.data == nil {
		return
	}
	src := s.sourceIn(m.Image.area())
	if src.Empty() {
		return
	}
	size, origin := s.size(vec(src.Size())), s.origin()
	inset, px := m.Image.data.edgeInset(src.Size() == m.Image.data.size), boxOf(src.Sub(m.Image.area().Min))
	r := s.flip(region{px.x0, px.y0, px.x1, px.y1}.inset(inset, inset))
	tint := fade(straight(s.Tint), 1-s.Fade)
	corner := func(x, y float64, u, v float32) Corner {
		offset := geom.V((x-origin.X)*size.X, (y-origin.Y)*size.Y).Rotate(s.Rotation)
		return Corner{At: at.Add(offset), Source: geom.V(float64(u), float64(v))}
	}
	a, b, c, d := corner(0, 0, r.u0, r.v0), corner(1, 0, r.u1, r.v0), corner(1, 1, r.u1, r.v1), corner(0, 1, r.u0, r.v1)
	if s.Transpose {
		b.Source, d.Source = d.Source, b.Source
	}
	a.Color, b.Color, c.Color, d.Color = tint, tint, tint, tint
	m.Quad(a, b, c, d)
}

func (m *Mesh) add(c Corner) int32 {
	if len(m.vertices) == 0 {
		m.lo, m.hi = c.At, c.At
	}
	m.lo, m.hi = geom.V(min(m.lo.X, c.At.X), min(m.lo.Y, c.At.Y)), geom.V(max(m.hi.X, c.At.X), max(m.hi.Y, c.At.Y))
	m.vertices = append(m.vertices, Vertex{float32(c.At.X), float32(c.At.Y), straight(c.Color), float32(c.Source.X), float32(c.Source.Y)})
	return int32(len(m.vertices) - 1)
}

// Mesh draws m with its origin at a point. A mesh that is wholly out of view
// costs nothing, so cut a large one into pieces.
func (c *Canvas) Mesh(m *Mesh, at geom.Vec) {
	if m == nil || len(m.indices) == 0 {
		return
	}
	view, t := c.view.after(scaleAndMove(1, at)), m.Image.texture()
	if m.Image != nil && t == nil || !c.showsRect(view.bounds(geom.R(m.lo.X, m.lo.Y, m.hi.X-m.lo.X, m.hi.Y-m.lo.Y)), 0) {
		return
	}
	if t == nil && c.snapTogether || t != nil && t.Nearest {
		view.offset = view.offset.Sub(c.drift)
	}
	var r region
	var du, dv float32
	if t != nil {
		r, du, dv = t.region(m.Image.area().Add(m.Image.data.origin)), t.du, t.dv
	}
	q := c.queueFor(t)
	first := q.nextIndex()
	q.vertices = append(q.vertices, m.vertices...)
	q.indexed = len(q.vertices)
	for i := range m.vertices {
		v := &q.vertices[int(first)+i]
		p := view.apply(geom.V(float64(v.X), float64(v.Y)))
		v.X, v.Y = float32(p.X), float32(p.Y)
		v.U, v.V = clampUV(r.u0+v.U*du, r.u0, r.u1), clampUV(r.v0+v.V*dv, r.v0, r.v1)
		if c.alpha != 1 {
			v.Color = fade(v.Color, c.alpha)
		}
	}
	for _, i := range m.indices {
		q.indices = append(q.indices, first+i)
	}
}

// clampUV clamps x, and takes NaN to lo.
func clampUV(x, lo, hi float32) float32 {
	if x > hi {
		return hi
	}
	if x > lo {
		return x
	}
	return lo
}
