package ui_test

import (
	"image"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/backend/raster"
	"github.com/escapement/escapement/ui"
)

// fakePlayer works a widget through real input devices, with frames on demand.
type fakePlayer struct {
	ui.Context
	t         testing.TB
	devices   *input.Devices
	update    func(*ui.Context) string
	results   []string
	clipboard string
}

func newFakePlayer(t testing.TB, update func(*ui.Context) string) *fakePlayer {
	p := &fakePlayer{t: t, devices: input.NewDevices(input.Config{}), update: update}
	p.Context.Clipboard = p
	p.devices.Handle(input.Event{Kind: input.PadConnected})
	p.frame()
	return p
}

func (p *fakePlayer) Clipboard() string     { return p.clipboard }
func (p *fakePlayer) SetClipboard(s string) { p.clipboard = s }

func (p *fakePlayer) frame(events ...input.Event) { p.frameAfter(10*time.Millisecond, events...) }

func (p *fakePlayer) frameAfter(dt time.Duration, events ...input.Event) {
	for _, e := range events {
		p.devices.Handle(e)
	}
	p.Input, p.Now, p.DT, p.Needs = p.devices.Freeze(), p.Now+dt, dt, ui.Needs{}
	if id := p.update(&p.Context); id != "" {
		p.results = append(p.results, id)
	}
}

// wait lets time pass, and returns how many frames the widget asked for.
func (p *fakePlayer) wait(d time.Duration) (frames int) {
	for end := p.Now + d; p.Now < end; frames++ {
		switch {
		case p.Needs.Frame:
			p.frame()
		case p.Needs.At != 0 && p.Needs.At <= end:
			p.frameAfter(p.Needs.At - p.Now)
		default:
			p.Now = end
			return frames
		}
	}
	return frames
}

func (p *fakePlayer) tap(controls ...input.Control) {
	for _, c := range controls {
		p.frame(input.Press(c), input.Release(c))
	}
}

func (p *fakePlayer) chord(modifier input.Control, keys ...input.Control) {
	p.frame(input.Press(modifier))
	p.tap(keys...)
	p.frame(input.Release(modifier))
}

func (p *fakePlayer) typeText(s string) { p.frame(input.Event{Kind: input.TextTyped, Text: s}) }

func moveTo(at geom.Vec) input.Event { return input.Event{Kind: input.PointerMoved, Pos: at} }

func (p *fakePlayer) click(at geom.Vec) { p.drag(at, at) }

func (p *fakePlayer) drag(from, to geom.Vec) {
	p.frame(moveTo(from), input.Press(input.MouseLeft))
	p.frame(moveTo(to))
	p.frame(input.Release(input.MouseLeft))
}

// want checks what Update has returned since the last call.
func (p *fakePlayer) want(ids ...string) {
	p.t.Helper()
	if !slices.Equal(p.results, ids) {
		p.t.Errorf("got %q, want %q", p.results, ids)
	}
	p.results = nil
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// along returns the point that is a fraction of the way across r.
func along(r geom.Rect, fraction float64) geom.Vec { return geom.V(r.X+r.W*fraction, r.Center().Y) }

func numbered(n int) (rows []ui.Row) {
	for i := range n {
		rows = append(rows, ui.Button(strconv.Itoa(i)))
	}
	return rows
}

func photograph(t testing.TB, size geom.Vec, draw func(*gfx.Canvas)) *image.NRGBA {
	d := gfx.NewDevice(raster.New(), gfx.Config{Size: size})
	draw(d.Begin())
	if err := d.End(); err != nil {
		t.Fatal(err)
	}
	shot, err := d.Screenshot()
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

// settings is a menu with every kind of row, and what it edits.
type settings struct {
	ui.Menu
	on     bool
	volume float64
	mode   int
	name   string
}

func newSettings() *settings {
	s := &settings{volume: 0.2, name: "Zoë"}
	s.Menu = ui.Menu{Title: "Options", Footer: "Esc goes back", Rows: []ui.Row{
		ui.Heading("Game"),
		ui.Toggle("Vsync", &s.on),
		ui.Slider("Volume", &s.volume, 0, 1, 0.1),
		{Label: "Locked", Disabled: true},
		ui.Choice("Mode", &s.mode, "Window", "Full screen", "Borderless"),
		ui.Field("Name", &s.name, 12),
		{Label: "Slot", Detail: "Stage 2", Value: "04:31", Thumbnail: &gfx.Image{}},
		ui.Button("Zurück").WithID("back"),
	}}
	return s
}
