package loader

import (
	"image"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/assetfile"
	"github.com/escapement/escapement/internal/format/sheetfile"
)

var sheetDecoder = &Decoder{
	makes: typeOf[gfx.Sheet](), name: "an Aseprite sheet", kind: assetfile.Sheet, decode: decodeSheet, replace: overwrite[gfx.Sheet],
}

func decodeSheet(f *File) (content, error) {
	file, err := sheetfile.Parse(f.Data)
	if err != nil {
		return content{}, err
	}
	sheet := new(gfx.Sheet)
	for _, frame := range file.Frames {
		sheet.Frames = append(sheet.Frames, gfx.Frame(frame))
	}
	for _, tag := range file.Tags {
		sheet.Tags = append(sheet.Tags, gfx.Tag(tag))
	}
	references := assetfile.References{FS: f.worker.fsys}
	picture := need[gfx.Image](f, key{path: references.Find(file.ImagePaths(f.Path)...)})
	f.Then(func() error {
		sheet.Image = picture.Get()
		return file.Fit(image.Pt(int(sheet.Image.Size().X), int(sheet.Image.Size().Y)))
	})
	return content{value: sheet, bytes: int64(len(f.Data))}, nil
}
