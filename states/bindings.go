package states

import (
	"fmt"
	"slices"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/store"
)

func bindingKey(b input.Binding) string {
	if b.Player > 0 {
		return fmt.Sprintf("controls_%d.%s", b.Player+1, b.Action)
	}
	return "controls." + string(b.Action)
}

// readBindings returns a title's bindings with the player's changes.
func readBindings(s *store.Settings, bindings input.Bindings) input.Bindings {
	for i, binding := range bindings {
		key := bindingKey(binding)
		if controls, err := parseControls(s.Strings(key, controlNames(binding.Controls))); err != nil {
			s.Reject(key, "a list of keys and buttons: "+err.Error())
		} else {
			bindings[i].Controls = controls
		}
	}
	return bindings
}

// writeBindings stores only what differs from the title's own, so that a later
// version of the title can change the rest.
func writeBindings(s *store.Settings, bindings, defaults input.Bindings) {
	for i, binding := range bindings {
		if slices.Equal(binding.Controls, defaults[i].Controls) {
			s.Unset(bindingKey(binding))
		} else {
			s.SetStrings(bindingKey(binding), controlNames(binding.Controls))
		}
	}
}

func controlNames(controls []input.Control) []string {
	names := make([]string, len(controls))
	for i, c := range controls {
		names[i] = c.String()
	}
	return names
}

func parseControls(names []string) (controls []input.Control, err error) {
	controls = make([]input.Control, len(names))
	for i, name := range names {
		if controls[i], err = input.ParseControl(name); err != nil {
			return nil, err
		}
	}
	return controls, nil
}
