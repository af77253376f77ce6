package ecs_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim/ecs"
)

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestAReusedSlotIsAnotherEntity(t *testing.T) {
	var (
		all              ecs.Entities
		swept, forgotten ecs.Column[int32]
	)
	old := all.Spawn()
	swept.Set(old, 1)
	forgotten.Set(old, 1)
	expect(t, "despawning twice", [2]bool{all.Despawn(old), all.Despawn(old)}, [2]bool{true, false})
	expect(t, "components last until the sweep", swept.Has(old), true)
	all.Sweep(&swept)

	heir := all.Spawn()
	expect(t, "slot", heir.Index(), old.Index())
	expect(t, "alive", [3]bool{all.Alive(old), all.Alive(heir), all.Alive(ecs.Entity{})}, [3]bool{false, true, false})
	expect(t, "inherits", forgotten.Has(heir), false)
	forgotten.Set(heir, 2)
	forgotten.Set(old, 3)
	forgotten.Set(ecs.Entity{}, 4)
	expect(t, "the dead remove", forgotten.Remove(old), false)
	expect(t, "values", forgotten.Values(), []int32{2})
}

func TestColumnsAndJoinsAgreeWithMaps(t *testing.T) {
	for seed := range uint64(20) {
		var (
			random  = rand.New(rand.NewPCG(seed, 0))
			all     ecs.Entities
			columns [3]ecs.Column[int32]
			models  = [3]map[ecs.Entity]int32{{}, {}, {}}
		)
		for step := range int32(300) {
			living, which := slices.Collect(all.All()), random.IntN(3)
			expect(t, "alive", all.Len(), len(living))
			switch action := random.IntN(4 + int(seed%3)); { // some seeds keep the columns lined up
			case action < 3 || len(living) == 0:
				e := all.Spawn()
				for i := range columns {
					columns[i].Set(e, step*3+int32(i))
					models[i][e] = step*3 + int32(i)
				}
			case action == 3:
				e := living[random.IntN(len(living))]
				all.Despawn(e)
				all.Sweep(&columns[0], &columns[1], &columns[2])
				for _, model := range models {
					delete(model, e)
				}
			case action == 4:
				e := living[random.IntN(len(living))]
				columns[which].Remove(e)
				delete(models[which], e)
			default:
				e := living[random.IntN(len(living))]
				columns[which].Set(e, -step)
				models[which][e] = -step
			}
			if step%10 == 0 {
				compareJoins(t, &columns, models, random.IntN(columns[0].Len()+1))
			}
		}
	}
}

func compareJoins(t *testing.T, c *[3]ecs.Column[int32], models [3]map[ecs.Entity]int32, split int) {
	t.Helper()
	var want2, want3, got2, got3 [][3]int32
	held := map[ecs.Entity]int32{}
	for e, a := range c[0].All() {
		held[e] = *a
		if b, ok := models[1][e]; ok {
			want2 = append(want2, [3]int32{*a, b, int32(e.Index())})
			if c, ok := models[2][e]; ok {
				want3 = append(want3, [3]int32{*a, b, c})
			}
		}
	}
	for _, part := range [][2]int{{0, split}, {split, c[0].Len() + 5}} {
		for row := range ecs.Join2Range(&c[0], &c[1], part[0], part[1]) {
			got2 = append(got2, [3]int32{*row.A, *row.B, int32(row.Entity.Index())})
		}
		for row := range ecs.Join3Range(&c[0], &c[1], &c[2], part[0], part[1]) {
			got3 = append(got3, [3]int32{*row.A, *row.B, *row.C})
		}
	}
	expect(t, "column", maps.Equal(held, models[0]), true)
	expect(t, "join of two", got2, want2)
	expect(t, "join of three", got3, want3)
}

// A column that grows moves to new memory, and when depends on its capacity, which copies do not share.
func TestSpawningInAJoinLosesNoWrite(t *testing.T) {
	w := scatter(8)
	for row := range ecs.Join2(&w.position, &w.velocity) {
		*row.A, *row.B = fixed.V(1, 1), fixed.V(2, 2)
		for range 10 {
			child := w.entities.Spawn()
			w.position.Set(child, fixed.Vec{})
			w.velocity.Set(child, fixed.Vec{})
		}
	}
	expect(t, "rows", w.position.Len(), 88)
	expect(t, "positions", w.position.Values()[:8], slices.Repeat([]fixed.Vec{fixed.V(1, 1)}, 8))
	expect(t, "velocities", w.velocity.Values()[:8], slices.Repeat([]fixed.Vec{fixed.V(2, 2)}, 8))
}

func TestRangesRunInParallel(t *testing.T) {
	parallel, serial := scatter(1000), scatter(1000)
	var jobs sync.WaitGroup
	for lo := 0; lo < 1000; lo += 300 {
		jobs.Go(func() {
			for row := range ecs.Join2Range(&parallel.position, &parallel.velocity, lo, lo+300) {
				*row.A = row.A.Add(*row.B)
			}
		})
	}
	jobs.Wait()
	moveSlices(serial.position.Values(), serial.velocity.Values(), fixed.One)
	expect(t, "positions", parallel.position.Values(), serial.position.Values())
}

// Replays depend on these orders, so they can never change.
func TestGoldenOrder(t *testing.T) {
	var (
		all     ecs.Entities
		numbers ecs.Column[int32]
	)
	for n := range int32(6) {
		numbers.Set(all.Spawn(), n)
	}
	for e, n := range numbers.All() {
		if *n == 1 || *n == 3 {
			all.Despawn(e)
		}
	}
	numbers.Set(all.Spawn(), 6) // no slot is free before the sweep
	all.Sweep(&numbers)
	numbers.Set(all.Spawn(), 7)
	numbers.Set(all.Spawn(), 8)
	expect(t, "rows", fmt.Sprint(numbers.Entities(), numbers.Values()), "[0#1 6#1 2#1 5#1 4#1 3#2 1#2] [0 6 2 5 4 7 8]")
	numbers.RemoveIf(func(_ ecs.Entity, n *int32) bool { return *n > 5 })
	expect(t, "after RemoveIf", numbers.Values(), []int32{0, 4, 2, 5})
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	w, grid := scatter(200), new(ecs.Grid)
	tick := func() {
		w.entities.Despawn(w.position.Entities()[0])
		w.entities.Sweep(&w.position, &w.velocity)
		e := w.entities.Spawn()
		w.position.Set(e, fixed.Vec{})
		w.velocity.Set(e, fixed.Vec{})
		moveJoined(w, 0)
		for row := range ecs.Join3(&w.position, &w.velocity, &w.position) {
			row.C.X++
		}
		countNeighbors(w, grid)
		grid.Nearest(fixed.Vec{}, fixed.Max, e)
		for member := range grid.In(fixed.R(0, 0, 50, 50)) {
			w.velocity.Get(member.Entity).X++
		}
	}
	expect(t, "allocations", testing.AllocsPerRun(20, tick), 0)
}
