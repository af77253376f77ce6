// Package command runs the programs that the tool relies on, such as go and git.
package command

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Output runs a program in dir, with env added to the environment. It returns the program's standard output, trimmed, even
// after an error. The error holds its standard error.
func Output(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	cmd.Env = append(cmd.Environ(), env...)
	// Interrupt the program instead of killing it, so that it removes its temporary files. Windows can only kill it.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 2 * time.Second
	printed, err := cmd.Output()
	if errors.Is(err, exec.ErrWaitDelay) { // it succeeded, and left a helper running, as ssh may
		err = nil
	} else if err != nil {
		err = fmt.Errorf("%s: %s", program, cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSpace(string(printed)), err
}
