package loader

import (
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/assetfile"
)

var fontDecoder = &Decoder{
	makes: typeOf[gfx.Font](), name: "a font", kind: assetfile.Font, decode: decodeFont,
	replace: func(old, fresh any) { old.(*gfx.Font).Replace(fresh.(*gfx.Font)) }, // atomic, so other goroutines may use the font
}

func decodeFont(f *File) (content, error) {
	font, err := gfx.ParseFont(f.Data)
	return content{value: font, bytes: int64(len(f.Data))}, err
}
