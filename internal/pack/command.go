package pack

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// output runs a command in dir, with env added to ours. An error holds what the
// command said.
func output(ctx context.Context, dir string, env []string, name string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	var complaints bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &complaints
	cmd.Env = append(cmd.Environ(), env...)
	// Interrupted, the go command removes its work folder. Windows can only kill it.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 2*time.Second
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", name, err, bytes.TrimSpace(complaints.Bytes()))
	}
	return out, nil
}
