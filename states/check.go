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
	if err := errors.Join(slices.Concat(g.mistakes, g.checkNames(), g.checkTransitions())...); err != nil {
		return err
	}
	return errors.Join(g.checkPaths()...)
}

type complaints []error

func (c *complaints) add(name, format string, more ...any) {
	*c = append(*c, fmt.Errorf("states: %s %s", name, fmt.Sprintf(format, more...)))
}

func (g *Graph) checkNames() (found complaints) {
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

func (g *Graph) checkTransitions() (found complaints) {
	for i, t := range g.transitions {
		same := func(other Transition) bool { return other.From == t.From && other.On == t.On }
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
		case slices.ContainsFunc(g.transitions[:i], same):
			found.add(t.From, "has two transitions on %s", t.On)
		case t.How == Pop && t.From != loadingName && len(g.openers(t.From)) == 0 && g.entered(t.From):
			found.add(t.From, "closes on %s, but nothing opens it as an overlay", t.On)
		}
	}
	return found
}

func (g *Graph) checkPaths() (found complaints) {
	reached := g.reach(bootName)
	for _, n := range g.states {
		onward := g.reach(n.name)
		ends := func(t Transition) bool { return t.How == End && onward[t.From] }
		if !reached[n.name] {
			found.add(n.name, "is never reached: add a transition to it")
		} else if !onward[g.home] && !slices.ContainsFunc(g.transitions, ends) {
			found.add(n.name, "has no way out: add a transition from it")
		}
	}
	return found
}

// reach returns every state that can follow one, and that one.
func (g *Graph) reach(from string) map[string]bool {
	reached := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if reached[name] {
			return
		}
		reached[name] = true
		for _, t := range g.transitions {
			if t.From == name {
				for _, next := range g.targets(t) {
					visit(next)
				}
			}
		}
	}
	visit(from)
	return reached
}

func (g *Graph) targets(t Transition) []string {
	switch t.How {
	case Pop:
		return g.openers(t.From)
	case End:
		return nil
	default:
		return []string{t.To}
	}
}

// openers returns the states that an overlay is pushed on.
func (g *Graph) openers(overlay string) (names []string) {
	for _, t := range g.transitions {
		if t.How == Push && t.To == overlay && !slices.Contains(names, t.From) {
			names = append(names, t.From)
		}
	}
	return names
}

func (g *Graph) entered(name string) bool {
	return slices.ContainsFunc(g.transitions, func(t Transition) bool { return t.To == name })
}
