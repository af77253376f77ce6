package states

import (
	"context"
	"fmt"
	"strconv"

	"github.com/looplab/fsm"

	"github.com/escapement/escapement/sim"
)

// table decides every transition, on looplab/fsm.
//
// It has no callbacks, because an event fired from one wedges the fsm. And an
// event's destination is the number of its transition, not a state: the fsm has
// no stack to say where a Pop leads, and takes a restart for an error.
type table struct {
	fsm         *fsm.FSM
	transitions []Transition
}

func newTable(g *Graph) *table {
	t := new(table)
	for _, n := range g.states {
		t.transitions = append(t.transitions, Transition{n.name, Quit, "", End}, Transition{n.name, wait, loadingName, Push})
		if g.verify != nil {
			t.transitions = append(t.transitions, Transition{n.name, resume.Signal(), playingName, Switch})
		}
	}
	t.transitions = append(t.transitions, g.transitions...)

	events := make([]fsm.EventDesc, len(t.transitions))
	for i, transition := range t.transitions {
		events[i] = fsm.EventDesc{Name: string(transition.On), Src: []string{source(transition.From)}, Dst: strconv.Itoa(i)}
	}
	t.fsm = fsm.NewFSM(source(bootName), events, nil)
	return t
}

// source keeps a state's name apart from the number of any transition.
func source(name string) string { return "in " + name }

func (t *table) allows(from string, signal sim.Signal) bool {
	t.fsm.SetState(source(from))
	return t.fsm.Can(string(signal))
}

func (t *table) decide(from string, signal sim.Signal) (Transition, error) {
	if !t.allows(from, signal) {
		return Transition{}, fmt.Errorf("states: %s signalled %s, but has no transition on it", from, signal)
	}
	if err := t.fsm.Event(context.Background(), string(signal)); err != nil {
		return Transition{}, fmt.Errorf("states: %s on %s: %w", from, signal, err)
	}
	i, err := strconv.Atoi(t.fsm.Current())
	return t.transitions[i], err
}
