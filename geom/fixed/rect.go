package fixed

import "github.com/escapement/escapement/geom"

// Rect is an upright rectangle: its top left corner and its size. It includes
// its left and top edges, but not its right and bottom ones.
type Rect struct{ X, Y, W, H Num }

// R returns the rectangle at (x, y) of size w by h, in whole numbers.
func R(x, y, w, h int) Rect { return Rect{Int(x), Int(y), Int(w), Int(h)} }

// Around returns the rectangle of the given size whose middle is center.
func Around(center, size Vec) Rect {
	return Rect{center.X - size.X/2, center.Y - size.Y/2, size.X, size.Y}
}

// Min returns the top left corner.
func (r Rect) Min() Vec { return Vec{r.X, r.Y} }

// Max returns the bottom right corner.
func (r Rect) Max() Vec { return Vec{r.X + r.W, r.Y + r.H} }

// Size returns the width and height.
func (r Rect) Size() Vec { return Vec{r.W, r.H} }

// Center returns the middle.
func (r Rect) Center() Vec { return Vec{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Move returns r shifted by offset.
func (r Rect) Move(offset Vec) Rect { return Rect{r.X + offset.X, r.Y + offset.Y, r.W, r.H} }

// Inset returns r with every edge moved inwards by margin, or outwards if it is negative.
func (r Rect) Inset(margin Num) Rect {
	return Rect{r.X + margin, r.Y + margin, r.W - 2*margin, r.H - 2*margin}
}

// Contains reports whether p is inside r.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool { return !r.Intersect(s).Empty() }

// Intersect returns the area that r and s share, or the zero Rect if there is none.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	shared := Rect{x, y, min(r.X+r.W, s.X+s.W) - x, min(r.Y+r.H, s.Y+s.H) - y}
	if shared.Empty() {
		return Rect{}
	}
	return shared
}

// Float returns r in floating point, for drawing.
func (r Rect) Float() geom.Rect { return geom.R(r.X.Float(), r.Y.Float(), r.W.Float(), r.H.Float()) }
