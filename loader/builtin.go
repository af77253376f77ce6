package loader

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"reflect"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/assetfile"
	"github.com/escapement/escapement/internal/format/imagefile"
	"github.com/escapement/escapement/internal/format/sheetfile"
	"github.com/escapement/escapement/tilemap"
)

// builtinName says what a built-in type is in plain words, and is "" for any other.
func builtinName(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[*gfx.Image]():
		return "an image"
	case reflect.TypeFor[*gfx.Font]():
		return "a font"
	case reflect.TypeFor[*gfx.Sheet]():
		return "an Aseprite sheet"
	case reflect.TypeFor[*gfx.TileMap]():
		return "a Tiled map"
	case reflect.TypeFor[*audio.Sound](), reflect.TypeFor[*audio.Music]():
		return "a sound"
	}
	return ""
}

func builtin[T any](value *T, bytes int) content {
	return content{value: value, what: builtinName(reflect.TypeFor[*T]()), bytes: int64(bytes)}
}

// A folder is the content of an asset that only needs the files in it.
type folder struct{}

// A mapPart is a tileset or a template. Each map reads its own copy.
type mapPart struct{}

// A worker is one goroutine's means of decoding.
type worker struct {
	*workerPool
	images imagefile.Decoder
	buffer []byte // an image file's bytes, which are of no more use
}

func (w *worker) decode(j *job) (err error) {
	f := &j.file
	f.Path, f.job = j.key.path, j
	if j.key.decoder != nil {
		if f.Data, err = assetfile.Read(w.fsys, f.Path, nil); err == nil {
			j.size = int64(len(f.Data))
			j.content, err = j.key.decoder.decode(f)
		}
		return err
	}

	data, kind, err := assetfile.ReadAsset(w.fsys, f.Path, w.buffer)
	j.size = int64(len(data))
	switch {
	case errors.Is(err, assetfile.ErrFolder):
		return w.list(j)
	case err != nil:
		return err
	case kind == assetfile.Image:
		w.buffer = data
		return w.decodeImage(j, data)
	}
	if f.Data = data; cap(data) == cap(w.buffer) { // a font or music keeps its bytes
		f.Data = bytes.Clone(data)
	}
	switch kind {
	case assetfile.Sound:
		j.content, err = decodeSound(f)
	case assetfile.Font:
		j.content, err = decodeFont(f)
	case assetfile.Sheet:
		j.content, err = decodeSheet(w.fsys, f)
	case assetfile.Map:
		j.content, err = decodeMap(w.fsys, f)
	default:
		_, err = assetfile.ReadTiled(&assetfile.References{FS: w.fsys}, f.Path, kind)
		j.content = content{value: new(mapPart), what: "a Tiled " + string(kind)}
	}
	return err
}

func (w *worker) list(j *job) error {
	names, err := assetfile.List(w.fsys, j.key.path)
	for _, name := range names {
		if j.cancelled() {
			return j.ctx.Err()
		}
		r := &request{key: key{path: name}, parent: j, inFolder: true, size: 1}
		if info, err := fs.Stat(w.fsys, name); err == nil {
			r.size += info.Size()
		}
		j.size += r.size
		j.file.needs = append(j.file.needs, r)
	}
	j.content = content{value: new(folder), what: "a folder"}
	return err
}

func (w *worker) decodeImage(j *job, data []byte) error {
	file, err := w.images.Open(data)
	switch {
	case err != nil:
		return err
	case w.maxImage == 0:
		return errors.New("an image needs a graphics device, and the loader has none")
	case max(file.Width, file.Height) > w.maxImage:
		return fmt.Errorf("%d×%d pixels is over this renderer's limit of %d a side", file.Width, file.Height, w.maxImage)
	}
	if j.buffer, err = w.pixels.borrow(j.ctx, file.Bytes()); err != nil {
		return err
	}
	pixels, err := file.Decode(j.buffer)
	if err != nil {
		return err
	}
	if j.key.transparent.A != 0 {
		makeTransparent(pixels, j.key.transparent)
	}
	j.prepared, j.content = gfx.Prepare(pixels), builtin[gfx.Image](nil, file.Bytes())
	return nil
}

func makeTransparent(m *image.NRGBA, c color.NRGBA) {
	for p := m.Pix; len(p) >= 4; p = p[4:] {
		if p[0] == c.R && p[1] == c.G && p[2] == c.B {
			clear(p[:4])
		}
	}
}

// decodeSound makes music, which costs nothing beyond the file, and of a short
// file a sound as well. So a folder can be loaded before anyone says which is which.
func decodeSound(f *File) (content, error) {
	music, err := audio.OpenMusic(f.Data)
	c := builtin(music, len(f.Data))
	if err != nil || music.Duration() > assetfile.ShortSound && !f.job.wasSound {
		return c, err
	}
	whole, err := decodeWholeSound(f)
	c.sound, c.bytes = whole.value, c.bytes+whole.bytes
	return c, err
}

func decodeWholeSound(f *File) (content, error) {
	sound, err := audio.DecodeSound(f.Data)
	if err != nil {
		return content{}, err
	}
	return builtin(sound, sound.Size()), nil
}

func decodeFont(f *File) (content, error) {
	font, err := gfx.ParseFont(f.Data)
	return builtin(font, len(f.Data)), err
}

func decodeSheet(fsys fs.FS, f *File) (content, error) {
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
	references := assetfile.References{FS: fsys}
	picture := need[gfx.Image](f, key{path: references.Find(file.ImagePaths(f.Path)...)})
	f.Then(func() error {
		sheet.Image = picture.Get()
		return file.Fit(image.Pt(int(sheet.Image.Size().X), int(sheet.Image.Size().Y)))
	})
	return builtin(sheet, len(f.Data)), nil
}

func decodeMap(fsys fs.FS, f *File) (content, error) {
	references := &assetfile.References{FS: fsys}
	data, err := assetfile.ReadTiled(references, f.Path, assetfile.Map)
	f.sources = references.Opened
	if err != nil {
		return content{}, err
	}
	m := &gfx.TileMap{Map: data, Pictures: map[tilemap.Image]*gfx.Image{}}
	for _, img := range data.Images() {
		picture := need[gfx.Image](f, key{path: references.Find(img.Path), transparent: img.Transparent})
		f.Then(func() error {
			m.Pictures[img] = picture.Get()
			return nil
		})
	}
	return builtin(m, assetfile.MapBytes(data)), nil
}
