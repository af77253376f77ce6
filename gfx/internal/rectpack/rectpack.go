// Package rectpack packs rectangles into a fixed area and takes them out again.
//
// The area is cut into horizontal shelves, each about as tall as the first thing
// put on it. Gaps that touch are joined, as are empty shelves, so an area that
// has been emptied is as good as new.
package rectpack

import (
	"image"
	"slices"
)

// Packer tracks the free space in an area.
type Packer struct {
	width   int
	shelves []shelf // from the top down, covering the whole area
}

type shelf struct {
	y, height int
	gaps      []gap // from left to right
}

type gap struct{ x, width int }

// New returns a packer for an empty area of the given size.
func New(size image.Point) Packer {
	return Packer{size.X, []shelf{{0, size.Y, []gap{{0, size.X}}}}}
}

func (p *Packer) empty(i int) bool {
	gaps := p.shelves[i].gaps
	return len(gaps) == 1 && gaps[0].width == p.width
}

// Add reserves a rectangle and returns its top left corner, or false if there is
// no room. The first one goes at the origin.
func (p *Packer) Add(size image.Point) (image.Point, bool) {
	best, bestGap := -1, 0
	for i, s := range p.shelves {
		tooTall := s.height > size.Y+size.Y/2+4 && !p.empty(i)
		if s.height < size.Y || tooTall || best >= 0 && s.height >= p.shelves[best].height {
			continue
		}
		if g := slices.IndexFunc(s.gaps, func(g gap) bool { return g.width >= size.X }); g >= 0 {
			best, bestGap = i, g
		}
	}
	if best < 0 {
		return image.Point{}, false
	}
	// Rounding the height up lets things of nearly one size share a shelf.
	if s, height := p.shelves[best], (size.Y+3)&^3; p.empty(best) && s.height > height {
		p.shelves[best].height = height
		p.shelves = slices.Insert(p.shelves, best+1, shelf{s.y + height, s.height - height, []gap{{0, p.width}}})
	}
	s := &p.shelves[best]
	g := s.gaps[bestGap]
	s.gaps[bestGap] = gap{g.x + size.X, g.width - size.X}
	if g.width == size.X {
		s.gaps = slices.Delete(s.gaps, bestGap, bestGap+1)
	}
	return image.Pt(g.x, s.y), true
}

// Remove frees a rectangle that Add reserved.
func (p *Packer) Remove(r image.Rectangle) {
	i := slices.IndexFunc(p.shelves, func(s shelf) bool { return s.y == r.Min.Y })
	s := &p.shelves[i]
	at, _ := slices.BinarySearchFunc(s.gaps, r.Min.X, func(g gap, x int) int { return g.x - x })
	s.gaps = slices.Insert(s.gaps, at, gap{r.Min.X, r.Dx()})
	for _, g := range [...]int{at, at - 1} {
		if g >= 0 && g+1 < len(s.gaps) && s.gaps[g].x+s.gaps[g].width == s.gaps[g+1].x {
			s.gaps[g].width += s.gaps[g+1].width
			s.gaps = slices.Delete(s.gaps, g+1, g+2)
		}
	}
	for _, j := range [...]int{i, i - 1} {
		if j >= 0 && j+1 < len(p.shelves) && p.empty(j) && p.empty(j+1) {
			p.shelves[j].height += p.shelves[j+1].height
			p.shelves = slices.Delete(p.shelves, j+1, j+2)
		}
	}
}
