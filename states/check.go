package states

import (
	"errors"
	"fmt"
	"slices"
)

// Check returns every mistake in the graph: a state that is unknown, defined
// twice, never reached or never left, and rules whose world is not plain.
func (g *Graph) Check() error {
	if g == nil || g.home == "" {
		return errors.New("states: there is no graph: start from Standard or NewGraph")
	}
	g = g.withPhases()
	if err := errors.Join(slices.Concat(g.mistakes, g.checkNames(), g.checkTransitions())...); err != nil {
		return err
	}
	return errors.Join(g.checkPaths()...)
}

type mistakeList []error

func (c *mistakeList) add(name, format string, more ...any) {
	*c = append(*c, fmt.Errorf("states: %s %s", name, fmt.Sprintf(format, more...)))
}

func (g *Graph) checkNames() (found mistakeList) {
	for i, n := range g.states {
		switch {
		case n.name == "":
			found.add("a state", "has no name")
		case g.node(n.name) != &g.states[i]:
			found.add(n.name, "is defined twice: use Replace to change it")
		case n.make == nil:
			found.add(n.name, "has no factory")
		}
	}
	for _, row := range g.rows {
		if row.of != menuName && row.of != pausedName {
			found.add(row.of, "cannot take the row %q: only Menu and Paused can, so use On", row.label)
		}
	}
	return found
}

func (g *Graph) checkTransitions() (found mistakeList) {
	openers, entered := openers(g.transitions), map[string]bool{}
	for _, t := range g.transitions {
		entered[t.To] = true
	}
	seen := map[trigger]bool{}
	for _, t := range g.transitions {
		key := trigger{t.From, t.On}
		switch leads := t.How == Switch || t.How == Push; {
		case g.node(t.From) == nil:
			found.add(t.From, "is not a state, but has a transition on %s", t.On)
		case leads && g.node(t.To) == nil:
			found.add(t.To, "is not a state, but %s leads to it on %s", t.From, t.On)
		case !leads && t.To != "":
			found.add(t.From, "names %s as where %s leads, but only a Switch or a Push has a To", t.To, t.On)
		case t.On == "":
			found.add(t.From, "has a transition with no signal")
		case t.On == wait || t.On == Quit && t.How != End || t.On == resume.Signal() && t.To != playingName:
			found.add(t.From, "has a transition on %s, which means the same from every state", t.On)
		case seen[key]:
			found.add(t.From, "has two transitions on %s", t.On)
		case t.How == Pop && t.From != loadingName && len(openers[t.From]) == 0 && entered[t.From]:
			found.add(t.From, "closes on %s, but nothing opens it as an overlay", t.On)
		}
		seen[key] = true
	}
	for key := range g.guards {
		if !seen[key] && (key.on != Quit || g.node(key.from) == nil) {
			found.add(key.from, "has a guard on %s, but no transition on it", key.on)
		}
	}
	return found
}

func (g *Graph) checkPaths() (found mistakeList) {
	openers, exits := openers(g.transitions), []string{g.home}
	next, previous := map[string][]string{}, map[string][]string{}
	for _, t := range g.transitions {
		for _, to := range targets(t, openers) {
			next[t.From] = append(next[t.From], to)
			previous[to] = append(previous[to], t.From)
		}
		switch t.How {
		case End:
			exits = append(exits, t.From)
		case Pop:
			delete(openers, t.From) // its other Pops lead to the same states
		default:
		}
	}
	reached, hasWayOut := reach(next, bootName), reach(previous, exits...)
	for _, n := range g.states {
		if !reached[n.name] {
			found.add(n.name, "is never reached: add a transition to it")
		} else if !hasWayOut[n.name] {
			found.add(n.name, "has no way out: add a transition from it")
		}
	}
	return found
}

// reach returns the given states, and every state that links lead to from them.
func reach(links map[string][]string, names ...string) map[string]bool {
	reached := map[string]bool{}
	for i := 0; i < len(names); i++ {
		if name := names[i]; !reached[name] {
			reached[name] = true
			names = append(names, links[name]...)
		}
	}
	return reached
}

// targets returns the states that t can lead to.
func targets(t Transition, openers map[string][]string) []string {
	switch t.How {
	case Pop:
		return openers[t.From]
	case End:
		return nil
	default:
		return []string{t.To}
	}
}

// openers returns, for each overlay, the states that it is pushed on.
func openers(transitions []Transition) map[string][]string {
	openers, seen := map[string][]string{}, map[[2]string]bool{}
	for _, t := range transitions {
		if pair := [2]string{t.From, t.To}; t.How == Push && !seen[pair] {
			seen[pair] = true
			openers[t.To] = append(openers[t.To], t.From)
		}
	}
	return openers
}
