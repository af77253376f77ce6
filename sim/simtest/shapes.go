package simtest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/escapement/escapement/sim"
)

// lateParts gives the tested run each part only after a tick has stopped for it, and takes parts away as soon as it may.
func lateParts[W any](rules sim.Rules[W], options Options[W]) error {
	if len(rules.Parts) == 0 {
		return nil
	}
	cache := new(sim.LevelCache)
	p, err := startPair(rules, options, sim.Options{Workers: 2, Cache: cache})
	if err != nil {
		return err
	}
	defer p.close()
	for i := 0; i < options.Ticks && err == nil; i++ {
		p.stepReference()
		if err = p.supplyingParts(cache, func() error { return p.tested.Step(&p.input).Err }); err == nil {
			err = p.compare()
		}
		p.supplied = slices.DeleteFunc(p.supplied, cache.Drop)
	}
	return err
}

// appliedAtOnce runs each tick's commands in a step of no length, as under a menu, and saves and loads after it.
func appliedAtOnce[W any](rules sim.Rules[W], options Options[W]) error {
	if rules.Apply == nil {
		return nil
	}
	return lockstep(1, func(p *pair[W], outcome sim.Outcome) (bool, error) {
		if outcome.Jumped { // the tested run has no past to rewind to, after its loads
			return false, p.tested.Load(p.reference.Save(nil))
		}
		p.tested.Outbox().Take(&p.input.Commands)
		if applied, tried := p.tested.Apply(); !tried || applied.Err != nil {
			return true, applied.Err
		}
		return true, p.tested.Load(p.tested.Save(nil))
	})(rules, options)
}

// phases checks that at most one phase claims each world, and that each that is entered is also left.
func phases[W any](rules sim.Rules[W], options Options[W]) error {
	if len(options.Phases) == 0 {
		return nil
	}
	names, current, left := slices.Sorted(maps.Keys(options.Phases)), "", map[string]bool{"": true}
	err := lockstep(1, func(p *pair[W], _ sim.Outcome) (bool, error) {
		claims := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !options.Phases[name](p.reference.World()) })
		if len(claims) > 1 {
			return false, fmt.Errorf("%s and %s both claim the world at tick %d", claims[0], claims[1], p.reference.Tick())
		}
		if now := append(claims, "")[0]; now != current {
			left[current], current = true, now
		}
		return true, nil
	})(rules, options)
	if err == nil && !left[current] {
		err = fmt.Errorf("%s was entered and never left in %d ticks", current, options.Ticks)
	}
	return err
}
