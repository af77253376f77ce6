package simtest

import (
	"fmt"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/plain"
	"github.com/escapement/escapement/sim"
)

// A pair is a run that is stepped plainly, and one on trial.
type pair[W any] struct {
	options      Options[W]
	plain, tried *sim.Run[W]
	input        sim.Input
	rand         sim.Rand
}

func startPair[W any](rules sim.Rules[W], options Options[W], tried sim.Options) (*pair[W], error) {
	p := &pair[W]{options: options, rand: sim.NewRand(options.Seed + 1)}
	var err error
	if p.plain, err = sim.Start(rules, sim.Options{Seed: options.Seed, Files: options.Files, Workers: 1}); err != nil {
		return nil, err
	}
	tried.Seed, tried.Files = options.Seed, options.Files
	if p.tried, err = sim.Start(rules, tried); err != nil {
		p.plain.Close()
		return nil, err
	}
	return p, nil
}

func (p *pair[W]) close() {
	p.plain.Close()
	p.tried.Close()
}

// stepPlain makes the next input, and steps the plain run with it.
func (p *pair[W]) stepPlain() sim.Outcome {
	p.input.Settle()
	if p.options.Play != nil {
		p.options.Play(p.plain.World(), &p.input)
	} else {
		p.mash(&p.input.Players[0])
	}
	return p.plain.Step(&p.input)
}

func (p *pair[W]) mash(player *input.Actions) {
	if p.rand.IntN(10) == 0 {
		player.Push(input.Move, fixed.Polar(fixed.One, p.rand.Angle()))
	}
	for _, action := range p.options.Actions {
		if p.rand.IntN(20) == 0 {
			player.Hold(action, !player.Held(action))
		}
	}
}

func (p *pair[W]) compare() error {
	if p.plain.Hash() == p.tried.Hash() {
		return nil
	}
	return differ(p.plain.Tick(), p.plain.World(), p.tried.World())
}

func differ[W any](tick int64, a, b *W) error {
	codec, err := plain.For[W]()
	if err != nil {
		return err
	}
	if where := codec.Diff(a, b); where != "" {
		return fmt.Errorf("tick %d differs at %s", tick, where)
	}
	return fmt.Errorf("tick %d differs in how much of Rand it used", tick)
}
