package raster

import (
	"image"
	"image/color"
	"slices"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/scanline"
)

// Requests left over from earlier frames are painted once they pass these limits, to bound their memory.
const (
	maxPendingRequests = 1 << 10
	maxPendingVertices = 1 << 17
	maxPendingBytes    = 1 << 22
)

type requestKind uint8

const (
	dropped requestKind = iota
	clearing
	drawing
	writing
)

// A request is one Clear, Draw or Write. Its data follows that of the previous request in the requestQueue's slices.
type request struct {
	kind                     requestKind
	target, source           *texture
	area                     image.Rectangle // a drawing's clip, or where a write goes
	color                    color.NRGBA
	additive                 bool
	vertices, indices, bytes int
}

// requestQueue is the requests that have not been painted yet, in order.
type requestQueue struct {
	requests []request
	vertices []gfx.Vertex
	indices  []int32
	bytes    []byte
}

func (j *requestQueue) add(e request, vertices []gfx.Vertex, indices []int32) {
	e.vertices, e.indices = len(vertices), len(indices)
	e.target.inQueue = true
	if e.source != nil {
		e.source.inQueue = true
	}
	j.requests = append(j.requests, e)
	j.vertices = append(j.vertices, vertices...)
	j.indices = append(j.indices, indices...)
}

func (j *requestQueue) addWrite(t *texture, area image.Rectangle, src *image.NRGBA) {
	for y := range area.Dy() {
		j.bytes = append(j.bytes, src.Pix[y*src.Stride:][:4*area.Dx()]...)
	}
	j.add(request{kind: writing, target: t, area: area, bytes: 4 * area.Dx() * area.Dy()}, nil, nil)
}

// drain empties the queue and visits what it held. visit may add its request back: data only ever moves towards the front.
func (j *requestQueue) drain(visit func(e request, vertices []gfx.Vertex, indices []int32, bytes []byte)) {
	old := *j
	*j = requestQueue{j.requests[:0], j.vertices[:0], j.indices[:0], j.bytes[:0]}
	for _, e := range old.requests {
		e.target.inQueue = false
		if e.source != nil {
			e.source.inQueue = false
		}
	}
	for _, e := range old.requests {
		visit(e, old.vertices[:e.vertices], old.indices[:e.indices], old.bytes[:e.bytes])
		old.vertices, old.indices, old.bytes = old.vertices[e.vertices:], old.indices[e.indices:], old.bytes[e.bytes:]
	}
	clear(old.requests[len(j.requests):]) // let freed textures go
}

// paint executes every queued request.
func (b *Backend) paint() {
	b.pending.drain(func(e request, vertices []gfx.Vertex, indices []int32, bytes []byte) {
		switch e.kind {
		case clearing:
			e.target.clear(e.color)
		case writing:
			e.target.write(e.area, bytes, 4*e.area.Dx())
		case drawing:
			b.stats.Painted++
			for i := 0; i+2 < len(indices); i += 3 {
				e.triangle(scanline.New(vertices[indices[i]], vertices[indices[i+1]], vertices[indices[i+2]]))
			}
		}
	})
}

// prune drops the requests whose results can no longer be read: those for the previous frame, for a texture that has since been
// freed or cleared, and those that only such requests depended on.
func (b *Backend) prune() {
	j := &b.pending
	for _, e := range j.requests {
		e.target.unneeded = e.target.freed || e.target == &b.window
	}
	for i, e := range slices.Backward(j.requests) {
		switch {
		case e.target.unneeded:
			j.requests[i].kind = dropped
		case e.kind == clearing:
			e.target.unneeded = true
		case e.source != nil:
			e.source.unneeded = false
		}
	}
	j.drain(func(e request, vertices []gfx.Vertex, indices []int32, bytes []byte) {
		switch {
		case e.kind == dropped:
		case e.kind == writing && !e.target.inQueue:
			e.target.write(e.area, bytes, 4*e.area.Dx())
		default:
			j.bytes = append(j.bytes, bytes...)
			j.add(e, vertices, indices)
		}
	})
	if len(j.requests) > maxPendingRequests || len(j.vertices) > maxPendingVertices || len(j.bytes) > maxPendingBytes {
		b.paint()
	}
}
