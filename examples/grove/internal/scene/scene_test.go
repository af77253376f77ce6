package scene

import (
	"testing"

	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
)

func TestGeometryIsRebuiltOnlyOnGrowth(t *testing.T) {
	s := newFixture(t, forest.Options{Entities: 2000})
	s.play(1)
	s.built, s.events = 0, 0
	s.play(3)
	if s.built == 0 || s.built > s.events {
		t.Errorf("%d meshes were built for %d events", s.built, s.events)
	}

	s.built = 0
	s.Update(&s.frame, s.runner.View())
	if s.built != 0 {
		t.Errorf("a frame with no tick built %d meshes", s.built)
	}
}

func TestEventsKeepThePlantsInViewTrue(t *testing.T) {
	s := newFixture(t, forest.Options{Entities: 5000})
	s.play(1)
	first := s.plots
	var flying input.Snapshot
	flying.Player(0).Push(input.Move, fixed.V(0, 1))
	s.runner.Feed(&flying, fixed.Vec{})
	s.play(5)
	if s.plots.Overlaps(first) {
		t.Fatalf("the view went only from %v to %v", first, s.plots)
	}
	w := s.runner.Latest().World()
	for row := s.plots.Min.Y; row < s.plots.Max.Y; row++ {
		for column := s.plots.Min.X; column < s.plots.Max.X; column++ {
			var want forest.Shape
			if p := w.Plants.Get(w.Plots[row*s.side+column]); p != nil {
				want = p.Shape
			}
			if got := s.model(column, row).shape; got != want {
				t.Fatalf("plot %d, %d shows %v, and has %v", column, row, got, want)
			}
		}
	}
}

func TestNaiveDoesMoreWorkForTheSamePicture(t *testing.T) {
	s, naive := newFixture(t, forest.Options{Entities: 2000}), newFixture(t, forest.Options{Entities: 2000, Naive: true})
	s.play(1)
	naive.play(1)
	if a, b := s.runner.Latest().Tick(), naive.runner.Latest().Tick(); a != 10 || b != 60 {
		t.Errorf("a second has %d ticks, and %d when naive", a, b)
	}
	if want := 60 * naive.plots.Dx() * naive.plots.Dy(); naive.built != want {
		t.Errorf("naive built %d meshes, want %d", naive.built, want)
	}
	// The comparison is fair only if naive, too, draws just what is in view.
	if a, b := s.frame.Graphics.Stats().Triangles, naive.frame.Graphics.Stats().Triangles; b > a*11/10 {
		t.Errorf("a frame has %d triangles, and %d when naive", a, b)
	}
}
