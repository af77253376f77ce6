//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestTheRelaySaysWhereItListensAndStopsOnASignal(t *testing.T) {
	secret := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	said, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer stdout.Close()
		status <- run([]string{"relay", "--listen", "127.0.0.1:0"}, stdout, stdout)
	}()
	line, _ := bufio.NewReader(said).ReadString('\n')
	found := regexp.MustCompile(`^listening at http://(127\.0\.0\.1:\d+), with STUN and TURN at turn:127`).FindStringSubmatch(line)
	if found == nil {
		t.Fatalf("it printed %q", line)
	}
	for options, want := range map[string]string{
		"":                      "is taken by another program",
		"--public-ip nowhere":   "public-ip",
		"--turn turn:127.0.0.1": "go together",
		"--turn turn:127.0.0.1 --turn-secret-file " + secret: "is empty",
		"--turn 127.0.0.1 --turn-secret-file relay.go":       "is not the URL of a TURN server",
	} {
		if status, _, stderr := escapement(strings.Fields("relay --listen " + found[1] + " " + options)...); status == 0 || !strings.Contains(stderr, want) {
			t.Errorf("with %q: status %d\n%s", options, status, stderr)
		}
	}
	if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if got := <-status; got != 0 {
		t.Errorf("status %d", got)
	}
}
