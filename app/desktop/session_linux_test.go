package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/escapement/escapement/internal/testkit/xdisplay"
)

func TestLosingTheXServerStillSaves(t *testing.T) {
	for _, renderer := range []string{"opengl", "software"} {
		for state, steps := range map[string]string{"Playing": "", "Paused": "tap Escape\nawait Paused\nwait 1s\n"} {
			t.Run(renderer+" in "+state, func(t *testing.T) {
				script := filepath.Join(t.TempDir(), "script")
				if err := os.WriteFile(script, []byte("await Menu\ntap Return\nawait-tick 660\n"+steps+"mark ready\nwait 1h"), 0o644); err != nil {
					t.Fatal(err)
				}
				d := xdisplay.Start(t)
				title := d.Launch(os.Args[0], []string{asTitle, "SDL_RENDER_DRIVER=" + renderer}, "--speed", "16", "--script", script)
				title.Boot("Test")
				title.Next("state", "Playing")
				if state == "Paused" {
					title.Next("state", state)
				}
				title.Next("mark", state)
				save := filepath.Join(title.Dir, "saves", "auto.save")
				_ = os.Remove(save) // so that an earlier autosave cannot pass for this one

				d.Kill()
				if code := title.ExitCode(); code != 1 || !strings.Contains(title.Errors(), "X server was lost") {
					t.Errorf("it exits with %d", code)
				}
				if _, err := os.Stat(save); err != nil {
					t.Error(err)
				}
			})
		}
	}
}
