package audio

import (
	"math"

	"github.com/escapement/escapement/geom"
)

// SetListener says where p's positional voices are heard from, such as the middle of the camera's view. It starts at the origin,
// and is cheap enough to call on every frame. See [Options].Range.
func (p *Player) SetListener(at geom.Vec) {
	if p == nil {
		return
	}
	p.mixer.mu.Lock()
	defer p.mixer.mu.Unlock()
	if at != p.listener {
		p.listener = at
		p.mixer.send(command{kind: setListener, owner: p, listener: at})
	}
}

// MoveTo sets where a voice comes from. It has no effect on one that was started with no Range.
func (v Voice) MoveTo(at geom.Vec) { v.send(command{kind: move, options: Options{At: at}}) }

// placement returns the factor on the voice's amplitude and its pan, given where it is.
func (v *activeVoice) placement() (gain, pan float64) {
	if v.Range <= 0 {
		return 1, v.Pan
	}
	x, y := (v.At.X-v.listener.X)/v.Range, (v.At.Y-v.listener.Y)/v.Range
	distance := math.Hypot(x, y)
	nearness := clamp(1-distance, 0, 1, 0)
	// The listener is above the world by a quarter of the range, so that a voice that passes it does not jump between the ears.
	return nearness * nearness, clamp(v.Pan+x/math.Hypot(distance, 0.25), -1, 1, 0)
}
