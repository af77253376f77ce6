package states

import (
	"image"

	"github.com/escapement/escapement/store"
)

// A listedSlot is a slot with its thumbnail decoded, if that was asked for.
type listedSlot struct {
	store.Slot
	picture image.Image
}

// listSlots begins to read the list of slots, for [Frame.listedSlots].
func (f *Frame) listSlots(thumbnails bool) {
	f.listing = readInBackground(f.machine, func() (listed []listedSlot) {
		for _, slot := range f.Store.List() {
			next := listedSlot{Slot: slot}
			if thumbnails {
				next.picture = slot.Thumbnail()
			}
			listed = append(listed, next)
		}
		return listed
	})
}

// listedSlots returns the list, once, when it has been read.
func (f *Frame) listedSlots() (slots []listedSlot, arrived bool) {
	if f.listing == nil {
		return nil, false
	}
	if slots, arrived = f.listing.result(); arrived {
		f.listing = nil
		f.Redraw()
	}
	return slots, arrived
}
