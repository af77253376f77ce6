// Package xdisplay runs real programs on a private X server, for tests in a real
// window. It needs Xvfb, openbox and xdotool.
package xdisplay

import (
	"bufio"
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// timeout is generous, so that no test depends on the machine's speed.
const timeout = 2 * time.Minute

// Display is an X server of 1600 by 900 with a window manager.
type Display struct {
	t      *testing.T
	name   string
	dir    string
	server *os.Process
}

// Start starts a display, which ends with the test. If a program is missing it skips the test, or fails it in CI.
func Start(t *testing.T) *Display {
	t.Helper()
	for _, program := range []string{"Xvfb", "openbox", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skipf("a real window needs %s, which make test installs", program)
		}
	}
	d := &Display{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-fbdir", d.dir, "-nolisten", "tcp", "-noreset")
	said, err := server.StdoutPipe()
	d.must(err)
	d.background(server)
	d.server = server.Process
	number, err := bufio.NewReader(said).ReadString('\n')
	d.must(err)
	d.name = ":" + strings.TrimSpace(number)

	ready := filepath.Join(d.dir, "ready")
	manager := d.command(context.Background(), "openbox", "--sm-disable", "--startup", `sh -c 'touch "$READY"'`)
	manager.Env = append(manager.Env, "READY="+ready)
	d.background(manager)
	d.Eventually("the window manager", func() bool {
		_, err := os.Stat(ready)
		return err == nil
	})
	return d
}

func (d *Display) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *Display) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name, "WAYLAND_DISPLAY=", "XDG_CACHE_HOME="+d.dir)
	return cmd
}

func (d *Display) background(cmd *exec.Cmd) {
	d.must(cmd.Start())
	d.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

// Kill ends the server with no warning to its clients.
func (d *Display) Kill() {
	d.t.Helper()
	d.must(d.server.Kill())
}

// Do runs xdotool, and returns what it printed.
func (d *Display) Do(args ...string) string {
	d.t.Helper()
	return d.Run("xdotool", args...)
}

// Run runs a program on the display, and returns what it printed.
func (d *Display) Run(program string, args ...string) string {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	out, err := d.command(ctx, program, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Eventually waits until holds returns true, or fails the test. what describes it for the failure.
func (d *Display) Eventually(what string, holds func() bool) {
	d.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > timeout {
			d.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Screen returns what the server shows, from the XWD file that it draws into.
func (d *Display) Screen() *image.NRGBA {
	d.t.Helper()
	file, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	d.must(err)
	field := func(i int) int { return int(binary.BigEndian.Uint32(file[4*i:])) }
	headerSize, width, height, stride, colors := field(0), field(4), field(5), field(12), field(19)
	pixels := file[headerSize+12*colors:]
	screen := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			bgr := pixels[y*stride+4*x:]
			screen.SetNRGBA(x, y, color.NRGBA{bgr[2], bgr[1], bgr[0], 255})
		}
	}
	return screen
}

// Find returns the box around all pixels of the screen that match, and their number.
func (d *Display) Find(match func(color.NRGBA) bool) (box image.Rectangle, count int) {
	screen := d.Screen()
	for y := range screen.Rect.Dy() {
		for x := range screen.Rect.Dx() {
			if match(screen.NRGBAAt(x, y)) {
				box, count = box.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return box, count
}
