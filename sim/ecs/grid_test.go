package ecs_test

import (
	"iter"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim/ecs"
)

func build(grid *ecs.Grid, cellSize fixed.Num, points []fixed.Vec) []ecs.Entity {
	var all ecs.Entities
	for range points {
		all.Spawn()
	}
	entities := slices.Collect(all.All())
	grid.Build(cellSize, entities, func(row int) fixed.Vec { return points[row] })
	return entities
}

func rows(found iter.Seq[ecs.Neighbor]) (rows []int) {
	for member := range found {
		rows = append(rows, int(member.Row))
	}
	return rows
}

func TestGridAgreesWithCheckingEveryone(t *testing.T) {
	var grid ecs.Grid
	expect(t, "the zero grid", rows(grid.Near(fixed.Vec{}, fixed.Max)), nil)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		width, height := 1<<random.IntN(14), 1<<random.IntN(14)
		point := func() fixed.Vec { return fixed.V(random.IntN(width)-width/2, random.IntN(height)-height/3) }
		points := make([]fixed.Vec, 1+random.IntN(100))
		for i := range points {
			points[i] = point()
		}
		entities := build(&grid, fixed.Int(random.IntN(40)), points)
		for range 10 {
			center, reach := point(), random.IntN(1<<random.IntN(13))
			radius, area := fixed.Int(reach), fixed.R(0, 0, reach, reach/2).Move(center)
			var near, in []int
			nearest := -1
			for i, p := range points {
				if distance := p.Sub(center).LenSq(); distance <= radius.Mul(radius) {
					near = append(near, i)
					if i != 0 && (nearest < 0 || distance < points[nearest].Sub(center).LenSq()) {
						nearest = i
					}
				}
				if area.Contains(p) {
					in = append(in, i)
				}
			}
			expect(t, "Near", slices.Sorted(slices.Values(rows(grid.Near(center, radius)))), near)
			expect(t, "In", slices.Sorted(slices.Values(rows(grid.In(area)))), in)
			got, found := grid.Nearest(center, radius, entities[0])
			expect(t, "Nearest", [2]int{int(got.Row), len(rows(grid.Near(center, fixed.Max)))}, [2]int{max(nearest, 0), len(points)})
			expect(t, "found", found, nearest >= 0)
		}
	}
}

// Replays depend on this order, so it can never change: by rows of cells, then
// by columns, then as given. Several readers at once all get it.
func TestGoldenGridOrder(t *testing.T) {
	var grid ecs.Grid
	build(&grid, 7*fixed.One, []fixed.Vec{
		fixed.V(1, 1), fixed.V(-1, 2), fixed.V(3, -4), fixed.V(0, 0), fixed.V(-3, -3), fixed.V(20, 20), fixed.V(-20, -20), fixed.V(5, 5),
	})
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if got, want := rows(grid.Near(fixed.Vec{}, 6*fixed.One)), []int{4, 2, 1, 0, 3}; !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	readers.Wait()

	// Far apart, the cells wrap around the table, and its shape decides the order.
	w, digest := scatter(500), uint32(0)
	build(&grid, fixed.One, w.position.Values())
	for member := range grid.Near(fixed.V(100, 100), 90*fixed.One) {
		digest = digest*31 + uint32(member.Row)
	}
	expect(t, "digest", digest, 2977170793)
}
