//go:build !race

// These tests play minutes of game, which the race detector makes ten times as long.

package rules_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/escapement/escapement/assets"
	"github.com/escapement/escapement/sim"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

const (
	winningReplay = "testdata/win.replay"
	// winningHash is the world at the end of winningReplay. If it changes, so has
	// every player's replay: see the comment on the rules' Version.
	winningHash uint64 = 0x29ec27c091881a32
)

var record = flag.Bool("record", false, "record "+winningReplay+" afresh, as a change to a map requires")

func TestWinningReplay(t *testing.T) {
	if *record {
		recordWin(t)
	}
	data, err := os.ReadFile(winningReplay)
	if err != nil {
		t.Fatal(err)
	}
	replay, err := sim.OpenReplay(rules.New(), bytes.NewReader(data), sim.Options{Files: assets.FS(), Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	run := replay.Run()
	defer run.Close()
	for !replay.Done() {
		if _, err := replay.Step(); err != nil {
			t.Fatal(err)
		}
	}
	w := run.World()
	if w.Phase != rules.Won || replay.CutShort() || run.Hash() != winningHash {
		t.Errorf("it ends in phase %d with hash %#x, want a win with %#x", w.Phase, run.Hash(), winningHash)
	}
	if all := rules.Rewinding<<1 - 1; w.Learned != all {
		t.Errorf("it uses the skills %b, not all of %b", w.Learned, all)
	}
	perTenMinutes := int64(len(data)) * 10 * 60 * second / run.Tick()
	t.Logf("%d bytes for %v, or %d for ten minutes", len(data), run.Time(), perTenMinutes)
	if perTenMinutes >= 100_000 {
		t.Errorf("ten minutes would take %d bytes", perTenMinutes)
	}
}

func recordWin(t *testing.T) {
	var file bytes.Buffer
	recorder := sim.NewRecorder(&file)
	g := newFixture(t, sim.Options{Seed: 4, Recorder: recorder})
	g.play(func(w *rules.World) bool { return w.LampsLit() == 1 })
	g.tap(rules.Rewind)
	g.play(never)
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(winningReplay, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
