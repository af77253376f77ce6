package route_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/plain"
	"github.com/escapement/escapement/internal/testkit/allocs"
	"github.com/escapement/escapement/sim/route"
)

// drawn makes a grid from rows of # for a wall, . for 1, and digits.
func drawn(shape route.Shape, picture string) *route.Grid {
	rows := strings.Fields(picture)
	g := route.NewGrid(shape, image.Rect(0, 0, len(rows[0]), len(rows)), func(c route.Cell) uint8 {
		return uint8(strings.IndexByte("#.23456789", rows[c.Y][c.X]))
	})
	return &g
}

func at(x, y int32) route.Cell { return route.Cell{X: x, Y: y} }

// A trial is a random grid, perhaps at negative places, and a slow model of it that works from the centres of its cells.
type trial struct {
	*rand.Rand
	shape  route.Shape
	bounds image.Rectangle
	grid   route.Grid
	cells  []route.Cell
}

func newTrial(seed uint64) *trial {
	t := &trial{Rand: rand.New(rand.NewPCG(seed, 1)), shape: route.Shape(seed % 6)}
	t.bounds = image.Rect(0, 0, 1+t.IntN(9), 1+t.IntN(9)).Add(image.Pt(t.IntN(9)-6, t.IntN(9)-6))
	prices := [][]uint8{{0, 1, 1, 1}, {0, 1, 2, 9}, {0, 3, 3, 4}, {0, 255, 255, 254}, {0, 0, 1, 255}}[t.IntN(5)]
	t.grid = route.NewGrid(t.shape, t.bounds, func(c route.Cell) uint8 {
		t.cells = append(t.cells, c)
		return prices[t.IntN(4)]
	})
	return t
}

func (t *trial) cell() route.Cell { return t.cells[t.IntN(len(t.cells))] }

func (t *trial) apart(a, b route.Cell) float64 {
	centre := func(c route.Cell) (x, y float64) {
		x, y = float64(c.X), float64(c.Y)
		switch t.shape {
		case route.HexOddRows:
			return x + float64(c.Y&1)/2, y * math.Sqrt(0.75)
		case route.HexEvenRows:
			return x + float64(^c.Y&1)/2, y * math.Sqrt(0.75)
		case route.HexOddColumns:
			return x * math.Sqrt(0.75), y + float64(c.X&1)/2
		case route.HexEvenColumns:
			return x * math.Sqrt(0.75), y + float64(^c.X&1)/2
		}
		return x, y
	}
	ax, ay := centre(a)
	bx, by := centre(b)
	return math.Hypot(ax-bx, ay-by)
}

// twelfths returns the length of the move from a to b, or 0 if there is none.
func (t *trial) twelfths(a, b route.Cell) int {
	switch d := t.apart(a, b); {
	case math.Abs(d-1) < 0.01:
		return 12
	case t.shape == route.Square8 && math.Abs(d-math.Sqrt2) < 0.01 && t.grid.Cost(at(a.X, b.Y)) != 0 && t.grid.Cost(at(b.X, a.Y)) != 0:
		return 17
	}
	return 0
}

// cheapest is the Bellman-Ford algorithm, in twelfths.
func (t *trial) cheapest(backward bool, starts ...route.Cell) map[route.Cell]int {
	best := map[route.Cell]int{}
	for _, c := range starts {
		best[c] = 0
	}
	for changed := true; changed; {
		changed = false
		for a, soFar := range best {
			for i := range int32(9) {
				b := at(a.X+i%3-1, a.Y+i/3-1)
				price := t.grid.Cost(b)
				if price == route.Wall || t.twelfths(a, b) == 0 {
					continue
				}
				if backward {
					price = max(t.grid.Cost(a), 1)
				}
				if old, known := best[b]; !known || soFar+int(price)*t.twelfths(a, b) < old {
					best[b], changed = soFar+int(price)*t.twelfths(a, b), true
				}
			}
		}
	}
	return best
}

func TestFindGivesTheCheapestPathOrTheNearest(t *testing.T) {
	var search route.Search // shared by grids of every size
	var path route.Path
	for seed := range uint64(1500) {
		trial := newTrial(seed)
		from, to := trial.cell(), trial.cell()
		found := search.Find(&trial.grid, from, to, &path)
		end, sum := from, 0
		for _, c := range path.Cells {
			price := int(trial.grid.Cost(c)) * trial.twelfths(end, c)
			if price == 0 {
				t.Fatalf("seed %d: %v does not lead to %v", seed, end, c)
			}
			end, sum = c, sum+price
		}
		best := trial.cheapest(false, from)
		if _, want := best[to]; found != want || found != (end == to) || sum != best[end] || path.Cost != fixed.Ratio(sum, 12) {
			t.Fatalf("seed %d: %v to %v gives %+v, which costs %d and not %d", seed, from, to, path, sum, best[end])
		}
		for c := range best {
			// Square8 measures nearness by length, which is within 9% of a straight line.
			if trial.shape == route.Square8 && trial.apart(c, to)*1.09 < trial.apart(end, to) ||
				trial.shape != route.Square8 && trial.shape.Distance(c, to) < trial.shape.Distance(end, to) {
				t.Fatalf("seed %d: the path ends at %v, but %v is nearer to %v", seed, end, c, to)
			}
		}
	}
}

func TestNeighborsAndDistanceFollowTheShape(t *testing.T) {
	for seed := range uint64(60) {
		trial := newTrial(seed)
		from := trial.cell()
		for _, c := range trial.cells {
			want := trial.twelfths(from, c) > 0 && trial.grid.Cost(c) != route.Wall
			if slices.Contains(slices.Collect(trial.grid.Neighbors(from)), c) != want {
				t.Fatalf("seed %d: %v is a neighbour of %v: want %v", seed, c, from, want)
			}
		}
		open := route.NewGrid(trial.shape, trial.bounds.Inset(-2), func(route.Cell) uint8 { return 1 })
		var path route.Path
		to := trial.cell()
		new(route.Search).Find(&open, from, to, &path)
		if got := trial.shape.Distance(from, to); got != len(path.Cells) {
			t.Fatalf("seed %d: %v to %v is %d moves, not %d", seed, from, to, len(path.Cells), got)
		}
	}
}

func TestFieldsLeadTheCheapestWayWithinTheirLimit(t *testing.T) {
	var flow route.Flow
	for seed := range uint64(300) {
		trial := newTrial(seed)
		starts, backward := []route.Cell{trial.cell(), trial.cell()}, false
		for range 5 { // each time, one thing changes
			switch trial.IntN(4) {
			case 0:
				backward = !backward
			case 1:
				starts[1] = trial.cell()
			case 2:
				trial.grid.Set(trial.cell(), uint8(trial.IntN(3)))
			case 3:
				flow.Limit = fixed.Ratio(trial.IntN(2)*trial.IntN(100), 12)
			}
			ask := flow.From
			if backward {
				ask = flow.Toward
			}
			field, best, want := ask(&trial.grid, starts...), trial.cheapest(backward, starts...), map[route.Cell]fixed.Num{}
			for c, cost := range best {
				if flow.Limit == 0 || fixed.Ratio(cost, 12) <= flow.Limit {
					want[c] = fixed.Ratio(cost, 12)
				}
			}
			if got := maps.Collect(field.All()); !maps.Equal(got, want) {
				t.Fatalf("seed %d: the field is %v, not %v", seed, got, want)
			}
			for _, c := range trial.cells {
				cost, reached := field.Cost(c)
				next, moves := field.Next(c)
				entered := c
				if backward {
					entered = next
				}
				if _, ok := want[c]; reached != ok || cost != want[c] || moves != (cost > 0) ||
					moves && best[c]-best[next] != int(max(trial.grid.Cost(entered), 1))*trial.twelfths(c, next) {
					t.Fatalf("seed %d: %v costs %v and leads to %v", seed, c, cost, next)
				}
			}
		}
	}
}

type world struct {
	Grid   route.Grid
	Search route.Search
	Flow   route.Flow
	Path   route.Path
}

func TestASpreadSearchEndsAtTheSameTickAfterALoadOrARollback(t *testing.T) {
	codec, err := plain.For[world]()
	if err != nil || len(codec.Unportable()) > 0 {
		t.Fatal(err, codec.Unportable())
	}
	for seed := range uint64(600) {
		trial := newTrial(seed)
		from, to, door := trial.cell(), trial.cell(), trial.cell()
		step := func(w *world, tick int) bool {
			if tick == 2 && seed%5 == 0 {
				w.Grid.Set(door, route.Wall)
			}
			return w.Search.Continue(&w.Grid, 3, &w.Path)
		}
		w := &world{Grid: trial.grid}
		w.Search.Start(from, to)
		var history []*plain.Copy[world]
		for ended := false; !ended; ended = step(w, len(history)-1) {
			history = append(history, new(plain.Copy[world]))
			codec.Copy(history[len(history)-1], w)
		}
		var want route.Path
		new(route.Search).Find(&w.Grid, from, to, &want)
		if fmt.Sprint(w.Path) != fmt.Sprint(want) || w.Search.Busy() || step(w, -1) {
			t.Fatalf("seed %d: spread %v, at once %v", seed, w.Path, want)
		}
		var rolled plain.Copy[world] // keeps its cache, which is ahead from the second time on
		for _, first := range trial.Perm(len(history)) {
			loaded, err := codec.Decode(codec.Encode(nil, &history[first].Value))
			if err != nil {
				t.Fatal(err)
			}
			codec.Copy(&rolled, &history[first].Value)
			if first%4 == 3 {
				rolled.Value.Search.Find(&w.Grid, to, from, &want)
			}
			for _, again := range []*world{loaded, &rolled.Value} {
				tick := first
				for !step(again, tick) {
					tick++
				}
				if diff := codec.Diff(w, again); diff != "" || tick != len(history)-1 {
					t.Fatalf("seed %d, from tick %d: ended at %d and not %d: %s", seed, first, tick, len(history)-1, diff)
				}
			}
		}
	}
}

// After its last visit, a search that fails may still have cells in its queue that it has since reached by a cheaper way.
func TestASearchThatFailsEndsAtTheSameTickWhenItsMemoryIsAhead(t *testing.T) {
	for seed := range uint64(600) {
		trial := newTrial(seed)
		from, to := trial.cell(), trial.cell()
		var search route.Search
		calls := func() (n int) {
			for search.Start(from, to); !search.Continue(&trial.grid, 1, new(route.Path)); {
				n++
			}
			return n
		}
		if fresh, ahead := calls(), calls(); fresh != ahead {
			t.Fatalf("seed %d: it took %d calls, and then %d", seed, fresh, ahead)
		}
	}
}

func TestASpreadSearchVisitsOnlyItsShare(t *testing.T) {
	g := drawn(route.Square4, "..........")
	var search route.Search
	search.Start(at(0, 0), at(9, 0))
	calls := 1
	for !search.Continue(g, 3, new(route.Path)) {
		calls++
	}
	if calls != 4 {
		t.Errorf("ten cells, three at a time, took %d calls", calls)
	}
	search.Start(at(0, 0), at(9, 0))
	if search.Stop(); search.Busy() || search.Continue(g, 99, new(route.Path)) {
		t.Error("a search went on after Stop")
	}
}

func TestCellsOutsideTheGrid(t *testing.T) {
	g := drawn(route.Square8, "... ...")
	g.Set(at(3, 0), 1)
	for _, c := range []struct {
		grid     *route.Grid
		from, to route.Cell
		want     string
	}{
		{g, at(0, 0), at(3, 0), "{[{1 0} {2 0}] 2 false}"},
		{g, at(2, 1), at(math.MinInt32, 1), "{[{1 1} {0 1}] 2 false}"},
		{g, at(-1, 0), at(1, 0), "{[] 0 false}"},
		{g, at(1, 1), at(1, 1), "{[] 0 true}"},
		{new(route.Grid), at(0, 0), at(0, 0), "{[] 0 false}"},
	} {
		var path route.Path
		if new(route.Search).Find(c.grid, c.from, c.to, &path); fmt.Sprint(path) != c.want {
			t.Errorf("%v to %v gives %v, not %s", c.from, c.to, path, c.want)
		}
	}
	if _, ok := new(route.Flow).Toward(g, at(9, 9)).Next(at(0, 0)); ok {
		t.Error("a goal outside the grid has a way")
	}
}

func TestAGridOverTheLimitIsRefused(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "4096") {
			t.Errorf("the panic is %q", message)
		}
	}()
	route.NewGrid(route.Square4, image.Rect(0, 0, 4097, 1), nil)
}

// Replays depend on the choice among equal routes, and on the tick at which a search ends.
func TestGoldenRoutes(t *testing.T) {
	hash := fnv.New64a()
	for seed := range uint64(300) {
		trial := newTrial(seed)
		var w world
		w.Search.Start(trial.cell(), trial.cell())
		for !w.Search.Continue(&trial.grid, 1, &w.Path) {
			fmt.Fprint(hash, ".")
		}
		fmt.Fprint(hash, w.Path.Cells, int64(w.Path.Cost))
		field := w.Flow.Toward(&trial.grid, trial.cell(), trial.cell())
		for c := range field.All() {
			next, _ := field.Next(c)
			fmt.Fprint(hash, next)
		}
	}
	if got := hash.Sum64(); got != 0xb8e8553c7ba29b35 {
		t.Errorf("the hash is %#x", got)
	}
}

func TestWarmRoutesAllocateNothing(t *testing.T) {
	if n := allocs.Count(func() func() {
		w := world{Grid: terrain(route.Square8, 40, "rocks")}
		return func() {
			w.Search.Find(&w.Grid, at(0, 0), at(38, 38), &w.Path)
			for w.Search.Start(at(38, 0), at(0, 38)); w.Search.Busy(); {
				w.Search.Continue(&w.Grid, 50, &w.Path)
			}
			w.Flow.From(&w.Grid, at(1, 1))
			for c := range w.Flow.Toward(&w.Grid, at(0, 0), at(5, 5)).All() {
				for range w.Grid.Neighbors(c) {
					w.Path.Cost++
				}
			}
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
