package scene

import (
	"image/color"
	"math"

	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/sim"
)

var (
	shadow              = gfx.Alpha(gfx.Hex(0x0c2418), 0.28)
	bark, straw, autumn = gfx.Hex(0x6b4a32), gfx.Hex(0xb9a566), gfx.Hex(0xf0923a)
	deepLeaf, sunnyLeaf = gfx.Hex(0x2c7a3f), gfx.Hex(0x9fd65c)
	deepPine, sunnyPine = gfx.Hex(0x17544a), gfx.Hex(0x3f9a6e)
	petals              = [...]color.NRGBA{gfx.Hex(0xfff6e8), gfx.Hex(0xffd84d), gfx.Hex(0xff9ec4), gfx.Hex(0xc3aaff)}
)

// A plantBuilder makes one plant's geometry. The same genes always give the same plant.
type plantBuilder struct {
	mesh  *gfx.Mesh
	genes sim.Rand
	stage uint8
	size  float64 // about 1 when grown
}

func buildPlant(mesh *gfx.Mesh, shape forest.Shape) {
	mesh.Clear()
	b := plantBuilder{mesh: mesh, genes: sim.NewRand(uint64(shape.Genes)), stage: shape.Stage}
	b.size = float64(min(shape.Stage, forest.Grown)+1) / (forest.Grown + 1) * b.vary(0.8, 1.15)
	root := geom.V(b.vary(-9, 9), b.vary(-7, 7))
	switch shape.Kind {
	case forest.Flower:
		b.flower(root)
	case forest.Oak:
		mesh.Sprite(root.Add(geom.V(4*b.size, 0)), brushSprite(disc, 32*b.size, 12*b.size, shadow))
		b.branch(root, -math.Pi/2, 13*b.size, 2)
	case forest.Pine:
		mesh.Sprite(root.Add(geom.V(3*b.size, 0)), brushSprite(disc, 24*b.size, 9*b.size, shadow))
		b.pine(root)
	}
}

func (b *plantBuilder) vary(lo, hi float64) float64 {
	return lo + (hi-lo)*float64(b.genes.IntN(256))/255
}

// stem adds a tapering line, and returns its tip.
func (b *plantBuilder) stem(from geom.Vec, angle, length, width float64, tint color.NRGBA) geom.Vec {
	s := brushSprite(cone, width, length*1.3, tint)
	s.Rotation = angle + math.Pi/2
	b.mesh.Sprite(from.Add(geom.Polar(length*0.62, angle)), s)
	return from.Add(geom.Polar(length, angle))
}

func (b *plantBuilder) flower(root geom.Vec) {
	petal, leaf := petals[b.genes.IntN(len(petals))], gfx.Mix(deepLeaf, sunnyLeaf, b.vary(0.1, 0.9))
	if b.stage == forest.Withered {
		leaf = straw
	}
	for i := range 3 {
		tip := b.stem(root, -math.Pi/2+float64(i-1)*b.vary(0.4, 0.7), b.vary(5, 8)*b.size+1, 2.2, leaf)
		if int(b.stage) >= forest.Grown+i && b.stage < forest.Withered {
			b.mesh.Sprite(tip, brushSprite(disc, 3.6, 3.2, petal))
		}
	}
}

// branch forks until it ends in leaves, which turn orange in the oak's last stage and then fall.
func (b *plantBuilder) branch(from geom.Vec, angle, length float64, forks int) {
	tip := b.stem(from, angle, length, length/2.6, bark)
	if forks > 0 {
		b.branch(tip, angle+b.vary(0.45, 0.9), length*b.vary(0.5, 0.7), forks-1)
		b.branch(tip, angle-b.vary(0.45, 0.9), length*b.vary(0.5, 0.7), forks-1)
	}
	leaf, width := gfx.Mix(deepLeaf, sunnyLeaf, b.vary(0, 0.35)+0.3*float64(forks)), b.vary(13, 18)*b.size
	if b.stage == forest.Withered-1 {
		leaf = gfx.Mix(leaf, autumn, 0.85)
	}
	if b.stage < forest.Withered {
		b.mesh.Sprite(tip.Add(geom.V(0, -5*float64(forks)*b.size)), brushSprite(disc, width, width*0.9, leaf))
	}
}

func (b *plantBuilder) pine(root geom.Vec) {
	b.stem(root, -math.Pi/2, 16*b.size, 4*b.size, bark)
	hue := b.vary(0, 0.4)
	for i := range 4 {
		tier := float64(i)
		leaf := gfx.Mix(deepPine, sunnyPine, hue+0.2*tier)
		if b.stage == forest.Withered {
			leaf = gfx.Mix(leaf, bark, 0.8)
		}
		b.mesh.Sprite(root.Add(geom.V(0, -(13+7*tier)*b.size)), brushSprite(cone, (25-4.5*tier)*b.size, (18-tier)*b.size, leaf))
	}
}
