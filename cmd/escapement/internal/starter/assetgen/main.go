// Assetgen makes the pictures, levels and sounds of the templates.
//
// Usage, from the root of the module:
//
//	go run ./cmd/escapement/internal/starter/assetgen
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// files holds a template's assets by name.
type files map[string][]byte

func main() {
	for template, assets := range map[string]files{"topdown": topdown(), "platformer": platformer(), "adventure": adventure()} {
		for name, data := range assets {
			if err := os.WriteFile(filepath.Join("cmd", "escapement", "internal", "starter", "templates", template, "assets", name), data, 0o666); err != nil {
				fmt.Fprintln(os.Stderr, "assetgen:", err)
				os.Exit(1)
			}
		}
	}
}
