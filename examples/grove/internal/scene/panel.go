package scene

import (
	"time"

	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
)

// panel shows the numbers of plants and animals, and how many meshes were built in the last second.
type panel struct {
	second          time.Duration
	before, rebuilt int
}

func (p *panel) update(now time.Duration, built int) {
	if second := now.Truncate(time.Second); second != p.second {
		*p = panel{second: second, before: built, rebuilt: built - p.before}
	}
}

func (p *panel) draw(c *gfx.Canvas, w *forest.World, naive bool) {
	bar := geom.R(0, c.Size().Y-20, c.Size().X, 20)
	c.Rect(bar, gfx.Alpha(gfx.Hex(0x0b1a14), 0.85))
	label := gfx.TextStyle{Size: 9, VAlign: gfx.Middle, Color: fur}
	number := gfx.TextStyle{Size: 9, VAlign: gfx.Middle, Color: light, Font: gfx.BoldFont(), Align: gfx.Right}
	for i, count := range [...]struct {
		n    int
		name string
	}{{w.Plants.Len(), "plants"}, {w.Rabbits.Len(), "rabbits"}, {w.Foxes.Len(), "foxes"}, {p.rebuilt, "meshes built/s"}} {
		at := geom.V(40+66*float64(i), bar.Center().Y)
		c.Number(count.n, at, number)
		c.Text(count.name, at.Add(geom.V(3, 0)), label)
	}
	note := "Arrows fly. Outside the ring, plants step every fifth tick."
	if naive {
		note = "Naive: everything is stepped and rebuilt in every frame."
	}
	label.Align = gfx.Right
	c.Text(note, geom.V(bar.W-10, bar.Center().Y), label)
}
