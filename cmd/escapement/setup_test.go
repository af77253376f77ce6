//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// setupOn runs scripts/setup on a mock of a system that has Go and the given programs,
// each a line of shell, and returns all that it printed.
func setupOn(t *testing.T, programs map[string]string, env ...string) string {
	bin := t.TempDir()
	programs["go"], programs["id"] = "", "echo 1000"
	for name, line := range programs {
		must(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+line+"\n"), 0o777))
	}
	for _, name := range []string{"cut", "env"} {
		program, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(program, filepath.Join(bin, name)))
	}
	cmd := exec.CommandContext(t.Context(), "/bin/sh", filepath.Join(checkout(t), "scripts", "setup"), "build")
	cmd.Env = append([]string{"PATH=" + bin}, env...)
	printed, _ := cmd.CombinedOutput() // it fails, since the mocks install nothing
	return string(printed)
}

func TestSetupAsksEachSystemForItsOwnPackages(t *testing.T) {
	const ucrt, say = "MINGW_PACKAGE_PREFIX=mingw-w64-ucrt-x86_64", `echo "ran ${0##*/} $*"`
	for _, c := range []struct{ system, manager, env, want string }{
		{"Linux", "pacman", "", "ran sudo env DEBIAN_FRONTEND=noninteractive pacman -S --needed --noconfirm gcc pkgconf sdl2\n"},
		{"Darwin", "brew", "", "ran brew install gcc pkgconf sdl2\n"},
		{"MINGW64_NT-10.0", "pacman", ucrt, "ran pacman -S --needed --noconfirm mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-pkgconf mingw-w64-ucrt-x86_64-SDL2\n"},
		{"MSYS_NT-10.0", "pacman", "", "use the UCRT64 shell of MSYS2"},
		{"MINGW64_NT-10.0", "git", ucrt, "use the UCRT64 shell of MSYS2"}, // Git Bash
	} {
		printed := setupOn(t, map[string]string{"uname": "echo " + c.system, c.manager: say, "sudo": say}, strings.Fields(c.env)...)
		if !strings.Contains(printed, c.want) {
			t.Errorf("on %s with %s, no %q in:\n%s", c.system, c.manager, c.want, printed)
		}
	}
}
