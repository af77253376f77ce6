package jobs

import (
	"slices"
	"strings"

	"github.com/escapement/escapement/sim"
)

// stageSize is the most systems in a stage. It is fixed so that a tick allocates nothing.
const stageSize = 16

// A stage is a group of systems that can run at the same time.
type stage[W any] []*System[W]

// Graph is a tick's systems, in order. It never changes, so runs can share it.
type Graph[W any] struct{ stages []stage[W] }

// New checks and orders systems. The error for a cycle lists it.
func New[W any](systems ...System[W]) (*Graph[W], error) {
	ordered, err := order(slices.Clone(systems))
	if err != nil {
		return nil, err
	}
	return &Graph[W]{stagesOf(ordered)}, nil
}

// Must is [New] for a package-level variable. It panics on an error.
func Must[W any](systems ...System[W]) *Graph[W] {
	g, err := New(systems...)
	if err != nil {
		panic(err)
	}
	return g
}

// String lists the stages, a line each. The systems on one line run at the same time.
func (g *Graph[W]) String() string {
	var lines []string
	for _, stage := range g.stages {
		var names []string
		for _, s := range stage {
			names = append(names, s.Name)
		}
		lines = append(lines, strings.Join(names, ", "))
	}
	return strings.Join(lines, "\n")
}

// Step runs every system once. It can be the Step of [sim.Rules], or part of one.
func (g *Graph[W]) Step(w *W, t *sim.Tick) {
	for _, stage := range g.stages {
		work := stageWork[W]{world: w, stage: stage}
		parts := 0
		for i, s := range stage {
			work.items[i] = 1
			if s.Run == nil {
				work.items[i] = max(s.Len(w), 0)
			}
			parts += work.chunks(i)
		}
		sim.Fork(t, parts, work)
	}
}

type stageWork[W any] struct {
	world *W
	stage stage[W]
	items [stageSize]int
}

func (work *stageWork[W]) chunks(system int) int {
	size := work.stage[system].chunk()
	return (work.items[system] + size - 1) / size
}

// Part runs one chunk, counting through the chunks of each system in turn.
func (work stageWork[W]) Part(part int, t *sim.Tick) {
	system := 0
	for ; part >= work.chunks(system); system++ {
		part -= work.chunks(system)
	}
	s := work.stage[system]
	if s.Run != nil {
		s.Run(work.world, t)
		return
	}
	from := part * s.chunk()
	s.Each(work.world, t, from, min(from+s.chunk(), work.items[system]))
}
