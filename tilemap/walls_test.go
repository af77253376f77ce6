package tilemap_test

import (
	"math/rand/v2"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/tilemap"
)

// room makes walls of ten-pixel cells: # is rock, and - a platform that holds only from above.
func room(rows ...string) tilemap.Walls {
	kinds := map[byte]tilemap.Sides{'#': tilemap.AllSides, '-': tilemap.Top}
	return tilemap.Walls{CellSize: fixed.V(10, 10), Solid: func(x, y int) tilemap.Sides {
		if y < 0 || y >= len(rows) || x < 0 || x >= len(rows[y]) {
			return 0
		}
		return kinds[rows[y][x]]
	}}
}

func TestSweep(t *testing.T) {
	walls := room(
		"########",
		"#      #",
		"# -  # #",
		"#      #",
		"### ####",
	)
	for _, c := range []struct {
		name           string
		from, move, to fixed.Vec
		hit            string
	}{
		{"in the open", fixed.V(12, 12), fixed.V(20, -1), fixed.V(32, 11), "none"},
		{"no speed tunnels", fixed.V(12, 10), fixed.V(1e9, 0), fixed.V(60, 10), "right"},
		{"into a corner", fixed.V(30, 15), fixed.V(-500, -500), fixed.V(10, 10), "left+top"},
		{"walks over seams and a gap of its own width", fixed.V(10, 30), fixed.V(45, 1), fixed.V(55, 30), "bottom"},
		{"drops through a gap of its own width", fixed.V(30, 30), fixed.V(0, 15), fixed.V(30, 45), "none"},
		{"slides down a wall", fixed.V(10, 10), fixed.V(-3, 17), fixed.V(10, 27), "left"},
		{"ends flush without a hit", fixed.V(15, 10), fixed.V(-5, 0), fixed.V(10, 10), "none"},
		{"jumps through a platform", fixed.V(20, 30), fixed.V(0, -20), fixed.V(20, 10), "none"},
		{"lands on a platform", fixed.V(15, 10), fixed.V(0, 20), fixed.V(15, 10), "bottom"},
		{"corner to corner lands", fixed.V(40, 10), fixed.V(5, 5), fixed.V(45, 10), "bottom"},
		{"a diagonal does not go round", fixed.V(38, 10), fixed.V(22, 20), fixed.V(40, 30), "right"},
		{"leaves a wall that it starts in", fixed.V(50, 20), fixed.V(-12, 0), fixed.V(38, 20), "none"},
	} {
		end, hit := walls.Sweep(fixed.R(0, 0, 10, 10).Move(c.from), c.move)
		expect(t, c.name, end, fixed.R(0, 0, 10, 10).Move(c.to))
		expect(t, c.name, hit.String(), c.hit)
	}
}

func TestABoxNeverEntersRockAndStopsOnlyAgainstIt(t *testing.T) {
	rows := []string{"#########", "#   #   #", "# #     #", "#    # ##", "#  #    #", "#########"}
	walls, random := room(rows...), rand.New(rand.NewPCG(1, 2))
	walls.Origin = vec(-33.3, -17)
	inRock := func(box fixed.Rect) bool {
		for i := range len(rows) * 9 {
			if x, y := i%9, i/9; rows[y][x] == '#' && box.Overlaps(fixed.R(10*x, 10*y, 10, 10).Move(walls.Origin)) {
				return true
			}
		}
		return false
	}
	distance := func() fixed.Num {
		if random.IntN(2) == 0 { // whole numbers make the ties
			return fixed.Int(random.IntN(41) - 20)
		}
		return fixed.Num(random.Int64()-1<<62) >> (22 + random.IntN(12))
	}
	for _, side := range []int{1, 7, 10, 15} {
		box := fixed.R(10, 10, side, min(side, 10)).Move(walls.Origin)
		for range 5000 {
			move := fixed.Vec{X: distance(), Y: distance()}
			end, hit := walls.Sweep(box, move)
			moved := end.Min().Sub(box.Min())
			if inRock(end) || !fixed.R(0, 0, 90, 60).Move(walls.Origin).Contains(end.Min()) ||
				(moved.X != move.X) != hit.Has(tilemap.Left|tilemap.Right) || (moved.Y != move.Y) != hit.Has(tilemap.Top|tilemap.Bottom) {
				t.Fatalf("%v moved by %v ends at %v, hitting %v", box, move, end, hit)
			}
			if stop, hit := walls.Sweep(box, fixed.Vec{X: move.X}); hit != 0 && !inRock(stop.Move(fixed.Vec{X: move.X.Clamp(-1, 1)})) {
				t.Fatalf("%v moved by %v stops short of any rock, at %v", box, move.X, stop)
			}
			box = end
		}
	}
}

func BenchmarkSweep(b *testing.B) {
	m := cave(b)
	walls := m.Walls(m.Layer("Ground"), nil)
	for b.Loop() {
		walls.Sweep(fixed.R(12, 2, 12, 14), fixed.V(5, 6))
	}
}
