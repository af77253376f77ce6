// Package art paints Mothlight's pictures and lays out its maps.
//
// Everything is drawn from shapes and seeded random numbers, at two pixels to a logical unit. The maps are in Tiled's TMX
// format and the sprites are an Aseprite sheet, so both can be edited in those tools.
package art

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

// files holds what has been made, by path.
type files map[string][]byte

// Generate writes the pictures and maps under dir, the root of the assets.
func Generate(dir string) error {
	out := files{}
	out.png("icon.png", icon().image())
	out.png("menu/logo.png", logo().image())
	out.png("menu/night.png", landscape(night).image())
	out.png("menu/dawn.png", landscape(dawn).image())
	if err := sprites().export(out, "common/sprites"); err != nil {
		return err
	}
	for i, g := range gardens() {
		if err := g.export(out, fmt.Sprintf("stage%d", i+1)); err != nil {
			return err
		}
	}
	for name, data := range out {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (f files) png(name string, img image.Image) {
	var data bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&data, img); err != nil {
		panic(fmt.Sprintf("%s: %v", name, err)) // only an empty picture fails
	}
	f[name] = data.Bytes()
}
