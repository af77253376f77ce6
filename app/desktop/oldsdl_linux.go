package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// replaceOldSDL restarts the program with the SDL that was packed beside it, if the loaded one is older than 2.26. A packed
// game prefers the system's SDL, and the dynamic linker cannot choose by version.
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
