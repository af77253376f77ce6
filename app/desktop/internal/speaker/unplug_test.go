//go:build unix

package speaker_test

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/escapement/escapement/audio"
)

// The device is a pipe. SDL takes it for unplugged when a write fails, and
// cannot open another while the folder is gone.
func TestSoundComesBackOnTheNextDevice(t *testing.T) {
	var linked sdl.Version
	if sdl.GetVersion(&linked); linked.Minor >= 30 && linked.Patch >= 50 {
		t.Skip("under sdl2-compat the device never stops: SDL3 moves the sound to the next one itself")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "out.raw")
	check(syscall.Mkfifo(file, 0o600))
	device, log := open(t, "disk", file)
	mixer := mixerOn(t, device)
	mixer.Player().PlayStreamer(hum(), audio.SampleRate, audio.Options{})

	pipe, err := os.Open(file)
	check(err)
	_, err = io.CopyN(io.Discard, pipe, 1<<15)
	check(err)
	check(os.RemoveAll(dir))
	check(pipe.Close())
	await(t, "the warning", func() bool { device.Changed(); return log.count.Load() == 1 })

	gone := mixer.Stats().Handed
	await(t, "the mixer to go on", func() bool { return mixer.Stats().Handed > gone+200*time.Millisecond })

	check(os.Mkdir(dir, 0o700))
	device.Changed()
	await(t, "the sound to come back", func() bool { return humIn(file) > 4800 })
	if n := log.count.Load(); n != 1 {
		t.Errorf("%d warnings", n)
	}
}
