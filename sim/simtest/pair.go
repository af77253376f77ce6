package simtest

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/plain"
	"github.com/escapement/escapement/sim"
)

// A pair is a reference run, which is only stepped, and the run that is tested against it.
type pair[W any] struct {
	options           Options[W]
	reference, tested *sim.Run[W]
	input             sim.Input
	supplied          []sim.Part
	err               error // a part could not be read
	rand              sim.Rand
}

func startPair[W any](rules sim.Rules[W], options Options[W], tested sim.Options) (*pair[W], error) {
	p := &pair[W]{options: options, rand: sim.NewRand(options.Seed + 1)}
	var err error
	if p.reference, err = sim.Start(rules, sim.Options{Seed: options.Seed, Setup: options.Setup, Files: options.Files, Workers: 1}); err != nil {
		return nil, err
	}
	tested.Seed, tested.Setup, tested.Files = options.Seed, options.Setup, options.Files
	if err = p.supplyingParts(tested.Cache, func() (err error) {
		p.tested, err = sim.Start(rules, tested)
		return err
	}); err != nil {
		p.reference.Close()
		return nil, err
	}
	return p, nil
}

// supplyingParts calls step until it no longer stops for a part, which it reads only then.
func (p *pair[W]) supplyingParts(cache *sim.LevelCache, step func() error) error {
	for {
		err := step()
		missing, ok := errors.AsType[*sim.MissingPart](err)
		if !ok {
			return err
		}
		data, err := missing.Read(p.options.Files)
		if err != nil {
			return err
		}
		cache.Put(missing.Part, data)
		p.supplied = append(p.supplied, missing.Part)
	}
}

func (p *pair[W]) close() {
	p.reference.Close()
	p.tested.Close()
}

// stepReference makes the next input, and steps the reference run with it.
func (p *pair[W]) stepReference() sim.Outcome {
	p.input.Settle()
	if p.options.Play != nil {
		p.options.Play(p.reference.World(), &p.input)
	} else {
		for i := range min(max(p.options.Players, 1), input.MaxPlayers) {
			p.pressAtRandom(&p.input.Players[i])
		}
	}
	outcome := p.reference.Step(&p.input)
	p.err = cmp.Or(p.err, outcome.Err)
	return outcome
}

func (p *pair[W]) pressAtRandom(player *input.Actions) {
	if seated := player.Held(input.Seated); p.options.Players > 1 && (p.rand.IntN(150) == 0 || !seated && p.rand.IntN(20) == 0) {
		player.Hold(input.Seated, !seated)
	}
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
	if p.err != nil || p.reference.Hash() == p.tested.Hash() {
		return p.err
	}
	return differ(p.reference.Tick(), p.reference.World(), p.tested.World())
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
