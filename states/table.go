package states

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/looplab/fsm"

	"github.com/escapement/escapement/sim"
)

// A trigger is a state and a signal that it raises. It has at most one transition.
type trigger struct {
	from string
	on   sim.Signal
}

// table is a graph as a looplab/fsm state machine. Its current state is the top of the
// stack, or "" after quitting, and its before_event callback runs the title's guards.
//
// No callback fires an event, which would deadlock the fsm. So the machine calls the
// states' hooks after an event, and queues the signals that they raise.
type table struct {
	*fsm.FSM
	transitions map[trigger]Transition
}

func newTable(g *Graph) table {
	afterPhases := g.afterPhaseTransitions()
	g = g.withPhases()
	all := slices.Concat(g.implicitTransitions(), g.transitions, afterPhases)
	transitions, openers := map[trigger]Transition{}, openers(all)
	var events []fsm.EventDesc
	for _, t := range all {
		transitions[trigger{t.From, t.On}] = t
		destinations := []string{t.To}
		if t.How == Pop {
			destinations = openers[t.From]
		}
		for _, to := range destinations {
			events = append(events, fsm.EventDesc{Name: eventName(t, to), Src: []string{t.From}, Dst: to})
		}
	}
	runGuards := func(_ context.Context, e *fsm.Event) {
		signal := e.Args[0].(queuedSignal)
		if slices.ContainsFunc(g.guards[trigger{e.Src, signal.Signal}], func(allow guard) bool { return !allow(signal.by) }) {
			e.Cancel()
		}
	}
	return table{fsm.NewFSM(bootName, events, fsm.Callbacks{"before_event": runGuards}), transitions}
}

// eventName is the signal's name, except for a Pop. The fsm has no stack, so a Pop is
// one event for each state that may be under the overlay.
func eventName(t Transition, under string) string {
	if t.How == Pop {
		return fmt.Sprintf("%s (back to %q)", t.On, under)
	}
	return string(t.On)
}

func (t table) allows(from string, signal sim.Signal) bool {
	_, ok := t.transitions[trigger{from, signal}]
	return ok
}

// fire makes a transition in the fsm, and reports false if a guard refused it.
func (t table) fire(signal queuedSignal, transition Transition, under string) (allowed bool, err error) {
	top := t.Current()
	if transition.From != top { // a covered state's transition closes the overlays above it
		t.SetState(transition.From)
	}
	switch err := t.Event(context.Background(), eventName(transition, under), signal); {
	case errors.As(err, new(fsm.CanceledError)):
		t.SetState(top)
		return false, nil
	case err != nil && !errors.As(err, new(fsm.NoTransitionError)): // which is how it reports a restart
		return false, fmt.Errorf("states: %s on %s: %w", transition.From, transition.On, err)
	}
	return true, nil
}
