package ecs_test

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/ecs"
	"github.com/escapement/escapement/sim/simtest"
)

type pond struct {
	Entities ecs.Entities
	Position ecs.Column[fixed.Vec]
	Lag      ecs.Column[ecs.Lag]
	Grid     ecs.Grid
}

// step asks the grid of the tick before, so the grid too has to survive a save.
func (w *pond) step(t *sim.Tick) {
	for fish := range w.Grid.Near(fixed.V(40, 10), 8*fixed.One) {
		w.Entities.Despawn(fish.Entity)
	}
	w.Entities.Sweep(&w.Position, &w.Lag)

	fish := w.Entities.Spawn()
	w.Position.Set(fish, fixed.V(0, int(t.N*7%20)))
	w.Lag.Set(fish, 0)
	detail := ecs.Detail{Near: 15 * fixed.One, Every: 4}
	for row := range ecs.Join2(&w.Position, &w.Lag) {
		row.A.X += t.DT.Times(100 * detail.Steps(row.Entity, *row.A, t.N, row.B))
	}
	w.Grid.Build(8*fixed.One, w.Position.Entities(), func(row int) fixed.Vec { return w.Position.Values()[row] })
}

func TestEverythingHereIsAPlainWorld(t *testing.T) {
	rules := sim.Rules[pond]{Name: "pond", History: time.Second, Step: (*pond).step}
	simtest.Check(t, rules, simtest.Options[pond]{Ticks: 100})
}

// The file is Run.Save after 60 ticks from the seed 1. It is never written again.
func TestGoldenSaveGoesOnAsItDid(t *testing.T) {
	start := func() *sim.Run[pond] {
		run, err := sim.Start(sim.Rules[pond]{Name: "pond", Step: (*pond).step}, sim.Options{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(run.Close)
		return run
	}
	played, loaded := start(), start()
	for range 60 {
		played.Step(new(sim.Input))
	}
	saved, err := os.ReadFile("testdata/v1.world")
	if err := errors.Join(err, loaded.Load(saved)); err != nil {
		t.Fatal(err)
	}
	for range 60 {
		played.Step(new(sim.Input))
		loaded.Step(new(sim.Input))
	}
	const want uint64 = 0x47c713ad2f10a23d
	if played.Hash() != want || loaded.Hash() != want {
		t.Errorf("the hash is %#x when played and %#x when loaded, want %#x", played.Hash(), loaded.Hash(), want)
	}
}
