package tilemap

import (
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/internal/format/tiledfile"
)

// attribute parses the named attribute of e. It returns fallback if there is none, and records an error if it is invalid.
func attribute[T any](r *reader, e *tiledfile.Element, name string, fallback T, kind string, parse func(string) (T, bool)) T {
	text := e.Attr(name, "")
	if text == "" {
		return fallback
	}
	value, ok := parse(strings.TrimSpace(text))
	if !ok {
		r.fail(e, "%s of <%s> is %.40q, which is not %s", name, e.Name, text, kind)
		return fallback
	}
	return value
}

// intAttr returns a number from lo to hi, even when it records an error.
func (r *reader) intAttr(e *tiledfile.Element, name string, fallback, lo, hi int) int {
	n := attribute(r, e, name, fallback, "a whole number of 32 bits", parseInt)
	if n < lo || n > hi {
		r.fail(e, "%s of <%s> is %s, and must be from %d to %d", name, e.Name, cmp.Or(e.Attr(name, ""), "missing"), lo, hi)
		return lo
	}
	return n
}

func (r *reader) countAttr(e *tiledfile.Element, name string, fallback int) int {
	return r.intAttr(e, name, fallback, -1, math.MaxInt32)
}

const numberKind = "a number below two billion"

func (r *reader) numAttr(e *tiledfile.Element, name string, fallback fixed.Num) fixed.Num {
	return attribute(r, e, name, fallback, numberKind, parseNum)
}

// numInAttr parses text, which is part of the named attribute.
func (r *reader) numInAttr(e *tiledfile.Element, name, text string) fixed.Num {
	n, ok := parseNum(text)
	if !ok {
		r.fail(e, "%s of <%s> has %.40q, which is not %s", name, e.Name, text, numberKind)
	}
	return n
}

func (r *reader) vecAttr(e *tiledfile.Element, x, y string, fallback fixed.Vec) fixed.Vec {
	return fixed.Vec{X: r.numAttr(e, x, fallback.X), Y: r.numAttr(e, y, fallback.Y)}
}

func (r *reader) boolAttr(e *tiledfile.Element, name string, fallback bool) bool {
	return attribute(r, e, name, fallback, "true or false", parseBool)
}

func (r *reader) colorAttr(e *tiledfile.Element, name string, fallback color.NRGBA) color.NRGBA {
	return attribute(r, e, name, fallback, "a colour such as #ff8800", parseColor)
}

// parseNum gives the same bits everywhere, since ParseFloat always rounds
// correctly and FromFloat only scales by a power of two.
func parseNum(text string) (fixed.Num, bool) {
	f, err := strconv.ParseFloat(text, 64)
	return fixed.FromFloat(f), err == nil && f >= -1<<31 && f < 1<<31
}

// parseInt also takes "32.0", as scripts that export maps tend to write.
func parseInt(text string) (int, bool) {
	n, ok := parseNum(text)
	return n.Floor(), ok && n%fixed.One == 0
}

func parseBool(text string) (value, ok bool) {
	value, err := strconv.ParseBool(text)
	return value, err == nil
}

// parseColor reads RRGGBB or AARRGGBB, with or without a #.
func parseColor(text string) (color.NRGBA, bool) {
	text = strings.TrimPrefix(text, "#")
	n, err := strconv.ParseUint(text, 16, 32)
	if len(text) == 6 {
		n |= 0xff << 24
	}
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: uint8(n >> 24)},
		err == nil && (len(text) == 6 || len(text) == 8)
}
