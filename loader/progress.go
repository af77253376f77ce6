package loader

import "path"

// A progressMeter measures progress towards a total that keeps growing, as files turn
// out to need others. Each file that comes in closes its share of the gap that is
// left. With a known total that is plain progress by bytes; when the total grows,
// the bar slows down instead of jumping back.
type progressMeter struct {
	shown     float64
	remaining int64 // the weight of the held assets that are awaited
}

func (m *progressMeter) addLoaded(weight int64) {
	m.shown += (1 - m.shown) * float64(weight) / float64(m.remaining)
	m.remaining -= weight
}

// fraction stays short of what would be rounded to 100%.
func (m *progressMeter) fraction() float64 { return min(m.shown, 0.99) }

// guessWeight stands in for the size of a file until a goroutine has looked.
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
