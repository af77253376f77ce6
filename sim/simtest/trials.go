package simtest

import (
	"bytes"
	"fmt"
	"time"

	"github.com/escapement/escapement/internal/backend/wallclock"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
)

type trial[W any] struct {
	name string
	run  func(sim.Rules[W], Options[W]) error
}

func trials[W any]() []trial[W] {
	all := []trial[W]{
		{"played twice", lockstep(1, later[W])},
		{"on four workers", lockstep[W](4, nil)},
		{"saved and loaded", lockstep(1, reloaded[W])},
		{"rolled back on every tick", rolledBack[W]},
		{"with parts that arrive late", lateParts[W]},
		{"with commands applied at once", appliedAtOnce[W]},
		{"phases", phases[W]},
		{"rewound", rewound[W]},
		{"joined in the middle", lockstep(1, joined[W])},
		{"replayed from the variable loop", replayed[W]},
	}
	for _, mode := range loop.Modes() {
		for _, fps := range []int{25, 144} {
			if mode != loop.Variable {
				all = append(all, trial[W]{fmt.Sprintf("in the %s loop at %d fps", mode, fps), looped[W](mode, fps)})
			}
		}
	}
	return all
}

// lockstep steps both runs in turn. between may change the tested run before its tick, and reports whether that tick is
// still to be run.
func lockstep[W any](workers int, between func(*pair[W], sim.Outcome) (bool, error)) func(sim.Rules[W], Options[W]) error {
	return func(rules sim.Rules[W], options Options[W]) error {
		p, err := startPair(rules, options, sim.Options{Workers: workers})
		if err != nil {
			return err
		}
		defer p.close()
		err = p.compare()
		for i := 0; i < options.Ticks && err == nil; i++ {
			outcome, step := p.stepReference(), true
			if between != nil {
				if step, err = between(p, outcome); err != nil {
					return err
				}
			}
			if step {
				p.tested.Step(&p.input)
			}
			err = p.compare()
		}
		return err
	}
}

// later advances the fake clock so that its day, hour, minute, second and fraction all change.
func later[W any](*pair[W], sim.Outcome) (bool, error) {
	time.Sleep(25*time.Hour + time.Minute + time.Second + 1001001)
	return true, nil
}

func reloaded[W any](p *pair[W], outcome sim.Outcome) (bool, error) {
	if outcome.Jumped { // a loaded game has no past to rewind to
		return false, p.tested.Load(p.reference.Save(nil))
	}
	if p.tested.Tick()%7 != 0 {
		return true, nil
	}
	return true, p.tested.Load(p.tested.Save(nil))
}

// rewound goes back now and then, and expects the world that was there before.
func rewound[W any](rules sim.Rules[W], options Options[W]) error {
	const stretch = 23
	rules.History, rules.Rewound = max(rules.History, time.Minute), nil
	p, err := startPair(rules, options, sim.Options{Workers: 1})
	if err != nil {
		return err
	}
	defer p.close()
	var past sim.Snapshot[W]
	for range options.Ticks / (2 * stretch) {
		jumped := false
		for i := range 2 * stretch {
			if i == stretch {
				p.reference.Snapshot(&past)
				jumped = false
			}
			jumped = p.stepReference().Jumped || jumped
		}
		if jumped || past.Tick() < p.reference.Oldest() {
			continue
		}
		if err := p.reference.RewindTo(past.Tick()); err != nil {
			return err
		}
		if p.reference.Hash() != past.Hash() {
			return differ(past.Tick(), past.World(), p.reference.World())
		}
	}
	return nil
}

func replayed[W any](rules sim.Rules[W], options Options[W]) error {
	var file bytes.Buffer
	recorder := sim.NewRecorder(&file)
	p, err := startPair(rules, options, sim.Options{Workers: 1, Recorder: recorder})
	if err != nil {
		return err
	}
	defer p.close()
	for range options.Ticks {
		p.input.DT = time.Duration(1+p.rand.IntN(40)) * time.Millisecond
		p.stepReference()
		p.tested.Step(&p.input)
	}
	if err := recorder.Close(); err != nil {
		return err
	}
	replay, err := sim.OpenReplay(rules, &file, sim.Options{Files: options.Files})
	if err != nil {
		return err
	}
	defer replay.Run().Close()
	for err == nil && !replay.Done() {
		_, err = replay.Step()
	}
	return err
}

// A checkingSource is the input source of a tested run that a loop steps. Before each tick it compares the two runs.
type checkingSource[W any] struct {
	*pair[W]
	ticks int
	err   error
	done  chan struct{}
}

func (f *checkingSource[W]) Next(_ int64, in *sim.Input) bool {
	if f.ticks > f.options.Ticks || f.err != nil {
		return false
	}
	f.ticks++
	if f.err = f.compare(); f.err != nil || f.ticks > f.options.Ticks {
		close(f.done)
		return false
	}
	f.stepReference()
	in.Players = f.input.Players
	in.Take(&f.input.Commands)
	return true
}

func looped[W any](mode loop.Mode, fps int) func(sim.Rules[W], Options[W]) error {
	return func(rules sim.Rules[W], options Options[W]) error {
		p, err := startPair(rules, options, sim.Options{Workers: 2})
		if err != nil {
			return err
		}
		defer p.close()
		source := &checkingSource[W]{pair: p, done: make(chan struct{})}
		runner := loop.NewRunner(p.tested, wallclock.New(), source)
		defer runner.Close()

		var elapsed loop.RealClock
		var game loop.GameClock
		for frame := time.Second / time.Duration(fps); ; {
			select {
			case <-source.done:
				return source.err
			case <-time.After(frame):
			}
			elapsed.Advance(frame)
			game.Advance(frame)
			if _, err := runner.Advance(loop.Policy{Mode: mode}, &elapsed, &game); err != nil {
				return err
			}
			runner.View() // the partial loops step a copy here
		}
	}
}
