package art

import (
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/escapement/escapement/assets"
)

// A map's bytes go into replays, so one that drifts from its plan must be noticed.
func TestTheCommittedMapIsWhatItsPlanGives(t *testing.T) {
	out := files{}
	if err := gardens()[0].export(out, "stage1"); err != nil {
		t.Fatal(err)
	}
	committed, err := fs.ReadFile(assets.FS(), "stage1/garden.tmx")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(committed, []byte("\r\n"), []byte("\n")), out["stage1/garden.tmx"]) {
		t.Error("stage1/garden.tmx is out of date: go run ./cmd/mothlight/internal/assetgen -only art")
	}
}

func TestARaggedPlanIsRefusedByRow(t *testing.T) {
	err := garden{plan: []string{"###", "#S", "###"}}.export(files{}, "stage9")
	if err == nil || !strings.Contains(err.Error(), "stage9: row 2") {
		t.Errorf("the error is %v", err)
	}
}
