// Package addstate writes a new state into a title, and wires it into the graph.
//
// It finds where to edit in the syntax tree, and only inserts text, so the user's code and comments stay as they were.
package addstate

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/escapement/escapement/cmd/escapement/internal/filetree"
)

// Options describe a new state.
type Options struct {
	// Dir is any folder of the title.
	Dir  string
	Name string
	// From is the state that leads to it: by default the first screen.
	From    string
	Overlay bool
	// Phase asks for a phase, which has no From. With Overlay it shows Playing below it.
	Phase bool
}

// Run adds a state, or else changes nothing. It returns a summary for the user.
func Run(o Options) (string, error) {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return "", err
	}
	t, err := findTitle(dir)
	if err != nil {
		return "", err
	}
	plan, wire := t.planState, t.graph.withState
	if o.Phase {
		plan, wire = t.planPhase, t.graph.withPhase
	}
	s, err := plan(o)
	if err != nil {
		return "", err
	}
	files, err := s.render()
	if err != nil {
		return "", err
	}
	edited, err := wire(s)
	if err != nil {
		return "", err
	}

	folder := filepath.Dir(t.graph.path)
	if err := files.Create(folder); err != nil {
		return "", err
	}
	if err := filetree.Replace(t.graph.path, edited); err != nil {
		for name := range files {
			_ = os.Remove(filepath.Join(folder, name)) // the first error is the one to report
		}
		return "", err
	}

	var summary strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(&summary, "wrote ", relative(dir, filepath.Join(folder, name)))
	}
	fmt.Fprintln(&summary, "edited", relative(dir, t.graph.path))
	switch {
	case s.phase:
		fmt.Fprintf(&summary, "To lead to %s, have in%s read a field of the world that the rules set.\n", s.Name, s.Type)
	case s.hasMenuRow:
		fmt.Fprintf(&summary, "A new row of %s leads to %s.\n", s.From, s.Name)
	case s.From == "Playing":
		fmt.Fprintf(&summary, "To lead to %s, call t.Signal(%[1]q) in the rules, or f.Signal(%[1]q) in the scene.\n", s.Name)
	default:
		fmt.Fprintf(&summary, "To lead to %s, call f.Signal(%[1]q) in the Update of %s.\n", s.Name, s.From)
	}
	return summary.String(), nil
}

func relative(dir, path string) string {
	if short, err := filepath.Rel(dir, path); err == nil {
		return short
	}
	return path
}
