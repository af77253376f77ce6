package sim

import "slices"

// nearTicks is how far an event may move, when late input corrects a prediction, and still be the same event.
const nearTicks = 3

// An eventFilter lets an event through when it is first predicted, and not when it is predicted again or confirmed.
//
// A correction often changes an event's value a little, so events of one type and time are matched by count. But equal
// values are matched first, or another player's shot in the same tick would be taken for one's own.
type eventFilter struct {
	confirmed, predicted Events // not yet filtered
	unheard              Events
	heard, nextHeard     Events // predicted, and not yet confirmed
	confirmedTick        int64  // at the last filter

	fresh, unmatched []Event // during filter: those of confirmed and predicted, and those of heard, that have no partner yet
}

// filter empties confirmed and predicted, and adds the new events among them to unheard.
func (f *eventFilter) filter(confirmedTick int64) {
	f.fresh = append(append(f.fresh[:0], f.confirmed.order...), f.predicted.order...)
	f.unmatched = append(f.unmatched[:0], f.heard.order...)
	f.match(0, true)
	// Local input that an outage has held up is predicted again after all the ticks that were confirmed without it.
	f.match(nearTicks+max(confirmedTick-f.confirmedTick, 0), true)
	f.confirmedTick = confirmedTick
	f.match(0, false)
	f.match(nearTicks, false)
	for _, e := range f.fresh {
		e.eventList.copyTo(&f.unheard, e)
	}

	f.nextHeard.Clear()
	for _, e := range f.unmatched {
		if e.Tick > confirmedTick-nearTicks {
			e.eventList.copyTo(&f.nextHeard, e)
		}
	}
	f.nextHeard.Append(&f.predicted)
	f.heard, f.nextHeard = f.nextHeard, f.heard
	f.confirmed.Clear()
	f.predicted.Clear()
}

// match removes each pair of a fresh and a heard event that are of one type and at most so many ticks apart.
func (f *eventFilter) match(ticks int64, byValue bool) {
	f.fresh = slices.DeleteFunc(f.fresh, func(e Event) bool {
		i := slices.IndexFunc(f.unmatched, func(heard Event) bool {
			return max(heard.Tick-e.Tick, e.Tick-heard.Tick) <= ticks && e.eventList.same(e, heard, byValue)
		})
		if i >= 0 {
			f.unmatched = slices.Delete(f.unmatched, i, i+1)
		}
		return i >= 0
	})
}
