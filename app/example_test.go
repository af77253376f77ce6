package app_test

import (
	"context"
	"fmt"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

// A title's main function hands its Config to desktop.Main, which does this with a window.
func ExampleRun() {
	err := app.Run(context.Background(), testtitle.Standard(), app.Launch{Args: []string{"--speed", "100"}})
	fmt.Println(app.ExitCode(err), err)
	// Output: 2 invalid value "100" for flag -speed: it must be a number from 0.0625 to 16 (--help lists the flags)
}
