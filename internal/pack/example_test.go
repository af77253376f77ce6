package pack_test

import (
	"context"
	"fmt"
	"os"

	"github.com/escapement/escapement/internal/pack"
)

func ExampleRun() {
	_, err := pack.Run(context.Background(), pack.Options{Dir: "../../cmd/mothlight", OS: "darwin", Log: os.Stderr})
	fmt.Println(err)
	// Output: cannot pack for "darwin": the choices are linux and windows
}
