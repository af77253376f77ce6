package app_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

var writeStored = flag.String("write-stored", "", "write a new set of stored files to this folder of testdata")

// store plays a little of everything, and keeps what that leaves on disk.
func store(t *testing.T, dir string) {
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err) // a set is never replaced
	}
	steps := strings.TrimSuffix(eventful, "quit") + "press Left Alt; tap Return; release Left Alt; tap Space; await-tick 210;" +
		"tap Escape; tap F5; tap Down; tap Down; tap Down; tap Down; tap Return; await Controls;" +
		"tap End; tap Up; tap Up; tap Up; tap Up; tap Up; tap Return; tap Return; tap J; quit"
	exit := script(t, testtitle.Standard(), steps, "--data-dir", dir, "--record", filepath.Join(dir, "run.replay")).mark(t, "exit")
	for _, litter := range []string{"logs", ".lock", "saves/quick.save.previous"} {
		equal(t, "the error", os.RemoveAll(filepath.Join(dir, litter)), nil)
	}
	equal(t, "the error", os.WriteFile(filepath.Join(dir, "hash"), []byte(exit.Hash), 0o644), nil)
}

func TestStoredFilesOfEveryFormatOpen(t *testing.T) {
	if *writeStored != "" {
		store(t, filepath.Join("testdata", *writeStored))
	}
	sets, _ := filepath.Glob("testdata/v*")
	if len(sets) == 0 {
		t.Fatal("there are no stored files")
	}
	for _, set := range sets {
		dir := t.TempDir()
		equal(t, "the error", os.CopyFS(dir, os.DirFS(set)), nil)
		hash, _ := os.ReadFile(filepath.Join(set, "hash"))
		equal(t, "the replay's hash", run(t, testtitle.Standard(), "--verify", filepath.Join(set, "run.replay")).mark(t, "exit").Hash, string(hash))

		game := apptest.Start(t, testtitle.Standard(), "--data-dir", dir).Await("Menu")
		loaded := game.Tap(input.F9).Status()
		equal(t, "the save's hash", loaded.Hash, string(hash))
		equal(t, "the full screen setting", loaded.Window.Fullscreen, true)
		equal(t, "the jumps, with one by the rebound key", apptest.World[testtitle.World](game.Tap(input.J).Run(time.Second)).Jumps, 2)
		equal(t, "what was logged", game.Output(), "")
	}
}
