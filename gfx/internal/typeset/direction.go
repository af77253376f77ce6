package typeset

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// baseLevel returns 1 for a paragraph that runs right to left, and otherwise 0.
func baseLevel(paragraph string, direction Direction) uint8 {
	if direction != bidi.Neutral {
		return uint8(direction - bidi.LeftToRight)
	}
	isolates := 0 // the letters within an isolate do not count
	for _, r := range paragraph {
		switch class := classOf(r); {
		case class == classes.LRI || class == classes.RLI || class == classes.FSI:
			isolates++
		case isolates > 0:
			if class == classes.PDI {
				isolates--
			}
		case class == classes.L:
			return 0
		case class == classes.R || class == classes.AL:
			return 1
		}
	}
	return 0
}

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

func mayRunLeftwards(r rune) bool {
	class := classOf(r)
	return class == classes.R || class == classes.AL || class == classes.AN || class == classes.RLO || class == classes.RLE || class == classes.RLI
}

// mirrored returns the other bracket of a pair, which is drawn for r where text runs right to left, or else r.
func mirrored(r rune) rune {
	pairs := [...]rune{'(', ')', '[', ']', '{', '}', '<', '>', '«', '»', '‹', '›'}
	if i := slices.Index(pairs[:], r); i >= 0 {
		return pairs[i^1]
	}
	return r
}

// setLevels gives each letter its level by the Unicode bidirectional algorithm.
func (e *Engine) setLevels(letters []Letter, base uint8) {
	if base == 0 && !slices.ContainsFunc(e.runes, mayRunLeftwards) {
		return
	}
	// The library's runs merge neighbouring levels of one direction, which puts the English after a number in Hebrew text on the
	// wrong side of it. The true levels are in a field that is not exported. TestMixedDirections pins this.
	levels := reflect.ValueOf(e.bidi.Segment(e.runes, bidi.LeftToRight+Direction(base))).FieldByName("levels")
	for i := range letters {
		letters[i].level = uint8(levels.Index(e.units[i].from).Int())
	}
}

// visualOrder returns the indexes of a line's letters from left to right.
func (e *Engine) visualOrder(letters []Letter) []int32 {
	order, highest := e.order[:0], uint8(0)
	for i := range letters {
		order = append(order, int32(i))
		highest = max(highest, letters[i].level)
	}
	for level := highest; level > 0; level-- {
		for from := 0; from < len(order); from++ {
			to := from
			for to < len(order) && letters[order[to]].level >= level {
				to++
			}
			slices.Reverse(order[from:to])
			from = to
		}
	}
	e.order = order
	return order
}
