package loader

import "path"

// A progressMeter measures progress towards a total that can grow, as files turn out to need others. A loaded file that
// was a tenth of the remaining bytes moves the bar a tenth of the way to its end. With a fixed total that is ordinary
// progress by bytes; when the total grows, the bar slows down instead of jumping back.
type progressMeter struct {
	shown     float64
	remaining int64 // the total weight of the group's assets that are in their first load
}

func (m *progressMeter) addLoaded(weight int64) {
	m.shown += (1 - m.shown) * float64(weight) / float64(m.remaining)
	m.remaining -= weight
}

// fraction stops at 0.99, so that it is not shown as 100% before the end.
func (m *progressMeter) fraction() float64 { return min(m.shown, 0.99) }

// guessWeight estimates the size of a file, until the size prober or a worker has found the real one.
func guessWeight(name string) int64 {
	if path.Ext(name) == "" || name == "." { // a folder, most likely
		return 16 << 20
	}
	return 64 << 10
}

func (a *asset) setWeight(bytes int64) {
	bytes = max(bytes, 1)
	if a.inFirstLoad() {
		for _, g := range a.owners {
			g.progress.remaining += bytes - a.weight
		}
	}
	a.weight = bytes
}
