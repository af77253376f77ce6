package audio

import "strconv"

// A Bus is a group of voices with one volume.
type Bus uint8

// The buses.
const (
	Effects  Bus = iota // the sounds of the game's world
	MusicBus            // what PlayMusic plays
	UI                  // menus; a sound here plays to its end even after its state has left
	Master              // all of the others together
)

const buses = Master + 1

// String returns the bus's name in lower case.
func (b Bus) String() string {
	if b >= buses {
		return "bus " + strconv.Itoa(int(b))
	}
	return [...]string{"effects", "music", "ui", "master"}[b]
}

// busRequests is what a Player has asked of the buses with Duck and FollowGameTime. It lasts until Release.
type busRequests struct {
	duck        [buses]float64 // the fraction by which the volume is lowered
	followsGame [buses]bool
}

// merge adds another player's requests. The strongest duck wins, and a bus follows game time if either player asks.
func (c *busRequests) merge(other busRequests) {
	for b := range buses {
		c.duck[b] = max(c.duck[b], other.duck[b])
		c.followsGame[b] = c.followsGame[b] || other.followsGame[b]
	}
}

// mixSettings holds the settings that apply to whole buses.
type mixSettings struct {
	busRequests
	volume    [buses]float64
	gameSpeed float64
}

// speed is how fast time runs for the voices on a bus.
func (c *mixSettings) speed(b Bus) float64 {
	if c.followsGame[b] || c.followsGame[Master] {
		return c.gameSpeed
	}
	return 1
}

// clamp limits x to the range from low to high. For NaN it returns ifNaN.
func clamp(x, low, high, ifNaN float64) float64 {
	if x != x {
		return ifNaN
	}
	return min(max(x, low), high)
}

// approach moves x towards a target by at most step.
func approach(x, target, step float64) float64 {
	return min(max(target, x-step), x+step)
}
