package jobs

import (
	"fmt"
	"slices"
	"strings"
)

// order lists the systems as they were given, except that each comes after those in its After.
func order[W any](systems []System[W]) ([]*System[W], error) {
	byName := map[string]*System[W]{}
	for i := range systems {
		s := &systems[i]
		if err := s.check(); err != nil {
			return nil, err
		}
		if byName[s.Name] != nil {
			return nil, fmt.Errorf("jobs: two systems are named %s", s.Name)
		}
		byName[s.Name] = s
	}

	var ordered []*System[W]
	var visit func(s *System[W], trail []string) error
	visit = func(s *System[W], trail []string) error {
		if slices.Contains(ordered, s) {
			return nil
		}
		if start := slices.Index(trail, s.Name); start >= 0 {
			return fmt.Errorf("jobs: systems wait for each other: %s after %s", strings.Join(trail[start:], " after "), s.Name)
		}
		for _, name := range s.After {
			if byName[name] == nil {
				return fmt.Errorf("jobs: %s comes after %s, which is not a system", s.Name, name)
			}
			if err := visit(byName[name], append(trail, s.Name)); err != nil {
				return err
			}
		}
		ordered = append(ordered, s)
		return nil
	}
	for i := range systems {
		if err := visit(&systems[i], nil); err != nil {
			return nil, err
		}
	}
	return ordered, nil
}

// stagesOf puts each system in the first stage after all that it must follow.
func stagesOf[W any](ordered []*System[W]) []stage[W] {
	var stages []stage[W]
	for _, s := range ordered {
		at := len(stages)
		for at > 0 && !slices.ContainsFunc(stages[at-1], s.mustFollow) {
			at--
		}
		for at < len(stages) && len(stages[at]) == stageSize {
			at++
		}
		if at == len(stages) {
			stages = append(stages, nil)
		}
		stages[at] = append(stages[at], s)
	}
	return stages
}
