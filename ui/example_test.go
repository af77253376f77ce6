package ui_test

import (
	"fmt"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/ui"
)

func Example() {
	volume := 0.5
	menu := ui.Menu{Title: "Options", Rows: []ui.Row{
		ui.Slider("Volume", &volume, 0, 1, 0.1),
		ui.Button("Retour").WithID("back"),
	}}

	// In a title the context comes with the frame, and menu.Draw(c, f.UI) follows.
	devices := input.NewDevices(input.Config{})
	for _, key := range []input.Control{input.Right, input.Down, input.Return} {
		devices.Handle(input.Press(key))
		switch menu.Update(&ui.Context{Input: devices.Freeze()}) {
		case "Volume":
			fmt.Println("volume", volume)
		case "back", ui.Cancelled:
			fmt.Println("leaving")
		}
		devices.Handle(input.Release(key))
	}
	// Output:
	// volume 0.6
	// leaving
}
