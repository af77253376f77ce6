package app_test

import (
	"context"
	"testing"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/internal/headless"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

// A monitor can wait for the display, but as on the desktop only once it is told to.
type monitor struct {
	*headless.Platform
	waits bool
}

func (m *monitor) Open(setup app.Setup) (app.Hardware, error) {
	hardware, err := m.Platform.Open(setup)
	hardware.VSync = true
	return hardware, err
}

func (m *monitor) Apply(w app.Window) { m.waits = w.VSync }

func (m *monitor) Present() error {
	m.Send(app.Event{Kind: app.CloseRequested})
	return nil
}

func TestVSyncIsTurnedOnByTheFirstFrame(t *testing.T) {
	display := &monitor{Platform: headless.New()}
	err := app.Run(context.Background(), testtitle.Standard(), app.Launch{Platform: display, Args: []string{"--data-dir", t.TempDir()}})
	equal(t, "the error", err, nil)
	equal(t, "vsync", display.waits, true)
}
