package app_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/internal/headless"
	"github.com/escapement/escapement/states"
)

// boxed is a platform with message boxes.
type boxed struct {
	*headless.Platform
	shown string
}

func (p *boxed) Open(setup app.Setup) (app.Hardware, error) {
	hardware, err := p.Platform.Open(setup)
	hardware.Alert = func(_, message string) { p.shown += message }
	return hardware, err
}

type unlucky struct{ target }

func (*unlucky) Enter(*states.Frame) error { return errors.New("level 3 has no exit") }

func TestAPlayerWithNoTerminalLearnsWhyTheGameEnded(t *testing.T) {
	platform, dir := &boxed{Platform: headless.New()}, t.TempDir()
	config := app.Config{States: states.NewGraph("Maze", func() states.State { return new(unlucky) })}
	err := app.Run(t.Context(), config, app.Launch{Platform: platform, Args: []string{"--data-dir", dir}})
	equal(t, "the exit status", app.ExitCode(err), 1)
	contains(t, platform.shown, "Maze: level 3 has no exit")
	log, _ := os.ReadFile(filepath.Join(dir, "logs", "latest.log"))
	contains(t, string(log), "Maze: level 3 has no exit")
}
