package netns

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Command is [exec.Command] on the host. The process is the program's own, and is killed when the test ends.
func (h *Host) Command(program string, args ...string) *exec.Cmd {
	return exec.CommandContext(h.t.Context(), "ip", append([]string{"netns", "exec", h.name, program}, args...)...)
}

// Run returns the output of a program, which must succeed.
func (h *Host) Run(program string, args ...string) string {
	h.t.Helper()
	out, err := h.Command(program, args...).CombinedOutput()
	if err != nil {
		h.t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// A Process is a program that runs in the background.
type Process struct {
	*os.Process
	host   *Host
	output *os.File
	lines  *bufio.Scanner
}

// Start starts a program. It blocks if it prints more than a pipe holds, beyond what Await reads.
func (h *Host) Start(program string, args ...string) *Process {
	h.t.Helper()
	output, input, err := os.Pipe()
	if err != nil {
		h.t.Fatal(err)
	}
	defer input.Close()
	cmd := h.Command(program, args...)
	cmd.Stdout, cmd.Stderr = input, input
	if err := cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		_ = cmd.Wait() // it has been killed
		output.Close()
	})
	return &Process{cmd.Process, h, output, bufio.NewScanner(output)}
}

// Await waits up to a minute for a line of output that has some text, and returns what follows the text.
func (p *Process) Await(text string) string {
	p.host.t.Helper()
	_ = p.output.SetReadDeadline(time.Now().Add(time.Minute)) // pipes have deadlines on Linux
	var skipped []string
	for p.lines.Scan() {
		if _, rest, found := strings.Cut(p.lines.Text(), text); found {
			return rest
		}
		skipped = append(skipped, p.lines.Text())
	}
	p.host.t.Fatalf("%s did not print %q, but:\n%s", p.host.IP, text, strings.Join(skipped, "\n"))
	return ""
}
