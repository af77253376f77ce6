package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim/ecs"
)

const crowd = 100_000

type world struct {
	entities           ecs.Entities
	position, velocity ecs.Column[fixed.Vec]
}

// scatter spawns n entities at a density that does not depend on n.
func scatter(n int) *world {
	w, random, side := new(world), rand.NewPCG(3, 4), uint64(fixed.Int(n).Sqrt()*16)
	for i := range n {
		e := w.entities.Spawn()
		w.position.Set(e, fixed.Vec{X: fixed.Num(random.Uint64() % side), Y: fixed.Num(random.Uint64() % side)})
		w.velocity.Set(e, fixed.V(i%7, i%5))
	}
	return w
}

// object is an entity as a game without columns has it, with the fields that movement does not need.
type object struct {
	position, velocity fixed.Vec
	_                  [96]byte // its name, sprite, health and so on
}

// The systems are functions of their own because the body of b.Loop is not optimised as a game's would be.

func moveJoined(w *world, dt fixed.Num) {
	for row := range ecs.Join2(&w.position, &w.velocity) {
		*row.A = row.A.Add(row.B.Scale(dt))
	}
}

func moveSlices(positions, velocities []fixed.Vec, dt fixed.Num) {
	for i := range positions {
		positions[i] = positions[i].Add(velocities[i].Scale(dt))
	}
}

func moveObjects(objects []*object, dt fixed.Num) {
	for _, o := range objects {
		o.position = o.position.Add(o.velocity.Scale(dt))
	}
}

func BenchmarkMovement(b *testing.B) {
	w, dt := scatter(crowd), fixed.Ratio(1, 60)
	apart := scatter(crowd) // its columns are in different orders, so every row is looked up
	for _, row := range rand.New(rand.NewPCG(7, 8)).Perm(crowd) {
		e, velocity := apart.velocity.Entities()[row], apart.velocity.Values()[row]
		apart.velocity.Remove(e)
		apart.velocity.Set(e, velocity)
	}
	fresh := make([]*object, crowd)
	for i := range fresh {
		fresh[i] = &object{velocity: fixed.V(i%7, i%5)}
	}
	aged := make([]*object, crowd) // as spawning and dying leave them: in no order in memory
	for i, j := range rand.New(rand.NewPCG(5, 6)).Perm(crowd) {
		aged[i] = fresh[j]
	}
	for _, system := range []struct {
		name string
		run  func()
	}{
		{"Slices", func() { moveSlices(w.position.Values(), w.velocity.Values(), dt) }},
		{"Join", func() { moveJoined(w, dt) }},
		{"JoinLookedUp", func() { moveJoined(apart, dt) }},
		{"Pointers", func() { moveObjects(aged, dt) }},
		{"PointersInOrder", func() { moveObjects(fresh, dt) }},
	} {
		b.Run(system.name, func(b *testing.B) {
			for b.Loop() {
				system.run()
			}
		})
	}
}

func countNeighbors(w *world, grid *ecs.Grid) (count int) {
	positions := w.position.Values()
	grid.Build(16*fixed.One, w.position.Entities(), func(row int) fixed.Vec { return positions[row] })
	for _, position := range positions {
		for range grid.Near(position, 16*fixed.One) {
			count++
		}
	}
	return count
}

func BenchmarkGrid(b *testing.B) {
	for _, n := range []int{2000, 10_000, crowd} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w, grid := scatter(n), new(ecs.Grid)
			for b.Loop() {
				countNeighbors(w, grid)
			}
		})
	}
}

// BenchmarkJoinAgainstSlices alternates the two, so that a busy machine slows both alike.
func BenchmarkJoinAgainstSlices(b *testing.B) {
	w, dt := scatter(crowd), fixed.Ratio(1, 60)
	var ratios []float64
	for b.Loop() {
		start := time.Now()
		moveSlices(w.position.Values(), w.velocity.Values(), dt)
		middle := time.Now()
		moveJoined(w, dt)
		ratios = append(ratios, float64(time.Since(middle))/float64(middle.Sub(start)))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "join/slices")
}
