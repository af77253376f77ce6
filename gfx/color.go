package gfx

import "image/color"

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{255, 255, 255, 255}
)

// Hex returns the opaque colour written as 0xRRGGBB.
func Hex(rgb uint32) color.NRGBA {
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
}

// Alpha returns c with its opacity multiplied by alpha, from 0 to 1.
func Alpha(c color.Color, alpha float64) color.NRGBA { return fade(straight(c), alpha) }

// Mix returns the colour that is the fraction t of the way from a to b.
func Mix(a, b color.Color, t float64) color.NRGBA { return mix(straight(a), straight(b), t) }

func mix(a, b color.NRGBA, t float64) color.NRGBA {
	a, b = matchTransparent(a, b)
	t = clamp01(t)
	lerp := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*t + 0.5) }
	return color.NRGBA{lerp(a.R, b.R), lerp(a.G, b.G), lerp(a.B, b.B), lerp(a.A, b.A)}
}

// matchTransparent gives a wholly transparent end of a blend the colour of the other,
// so that fading to color.Transparent does not pass through grey.
func matchTransparent(a, b color.NRGBA) (color.NRGBA, color.NRGBA) {
	if a.A == 0 {
		return fade(b, 0), b
	}
	if b.A == 0 {
		return a, fade(a, 0)
	}
	return a, b
}

func fade(c color.NRGBA, alpha float64) color.NRGBA {
	c.A = uint8(float64(c.A)*clamp01(alpha) + 0.5)
	return c
}

// straight returns c with its colour not premultiplied by alpha. Nil is white.
func straight(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case nil:
		return white
	case color.NRGBA:
		return c
	}
	return unmultiply(channels(c))
}

// unmultiply divides colour by alpha. It clamps, since invalid values such as color.RGBA{255, 0, 0, 128} are a common mistake.
func unmultiply(r, g, b, a uint32) color.NRGBA {
	switch a {
	case 0:
		return color.NRGBA{}
	case 0xffff:
		return color.NRGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), 255}
	}
	part := func(x uint32) uint8 { return uint8(min(x, a) * 0xffff / a >> 8) }
	return color.NRGBA{part(r), part(g), part(b), uint8(a >> 8)}
}

// clamp01 takes NaN to 0.
func clamp01(x float64) float64 {
	if x >= 1 {
		return 1
	}
	if x > 0 {
		return x
	}
	return 0
}
