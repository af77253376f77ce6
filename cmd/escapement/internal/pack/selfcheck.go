package pack

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/escapement/escapement/cmd/escapement/internal/command"
)

// runSelfCheck has the title read its level data and run its own decoders, which the tool knows nothing of.
func (j *job) runSelfCheck(ctx context.Context) error {
	program, env := j.program, []string{j.sdlSearchPath()}
	if j.target.os != runtime.GOOS {
		program, env = filepath.Join(j.tempDir, "host-program"), nil
		err := j.withProgress(func() error {
			host := []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "CGO_ENABLED=1"}
			_, err := command.Output(ctx, j.title.dir, host, "go", "build", "-ldflags=-w", "-o", program, ".")
			return err
		})
		if err != nil {
			j.warn("the level data is not checked, since the title does not build for this machine: %v", err)
			return ctx.Err()
		}
	}
	_, err := command.Output(ctx, j.title.dir, env, program, "--check-assets", "--data-dir", filepath.Join(j.tempDir, "data"))
	switch {
	case err == nil:
	case strings.Contains(err.Error(), "flag provided but not defined: -check-assets"):
		j.logf("the level data is not checked, since the title's framework has no --check-assets: escapement update adds it")
	default:
		return fmt.Errorf("%s --check-assets failed:\n%s", j.title.name, strings.TrimPrefix(err.Error(), program+": "))
	}
	return nil
}

// sdlSearchPath returns the variable that lets the program find the SDL2 to be shipped, which is not yet beside it.
func (j *job) sdlSearchPath() string {
	if j.target.windows() {
		return "PATH=" + filepath.Join(filepath.Dir(j.sdl.lib), "bin") + string(os.PathListSeparator) + os.Getenv("PATH")
	}
	return "LD_LIBRARY_PATH=" + j.sdl.lib
}
