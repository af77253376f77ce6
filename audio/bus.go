package audio

import "strconv"

// A Bus is a group of voices with one volume.
type Bus uint8

// The buses.
const (
	Effects  Bus = iota // the sounds of the game's world
	MusicBus            // what PlayMusic plays
	UI                  // menus; a sound here rings out after its state has left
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

// busRequests is what players ask of the buses until they are released.
type busRequests struct {
	duck        [buses]float64 // the share of the level that is taken away
	followsGame [buses]bool    // to game time
}

// merge adds another's claims: the deepest duck wins, and any tie holds.
func (c *busRequests) merge(other busRequests) {
	for b := range buses {
		c.duck[b] = max(c.duck[b], other.duck[b])
		c.followsGame[b] = c.followsGame[b] || other.followsGame[b]
	}
}

// mixSettings is the position of every knob that is not a single voice's.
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

// clamp limits x, and turns what is not a number into instead.
func clamp(x, low, high, instead float64) float64 {
	if x != x {
		return instead
	}
	return min(max(x, low), high)
}

// approach moves x towards a target by at most step.
func approach(x, target, step float64) float64 {
	return min(max(target, x-step), x+step)
}
