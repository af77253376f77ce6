package states

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"math"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/store"
)

const (
	// namedSlot comes before the name that a player gives, which may be that of a stock slot.
	namedSlot = "slot-"

	// A new game that is left sooner than this does not replace the autosave, so that
	// starting one by mistake loses nothing.
	worthSaving = 10 * time.Second

	thumbnailSide = 160
)

func (p *playing[W]) autosave(progress loop.Progress) {
	if progress.Ticks > 0 {
		p.stopped = progress.Signal.Signal != ""
		p.unsaved += p.frame.Game.Delta()
	}
	if p.autosaves() && p.unsaved >= cmp.Or(p.game.Autosave, time.Minute) {
		// Drawing a thumbnail can cost a frame, which a player who asked for nothing must not lose.
		p.unsaved = 0
		p.frame.Store.Save(AutoSlot, p.describe())
	}
}

func (p *playing[W]) saveOnLeaving(thumbnail bool) {
	// The world's own time says little in a game that ticks only on demand.
	worth := p.loaded || p.frame.Game.Now()-p.began >= worthSaving
	switch {
	case !worth || !p.autosaves() || p.unsaved == 0:
	case thumbnail:
		p.save(AutoSlot)
	default:
		p.frame.Store.Save(AutoSlot, p.describe())
	}
}

// SaveBeforeKill autosaves as leaving the game would, but draws nothing.
func (m *machine) SaveBeforeKill() {
	if game := m.session(); game != nil {
		game.saveOnLeaving(false)
	}
}

func (p *playing[W]) autosaves() bool { return p.game.Autosave >= 0 && p.replay == nil && !p.stopped }

func (p *playing[W]) save(slot string) {
	save := p.describe()
	if p.frame.awaited == nil {
		save.Thumbnail = p.saving.thumbnail(p.frame)
	}
	p.frame.Store.Save(slot, save)
}

// describe returns all of a save but its thumbnail.
func (p *playing[W]) describe() store.Save {
	payload := p.runner.Stop().Save(make([]byte, 0, p.saving.size+p.saving.size/8))
	p.saving.size = len(payload)
	save := store.Save{
		Payload: func() ([]byte, error) { return payload, nil },
		Version: uint32(max(p.game.Rules.Version, 0)), Time: time.Now(),
	}
	if p.game.Summary != nil {
		save.Summary = p.game.Summary(p.runner.Latest().World())
	}
	return save
}

// load tells the player if it fails, and leaves the world as it was.
func (p *playing[W]) load(slot string) bool {
	f := p.frame
	if p.replay != nil {
		return false
	}
	payload, _, err := f.Store.Load(slot)
	if errors.Is(err, fs.ErrNotExist) {
		f.Toasts.Show(f.text("saves.none"))
	}
	if err != nil {
		return false // the store has a notice for anything else
	}
	if err := p.runner.Load(payload); err != nil {
		f.Log.Error("a save cannot be loaded", "slot", slot, "cause", err)
		f.Toasts.Warn(f.phrase("notice.unreadable", f.slotName(slot)) + ": " + err.Error())
		return false
	}
	if p.stopped { // the signal was about the world that has gone
		f.withdraw()
	}
	p.unsaved, p.stopped, p.loaded = 0, false, true
	f.machine.invalidate()
	f.Toasts.Show(f.phrase("notice.loaded", f.slotName(slot)))

	defer f.Game.Hold()() // the scene hears of the jump, and no tick runs
	_, err = p.advance()
	return err == nil
}

// saving is what one save leaves for the next, to make it quick.
type saving struct {
	size         int
	whole, small *gfx.Image
}

// thumbnail draws the state at its logical size, which is what it expects, and
// reads back a reduced copy. A save is worth having without one, so errors give nil.
func (s *saving) thumbnail(f *Frame) image.Image {
	size := f.Graphics.Size()
	small := size.Scale(thumbnailSide / max(size.X, size.Y))
	if s.whole == nil {
		s.whole, _ = f.Graphics.NewTarget(wholePixels(size), gfx.ImageOptions{Filter: gfx.Linear})
		s.small, _ = f.Graphics.NewTarget(wholePixels(small), gfx.ImageOptions{})
	}
	c := f.Graphics.Begin()
	c.DrawTo(s.whole, func(c *gfx.Canvas) {
		c.Clear(color.Black)
		f.state.Draw(c, f)
	})
	c.DrawTo(s.small, func(c *gfx.Canvas) { c.Sprite(s.whole, geom.Vec{}, gfx.Sprite{Size: c.Size()}) })
	if pixels, err := s.small.Pixels(); err == nil {
		return pixels
	}
	return nil
}

func (s *saving) free() {
	s.whole.Free()
	s.small.Free()
}

func wholePixels(size geom.Vec) image.Point {
	return image.Pt(int(math.Ceil(size.X)), int(math.Ceil(size.Y)))
}
