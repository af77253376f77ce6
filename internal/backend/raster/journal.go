package raster

import (
	"image"
	"image/color"
	"slices"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/scan"
)

// What is carried from frame to frame is painted once it passes these bounds.
const (
	maxCarriedEntries  = 1 << 10
	maxCarriedVertices = 1 << 17
	maxCarriedBytes    = 1 << 22
)

type kind uint8

const (
	forgotten kind = iota
	clearing
	drawing
	writing
)

// entry is one request. Its data follows that of the entry before, in the
// journal's slices.
type entry struct {
	kind                     kind
	target, source           *texture
	area                     image.Rectangle // a drawing's clip, or where a write goes
	color                    color.NRGBA
	additive                 bool
	vertices, indices, bytes int
}

// journal is the requests that have not been painted yet, in order.
type journal struct {
	entries  []entry
	vertices []gfx.Vertex
	indices  []int32
	bytes    []byte
}

func (j *journal) add(e entry, vertices []gfx.Vertex, indices []int32) {
	e.vertices, e.indices = len(vertices), len(indices)
	e.target.noted = true
	if e.source != nil {
		e.source.noted = true
	}
	j.entries, j.vertices, j.indices = append(j.entries, e), append(j.vertices, vertices...), append(j.indices, indices...)
}

func (j *journal) addWrite(t *texture, area image.Rectangle, src *image.NRGBA) {
	for y := range area.Dy() {
		j.bytes = append(j.bytes, src.Pix[y*src.Stride:][:4*area.Dx()]...)
	}
	j.add(entry{kind: writing, target: t, area: area, bytes: 4 * area.Dx() * area.Dy()}, nil, nil)
}

// drain empties the journal and visits what it held. A visit may add its entry
// back: the data only ever moves towards the front.
func (j *journal) drain(visit func(e entry, vertices []gfx.Vertex, indices []int32, bytes []byte)) {
	old := *j
	*j = journal{j.entries[:0], j.vertices[:0], j.indices[:0], j.bytes[:0]}
	for _, e := range old.entries {
		e.target.noted = false
		if e.source != nil {
			e.source.noted = false
		}
	}
	for _, e := range old.entries {
		visit(e, old.vertices[:e.vertices], old.indices[:e.indices], old.bytes[:e.bytes])
		old.vertices, old.indices, old.bytes = old.vertices[e.vertices:], old.indices[e.indices:], old.bytes[e.bytes:]
	}
	clear(old.entries[len(j.entries):]) // let freed textures go
}

// paint carries out the whole journal.
func (b *Backend) paint() {
	b.journal.drain(func(e entry, vertices []gfx.Vertex, indices []int32, bytes []byte) {
		switch e.kind {
		case clearing:
			e.target.clear(e.color)
		case writing:
			e.target.write(e.area, bytes, 4*e.area.Dx())
		case drawing:
			b.stats.Painted++
			for i := 0; i+2 < len(indices); i += 3 {
				e.triangle(scan.New(vertices[indices[i]], vertices[indices[i+1]], vertices[indices[i+2]]))
			}
		}
	})
}

// prune forgets the last frame, and whatever only it or a freed or since cleared
// target depended on.
func (b *Backend) prune() {
	j := &b.journal
	for _, e := range j.entries {
		e.target.dead = e.target.freed || e.target == &b.window
	}
	for i, e := range slices.Backward(j.entries) {
		switch {
		case e.target.dead:
			j.entries[i].kind = forgotten
		case e.kind == clearing:
			e.target.dead = true
		case e.source != nil:
			e.source.dead = false
		}
	}
	j.drain(func(e entry, vertices []gfx.Vertex, indices []int32, bytes []byte) {
		switch {
		case e.kind == forgotten:
		case e.kind == writing && !e.target.noted:
			e.target.write(e.area, bytes, 4*e.area.Dx())
		default:
			j.bytes = append(j.bytes, bytes...)
			j.add(e, vertices, indices)
		}
	})
	if len(j.entries) > maxCarriedEntries || len(j.vertices) > maxCarriedVertices || len(j.bytes) > maxCarriedBytes {
		b.paint()
	}
}
