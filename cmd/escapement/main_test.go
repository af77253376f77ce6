package main

import (
	"strings"
	"testing"
)

// escapement runs the tool.
func escapement(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(args, &out, &errs)
	return status, out.String(), errs.String()
}

func TestWrongUsageNamesItselfAndHelpDoesNotFail(t *testing.T) {
	for line, want := range map[string]struct {
		status int
		text   string
	}{
		"":                 {2, "escapement check"},
		"polish":           {2, `no command "polish"`},
		"check":            {2, "name a file or a folder"},
		"check . --colour": {2, "colour"},
		"check -- --json":  {1, "load --json: no such file"},
		"relay":            {2, "--listen is needed"},
		"help":             {0, "escapement check"},
		"check --help":     {0, "\n  --dump DIR\n"},
		"help pack":        {0, "\n  --sdl DIR\n"},
	} {
		if status, stdout, stderr := escapement(strings.Fields(line)...); status != want.status || !strings.Contains(stdout+stderr, want.text) {
			t.Errorf("escapement %s: status %d\n%s%s", line, status, stdout, stderr)
		}
	}
}
