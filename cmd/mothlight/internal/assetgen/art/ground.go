package art

import (
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/geom"
)

const (
	tileSize = 64
	// period is the number of tiles after which the ground's textures repeat.
	period      = 4
	textureSize = tileSize * period
	// tones is the number of shades of each terrain.
	tones = 20
)

// A terrain is a kind of ground. Later ones lie over earlier ones.
type terrain uint8

const (
	turf terrain = iota
	paving
	water
	terrains
)

// A groundTile decides how a tile looks: the terrain at its corners, in reading order, and its place in the textures.
type groundTile struct {
	corners [4]terrain
	x, y    int
}

func texture(base float64) picture {
	p := newPicture(textureSize, textureSize)
	p.flood(grey(base))
	p.wrap = true
	return p
}

func (c random) texturePoint() geom.Vec {
	return v(c.between(0, textureSize), c.between(0, textureSize))
}

func turfTexture(rng random) picture {
	p := texture(0.44)
	for range 40 {
		p.glow(rng.texturePoint(), rng.between(30, 70), grey(rng.between(0.25, 0.6)).alpha(0.6))
	}
	for range 230 {
		root, tone := rng.texturePoint(), rng.between(0.55, 0.95)
		p.fill(oval(root, 6, 2), grey(0.15).alpha(0.4))
		for range 3 + rng.IntN(3) {
			tip := root.Add(geom.Polar(rng.between(7, 15), -math.Pi/2+rng.between(-0.8, 0.8)))
			p.fill(stroke(1.1, 0.2, curve(root, v(root.X, tip.Y+3), tip)...), gradient(root, tip, grey(0.36), grey(tone)))
		}
	}
	return p
}

// flagstones are paving stones: the Voronoi cells of seed points, which lie on a grid with random offsets.
type flagstones struct {
	seeds []geom.Vec
	tones []float64
}

func newFlagstones(rng random) (f flagstones) {
	const across = 8
	for i := range across * across {
		cell := v(float64(i%across)+0.5*float64(i/across%2), float64(i/across)).Scale(textureSize / across)
		f.seeds, f.tones = append(f.seeds, cell.Add(rng.inDisc(10))), append(f.tones, rng.between(0.52, 0.76))
	}
	return f
}

// at returns the vector from p to the seed of its stone, the stone's brightness at p, and how far inside the stone p is.
func (f flagstones) at(p geom.Vec) (toSeed geom.Vec, tone, depth float64) {
	first, second := math.Inf(1), math.Inf(1)
	for i, seed := range f.seeds {
		d := v(math.Remainder(seed.X-p.X, textureSize), math.Remainder(seed.Y-p.Y, textureSize))
		if length := d.Len(); length < first {
			first, second, toSeed, tone = length, first, d, f.tones[i]
		} else {
			second = min(second, length)
		}
	}
	depth = min((second-first)/2-1.3, 19-first)
	bevel := clamp(1-depth/2.5) * toSeed.Unit().Dot(v(0.4, 0.9))
	return toSeed, tone + 0.2*bevel + toSeed.Y*0.004, depth
}

func waterTexture(rng random) picture {
	p := texture(0.32)
	for range 70 {
		at, reach := rng.texturePoint(), v(rng.between(8, 30), 0)
		p.fill(leaf(at.Sub(reach), at.Add(reach), rng.between(0.7, 1.6)), grey(rng.between(0.4, 0.95)))
	}
	return p
}

type groundPainter struct {
	turf, water picture
	stones      flagstones
}

func newGroundPainter(rng random) groundPainter {
	return groundPainter{turfTexture(rng), waterTexture(rng), newFlagstones(rng)}
}

// fraction returns how much of a terrain there is at a point of the tile, from 0 to 1.
func (t groundTile) fraction(of terrain, p geom.Vec) (sum float64) {
	x, y := clamp(p.X/tileSize), clamp(p.Y/tileSize)
	for i, weight := range [4]float64{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y} {
		if t.corners[i] == of {
			sum += weight
		}
	}
	return sum
}

// paletteIndex returns the palette index of a pixel of a tile.
func (g groundPainter) paletteIndex(t groundTile, x, y int) uint8 {
	here, tx, ty := v(float64(x), float64(y)), t.x*tileSize+x, t.y*tileSize+y
	kind, tone := turf, g.turf.pixel(tx, ty).r
	// A stone is laid whole or not at all, which gives a path its ragged edge.
	if t.fraction(paving, here) > 0 {
		if toSeed, stone, depth := g.stones.at(v(float64(tx), float64(ty))); t.fraction(paving, here.Add(toSeed)) > 0.45 {
			tone = tone*0.45 + (stone-tone*0.45)*clamp(depth+0.5)
			if depth > 0 {
				kind = paving
			}
		}
	}
	const wave = 2 * math.Pi / textureSize
	wobble := 0.05*math.Sin(float64(tx+2*ty)*wave*2) + 0.04*math.Sin(float64(3*tx-ty)*wave*2)
	switch wet := (t.fraction(water, here) + wobble - 0.45) * tileSize; {
	case wet > 0:
		kind, tone = water, g.water.pixel(tx, ty).r*clamp(0.3+wet/24)+0.6*clamp(1-math.Abs(wet-3)/1.5)
	case wet > -9:
		tone *= -wet / 9
	}
	return uint8(kind)*tones + uint8(clamp(tone)*(tones-1)+0.5)
}

// groundPalette makes the ground a mask for light. The game draws its lights first and the ground over them, so brighter pixels
// are made more transparent: a blade of grass shows the lantern's light, and the gap beside it stays dark. A pixel's own colour
// is that of the terrain by moonlight.
func groundPalette(hues [terrains]rgba) (palette color.Palette) {
	for _, hue := range hues {
		for i := range tones {
			tone := float64(i) / (tones - 1)
			opacity := 1 - 0.88*tone
			palette = append(palette, hue.shade((0.25+tone)/opacity).alpha(opacity).nrgba())
		}
	}
	return palette
}

const tilesAcross = 16

func (g groundPainter) tileset(tiles []groundTile, hues [terrains]rgba) *image.Paletted {
	rows := (len(tiles) + tilesAcross - 1) / tilesAcross
	img := image.NewPaletted(image.Rect(0, 0, tilesAcross*tileSize, rows*tileSize), groundPalette(hues))
	for i, t := range tiles {
		for y := range tileSize {
			for x := range tileSize {
				img.SetColorIndex(i%tilesAcross*tileSize+x, i/tilesAcross*tileSize+y, g.paletteIndex(t, x, y))
			}
		}
	}
	return img
}
