package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// replaceOldSDL starts the program again with the SDL that was packed beside it, if
// the one that it has loaded is older than 2.26. A packed game looks for the player's own
// first, and the loader cannot choose by version.
func replaceOldSDL() {
	const variable, beside = "LD_LIBRARY_PATH", "$ORIGIN"
	folders := os.Getenv(variable)
	if linkedSDL().Minor >= 26 || strings.HasPrefix(folders, beside) {
		return
	}
	program, _ := os.Executable()
	if _, err := os.Stat(filepath.Join(filepath.Dir(program), "libSDL2-2.0.so.0")); err == nil {
		_ = os.Setenv(variable, strings.TrimSuffix(beside+":"+folders, ":"))
		_ = syscall.Exec(program, os.Args, os.Environ()) // after a failure, the old one may still do
	}
}
