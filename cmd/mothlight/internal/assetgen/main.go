// Assetgen makes Mothlight's pictures, maps, music and effects.
//
// Usage, from the root of the module:
//
//	go run ./cmd/mothlight/internal/assetgen [-out assets] [-only art|sound]
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/escapement/escapement/cmd/mothlight/internal/assetgen/art"
	"github.com/escapement/escapement/cmd/mothlight/internal/assetgen/sound"
)

func main() {
	out := flag.String("out", "assets", "the `folder` to write to")
	only := flag.String("only", "", "make only this `part`: art or sound")
	flag.Parse()
	if err := generate(*out, *only); err != nil {
		fmt.Fprintln(os.Stderr, "assetgen:", err)
		os.Exit(1)
	}
}

func generate(dir, only string) error {
	switch only {
	case "art":
		return art.Generate(dir)
	case "sound":
		return sound.Generate(dir)
	case "":
		if err := art.Generate(dir); err != nil {
			return err
		}
		return sound.Generate(dir)
	}
	return fmt.Errorf("-only is art or sound, not %q", only)
}
