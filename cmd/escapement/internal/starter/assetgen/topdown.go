package main

import (
	"image"
	"image/color"
	"math"

	"github.com/escapement/escapement/gfx"
)

const (
	crabBody = `
		..kRrwkrrwkrRk..
		...krrrrrrrrk...
		..kRrrrkkrrrRk..
		...kRRrrrrRRk...`
	crabOpen = `
		.kk.k......k.kk.
		krrkrk....krkrrk
		krrrrkkkkkkrrrrk
		.kRRkwwrrwwkRRk.` + crabBody + `
		..RskkkkkkkksR..
		.RssRssssssRssR.
		...ssssssssss...`
	crabShut = `
		..kk........kk..
		.krrk......krrk.
		krrrrkkkkkkrrrrk
		.kRRkwwrrwwkRRk.` + crabBody + `
		.RRskkkkkkkksRR.
		..sRssssssssRs..
		...ssssssssss...`
	urchinBody = `
		...PPpppPP...
		..PPpppppPP..
		PPPpwkpwkpPPP
		..PpwwpwwpP..
		...PPpppPP...`
	urchinUpright = `
		......P......
		..P...P...P..
		...P.PPP.P...` + urchinBody + `
		...PsPPPsP...
		..PsssPsssP..
		....ssPss....`
	urchinTurned = `
		....P...P....
		....P...P....
		.PP.PPPPP.PP.` + urchinBody + `
		.PPsPPPPPsPP.
		..ssPsssPss..
		....PsssP....`
	pearlBody = `
		.LwwwwlL.
		.LlwwllL.
		.LlllllL.
		..LlllL..
		.ssLLLss.
		..sssss..`
	pearl      = "......... ...LLL... ..LwwlL.." + pearlBody
	pearlGlint = ".......w. ...LLLwww ..LwwlLw." + pearlBody
	heart      = ".kkk.kkk. krrrkrrrk krwrrrrRk krrrrrrRk .krrrrRk. ..krrRk.. ...kRk... ....k...."

	starfish = "...o... ...o... ooooooo .ooyoo. ..ooo.. .oo.oo. .o...o."
	weed     = "..g..g. g.g.g.. .gG.G.g .GGGGG. sssssss"
	pebbles  = ".bb.... bbbb... ssss.bb .....ss"
)

func topdown() files {
	f := files{
		"icon.png":  icon(sprite(crabOpen), gfx.Hex(0xf2d9a0)),
		"beach.png": encode(beach()),
		"chime.wav": chime(),
		"sting.wav": wav(note{0, 0.3, 330, 90}, note{0, 0.3, 349, 100}),
	}
	f.addSheet(
		tag{"crab", 180, []string{crabOpen, crabShut}},
		tag{"urchin", 140, []string{urchinUpright, urchinTurned}},
		tag{"pearl", 300, []string{pearl, pearl, pearlGlint}},
		tag{"heart", 100, []string{heart}},
	)
	return f
}

// beach is an island that holds the rules' rectangle of sand.
func beach() *image.NRGBA {
	img := paint(320, 180, func(x, y int) color.NRGBA {
		dx, dy := max(math.Abs(float64(x-160))-128, 0), max(math.Abs(float64(y-93))-56, 0)
		offshore := math.Hypot(dx, dy) - 17 + math.Sin(float64(x)/9) + math.Sin(float64(y)/7+float64(x)/23)
		ripple := math.Sin(float64(y)/2+2*math.Sin(float64(x)/17)) > 0.93 && noise(x/9, y/12) < 45
		switch {
		case offshore > 7 && noise(x/4, y) < 3:
			return gfx.Hex(0x3f9cba)
		case offshore > 7:
			return gfx.Hex(0x21709c)
		case offshore > 2:
			return gfx.Hex(0x45b5c4)
		case offshore > 0:
			return gfx.Hex(0xeafaf5)
		case offshore > -5:
			return gfx.Hex(0xd9b77e)
		case ripple || noise(x, y) < 2:
			return gfx.Hex(0xe6c88e)
		}
		return gfx.Hex(0xf2d9a0)
	})
	for i, at := range []image.Point{{40, 34}, {262, 136}, {96, 132}, {270, 30}, {24, 120}, {170, 26}, {200, 142}} {
		faded := sprite([]string{starfish, weed, pebbles}[i%3])
		for alpha := 3; alpha < len(faded.Pix); alpha += 4 {
			faded.Pix[alpha] /= 2 // so that nobody tries to pick it up
		}
		drawOnto(img, faded, at.X, at.Y)
	}
	return img
}
