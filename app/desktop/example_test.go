package desktop_test

import (
	"os"
	"testing"

	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

// TestMain runs the example, which exits, in the processes that the tests start and play.
func TestMain(m *testing.M) {
	if os.Getenv("ESCAPEMENT_TEST_TITLE") != "" {
		ExampleMain()
	}
	os.Exit(m.Run())
}

// This is the whole of a title's main function.
func ExampleMain() {
	desktop.Main(testtitle.Standard())
}
