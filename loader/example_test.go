package loader_test

import (
	"fmt"
	"strings"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/loader"
)

// Dialog is a title's own kind of asset.
type Dialog struct{ Lines []string }

func decodeDialog(f *loader.File) (*Dialog, error) {
	return &Dialog{Lines: strings.Split(string(f.Data), "\n")}, nil
}

func Example() {
	l := loader.New(loader.Config{
		FS:       fstest.MapFS{"intro.dialog": {Data: []byte("Night falls.\nThe moths wake.")}},
		Decoders: []loader.Decoder{loader.NewDecoder(decodeDialog, ".dialog")},
	})
	defer l.Close()

	stage := l.Group()
	intro := loader.Load[Dialog](stage, "intro.dialog")
	stage.Add("Intro.dialog")
	for !stage.Done() { // in a game, the app calls Update once a frame
		time.Sleep(time.Millisecond)
		l.Update(2 * time.Millisecond)
	}
	fmt.Println(intro.Get().Lines[1])
	fmt.Println(stage.Err())
	// Output:
	// The moths wake.
	// load Intro.dialog: no such file (intro.dialog differs only in case)
}
