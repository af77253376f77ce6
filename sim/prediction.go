package sim

import (
	"cmp"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/plain"
)

// A prediction is a throwaway copy of a run that is stepped ahead of it with guessed input, as in online
// play. Nothing that it does is recorded. Use it on the goroutine that steps the run.
type prediction[W any] struct {
	run   *Run[W]
	ahead Run[W]
	copy  plain.Copy[W]
	eventFilter
}

// Prediction returns a new prediction of the run. Reset it before use.
func (h hiddenRun[W]) Prediction() *prediction[W] {
	r := h.Public
	return &prediction[W]{run: r, ahead: Run[W]{rules: r.rules, codec: r.codec, hashed: r.hashed}}
}

// Reset rolls back to the run's world.
func (p *prediction[W]) Reset() {
	r, ahead := p.run, &p.ahead
	r.codec.Copy(&p.copy, r.world)
	ahead.world, ahead.now = &p.copy.Value, r.now
	ahead.tick.Whole, ahead.tick.Version, ahead.tick.runData, ahead.tick.workers = true, r.tick.Version, r.tick.runData, r.tick.workers
	p.predicted.Clear()
}

// Step runs one tick. It does not rewind: Jumped says that the rules asked to. After an Err the world is half stepped.
func (p *prediction[W]) Step(in *Input) (outcome Outcome) {
	defer catchStop(&outcome.Err)
	t := &p.ahead.tick
	roundPointers(in)
	p.ahead.advance(t, recordTick, in)
	p.predicted.Append(&t.events)
	return Outcome{Events: &t.events, Signal: t.requests.signal, Speed: cmp.Or(t.requests.speed, fixed.One), Jumped: t.requests.rewind > 0}
}

// World returns the predicted world.
func (p *prediction[W]) World() *W { return p.ahead.world }

// Snapshot copies the predicted world into s.
func (p *prediction[W]) Snapshot(s *Snapshot[W]) { p.ahead.Snapshot(s) }

// Confirm is given the outcome of each step of the run itself.
func (p *prediction[W]) Confirm(outcome Outcome) {
	p.confirmed.Append(outcome.Events)
	if outcome.Jumped { // tick numbers will repeat
		p.filter(p.run.now.tick)
		p.heard.Clear()
	}
}

// Unheard adds to a queue the confirmed and predicted events that it has not given out before.
func (p *prediction[W]) Unheard(to *Events) {
	p.filter(p.run.now.tick)
	to.Append(&p.unheard)
	p.unheard.Clear()
}
