package loader_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/backend/raster"
	"github.com/escapement/escapement/loader"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var red, green, black = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{A: 255}

// pngFile returns a picture of one colour.
func pngFile(width, height int, c color.Color) string {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{c})); err != nil {
		panic(err)
	}
	return file.String()
}

// wavFile returns silence.
func wavFile(length time.Duration) string {
	const rate = 8000
	size := uint32(length * rate / time.Second)
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	file, _ = binary.Append(append(file, "WAVEfmt "...), binary.LittleEndian, []uint32{16, 1<<16 | 1, rate, rate, 8<<16 | 1})
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), size)
	return string(file) + strings.Repeat("\x80", int(size))
}

func sheetFile(image string, width int) string {
	return fmt.Sprintf(`{"frames": [{"frame": {"x": 0, "y": 0, "w": %d, "h": 4}, "duration": 80}],
		"meta": {"image": "%s"}}`, width, image)
}

func mapFile(tileset string) string {
	return `<?xml version="1.0"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
 <tileset firstgid="1" source="` + tileset + `"/>
 <layer name="Ground" width="2" height="1"><data encoding="csv">
1,0
</data></layer></map>`
}

func tilesetFile(image, attributes string) string {
	return `<tileset name="t" tilewidth="4" tileheight="4" tilecount="1" columns="1">
 <image source="` + image + `" width="4" height="4" ` + attributes + `/></tileset>`
}

// A script is a title's own type: each line names another script that it needs.
type script struct{ needs []loader.Handle[script] }

func scripts() []loader.Decoder {
	return []loader.Decoder{loader.NewDecoder(func(f *loader.File) (*script, error) {
		var s script
		for name := range strings.FieldsSeq(string(f.Data)) {
			if name == "panic" {
				panic("out of cheese")
			}
			s.needs = append(s.needs, loader.Need[script](f, name))
		}
		return &s, nil
	}, ".script")}
}

type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// A recordingFS notes the order in which files are opened, and can block the opening of one.
type recordingFS struct {
	fstest.MapFS
	mu      sync.Mutex
	opened  []string
	blocked map[string]chan struct{}
}

func (d *recordingFS) Open(name string) (fs.File, error) {
	d.mu.Lock()
	d.opened = append(d.opened, name)
	gate := d.blocked[name]
	d.mu.Unlock()
	if gate != nil {
		<-gate
	}
	return d.MapFS.Open(name)
}

func (d *recordingFS) block(name string) (release func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	gate := make(chan struct{})
	d.blocked[name] = gate
	return func() { close(gate) }
}

// A testLoader is a loader with a device and a disk.
type testLoader struct {
	*loader.Loader
	t       testing.TB
	disk    *recordingFS
	backend *raster.Backend
	device  *gfx.Device
}

func newTestLoader(t testing.TB, f files, config loader.Config) *testLoader {
	r := &testLoader{t: t, disk: &recordingFS{MapFS: f.fs(), blocked: map[string]chan struct{}{}}, backend: raster.New()}
	r.device = gfx.NewDevice(r.backend, gfx.Config{Size: geom.V(8, 8)})
	if config.Graphics != nil {
		r.device = config.Graphics
	}
	if config.FS == nil {
		config.FS = r.disk
	}
	config.Graphics, config.Decoders, config.Foreground = r.device, append(config.Decoders, scripts()...), true
	r.Loader = loader.New(config)
	t.Cleanup(r.Close)
	return r
}

// withTestLoader runs a test in a bubble, where the workers can be waited for.
func withTestLoader(t *testing.T, f files, config loader.Config, test func(*testing.T, *testLoader)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, newTestLoader(t, f, config)) })
}

// frame lets the workers get as far as they can and then updates, if there is cause to.
func (r *testLoader) frame(budget time.Duration) bool {
	synctest.Wait()
	busy := r.Busy()
	r.Update(budget)
	return busy
}

func (r *testLoader) finishLoading() {
	for r.frame(time.Hour) {
		continue
	}
}

// load returns an asset that must load.
func load[T any](r *testLoader, path string) *T {
	r.t.Helper()
	h := loader.Load[T](r.Group(), path)
	r.finishLoading()
	if h.Get() == nil {
		r.t.Fatalf("%s did not load: %v", path, h.Err())
	}
	return h.Get()
}

// pixel returns the colour that draw leaves near the top left corner.
func (r *testLoader) pixel(draw func(*gfx.Canvas)) color.NRGBA {
	r.t.Helper()
	draw(r.device.Begin())
	if err := r.device.End(); err != nil {
		r.t.Fatal(err)
	}
	shot, err := r.device.Screenshot()
	if err != nil {
		r.t.Fatal(err)
	}
	return shot.NRGBAAt(1, 1)
}

func (r *testLoader) colorOf(img *gfx.Image) color.NRGBA {
	return r.pixel(func(c *gfx.Canvas) { c.Sprite(img, geom.Vec{}, gfx.Sprite{}) })
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %q, want %q in it", fmt.Sprint(err), part)
		}
	}
}

func numbered(pattern string, count int, content string) files {
	f := files{}
	for i := range count {
		f[fmt.Sprintf(pattern, i)] = content
	}
	return f
}
