package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/escapement/escapement/internal/testkit/xdisplay"
)

// With this variable set, the test binary is the game.
const role = "MOTHLIGHT_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(role) {
	case "game":
		main()
	case "pilot":
		pilotMain()
	case "soak":
		soakMain()
	}
	os.Exit(m.Run())
}

// look waits until an area of the 1280 by 720 window has so many pixels of a kind.
func look(d *xdisplay.Display, window, what string, area image.Rectangle, match func(color.NRGBA) bool, least int) {
	var at image.Point
	_, _ = fmt.Sscanf(d.Do("getwindowgeometry", "--shell", window), "WINDOW="+window+"\nX=%d\nY=%d", &at.X, &at.Y)
	area = area.Add(at).Inset(-24) // xdotool counts the border twice
	d.Eventually(what, func() bool {
		screen, found := d.Screen(), 0
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if match(screen.NRGBAAt(x, y)) {
					found++
				}
			}
		}
		return found >= least
	})
}

func moonlit(c color.NRGBA) bool { return c.R > 170 && c.B > 220 && c.B > c.R+15 }
func golden(c color.NRGBA) bool  { return c.R > 230 && c.G > 160 && c.B < 140 }
func amber(c color.NRGBA) bool   { return c.R > 140 && c.B < c.R-40 }
func slate(c color.NRGBA) bool   { return c.R < 30 && c.G < 32 && c.B > 40 && c.B < 60 }

func TestFromBootToPausedAndBackInARealWindow(t *testing.T) {
	d := xdisplay.Start(t)
	title := d.Launch(os.Args[0], []string{role + "=game"}, "--speed", "0.25") // nobody plays, and the light must last
	window := title.Boot("Mothlight")
	moon, lightBar, panel := image.Rect(900, 120, 1120, 340), image.Rect(70, 34, 290, 54), image.Rect(440, 130, 840, 590)
	look(d, window, "the moon", moon, moonlit, 15_000)
	if level := title.Listen(); level == 0 {
		t.Error("the menu has no music")
	}

	d.Do("key", "Return")
	begun := title.NewGame()
	look(d, window, "the bar of light", lightBar, golden, 1500)
	title.Listen()

	d.Do("key", "Escape")
	paused := title.Next("state", "Paused")
	look(d, window, "the pause menu", panel, slate, 120_000)
	if level := title.Listen(); level < 0.005 {
		t.Errorf("in a pause the sound has an RMS of %.4f", level)
	}

	d.Do("key", "Escape")
	if resumed := title.Next("state", "Playing"); resumed.Hash != paused.Hash || paused.Tick <= begun.Tick {
		t.Errorf("it began at %+v, paused at %+v and resumed at %+v", begun, paused, resumed)
	}
	look(d, window, "the bar of light again", lightBar, golden, 1500)

	d.Do("key", "Escape")
	title.Next("state", "Paused")
	d.Do("key", "End", "Return") // Main menu, which asks first
	look(d, window, "the edge of the question's first row", image.Rect(350, 390, 390, 430), amber, 100)
	d.Do("key", "End", "Return")
	title.Next("state", "Menu")
	look(d, window, "the moon again", moon, moonlit, 15_000)
	d.Do("key", "End", "Return")
	if title.Next("exit", "Menu"); title.ExitCode() != 0 {
		t.Errorf("Quit exits with %d", title.ExitCode())
	}
}
