package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/escapement/escapement/gfx"
)

const (
	mouseBody = `
		..kkk....kkk....
		.kllLk..kllLk...
		.klolkkkklolk...
		.kloolllllolk...
		..kllllllllk....
		...kllkllklkk...
		...kllkllkllrk..
		...kLlllwwwkk...
		.k..krrrrrk.....
		kok.kRrrrrrk....
		kokkLllwwRlk....
		.kokLllwwwk.....
		..kkLLllwwk.....`
	mouseStand  = mouseBody + " ....kokkkok..... ...skkssskks.... ....sssssss....."
	mouseStride = mouseBody + " ...kokkkkkok.... ...kksssssskk... ....sssssss....."
	mouseGather = mouseBody + " .....kokok...... ...sskkkksss.... ....sssssss....."

	owlHead = " .kk........kk. .kbkkkkkkkkbk. .kbbbbbbbbbbk. kbwwwwbbwwwwbk "
	owlBody = `
		kbbwwbyybwwbbk
		kObbbbyobbbbOk
		kOObyybbyybOOk
		kOOybyyyybyOOk
		kOOyyybbyyyOOk
		.kObybyybybOk.
		..kbbyyyybbk..
		.sskookkookss.
		..ssssssssss..`
	owl      = owlHead + "kbwwkwbbwkwwbk kbwwkwbbwkwwbk" + owlBody
	owlBlink = owlHead + "kbwwwwbbwwwwbk kbwkkwbbwkkwbk" + owlBody
	mole     = `
		....kkkkkk....
		...kggggggk...
		.kkGGGGGGGGkk.
		..kPPPPPPPPk..
		..kPwkPPwkPk..
		..kPPPooPPPk..
		.kPPPPwwPPPPk.
		kooPPPPPPPPook
		kkkkkkkkkkkkkk
		krrwwrrwwrrwwk
		krrwwrrwwrrwwk
		kbbbbbbbbbbbbk
		kbkkkkkkkkkkbk
		kkkssssssssskk`
	snail = `
		.k..k..........
		kwkkwk..kkkk...
		.kgkgk.kooook..
		.kgggkkoOOOook.
		.kgggkoOooyOok.
		.kkggkoOoOoOok.
		.kgggkoOOOooOk.
		.kggggkooooOk..
		..kGggggggggggk
		.sskkkkkkkkkkks`
	beetle = `
		..k..........k..
		.kwk........kwk.
		.kwk.kkkkkk.kwk.
		..kwkLLLLLLkwk..
		...kLLllLLLLk...
		.kkLLlLLkLLLLkk.
		k.kLLLLLkLLLLk.k
		.kkPLLLLkLLLPkk.
		k.kPPkkkkkkPPk.k
		..kPkPPPPPPkPk..
		.kkkPyrPPryPkkk.
		k.skPPPPPPPPks.k
		..sskkkkkkkkss..
		....ssssssss....`
	toadHead = `
		..kkk......kkk..
		.kyyyk....kyyyk.
		.kykykkkkkkykyk.
		.kgyggggggggygk.
		kggggGggggGggggk
		kgkkkkkkkkkkkkgk`
	toadFeet = `
		kGggyyyyyyyyggGk
		kGGkgyyyyyygkGGk
		kGGGkggggggkGGGk
		skkkkkkkkkkkkkks
		.ssssssssssssss.`
	toad        = toadHead + " kggyyyyooyyyyggk kGgyyyorroyyygGk kGgyyyyooyyyygGk" + toadFeet
	toadGlowing = toadHead + " kggyyyooooyyyggk kGgyyorwwroyygGk kGgyyyooooyyygGk" + toadFeet

	lampPost  = " ..kkkkk.. ...kbk... ...kbk... ...kbk... ...kbk... ..kbbbk.. .skkkkks. ..sssss.."
	lampDark  = "....k.... ..kkkkk.. .kbbbbbk. .kPPPPPk. .kPLPPPk. .kPPPPPk. .kPPkPPk." + lampPost
	lampLit   = "....k.... ..kkkkk.. .kbbbbbk. .kyywyyk. .kywwwyk. .kywwwyk. .koywyok." + lampPost
	purse     = "..k.k.k.. ..kykyk.. ...krk... ..kbbbk.. .kbbybbk. kbbyyybbk kbbbybbOk .kbbbbOk. sskkkkkss"
	coin      = "..kkkk.. .kyyyyk. kywyyyok kywyyyok kyyyyyok kyyyyook .kooook. ..kkkk.."
	needle    = ".......kk. ......kwlk .....klkLk ....kwlLk. ...kwlkk.. ..kwlk.... .kwlk..... kwlk...... kkk......."
	helmet    = "....kk.... ....kbk... ..kkkbkk.. .kbobbobk. kbobbobbOk kbbobbobOk kOOOOOOOOk .kkkkkkkk."
	speechDot = ".kkkkkkk. kwwwwwwwk kwkwkwkwk kwwwwwwwk .kkkwkkk. ....k...."
	crystals  = "....l.... ...lwL... .l.lwL... lwLlwL.l. lwLlwLlwL .lLllLlL. sssssssss"
)

// In a plan # is a tree or a rock, ~ water, : a path, * flowers or crystals, and H each quarter of a house. Any other letter
// is one of the room's objects.
const (
	villagePlan = `
		######################
		###*..............*###
		##.HH....HH.....HH..##
		#..HH.*..HH..*..HH...#
		#...:.....:......m...#
		#.*.:...o.l......:..##
		#...::::::::::::::::ab
		#.......:s::::::::::::
		#.~~~...::.....*....##
		#~~~~~.....HH.....*..#
		##~~~..*...HH......###
		######################`
	woodPlan = `
		##################################
		####*..####......###########b#####
		###.n...##..*..#...#######.:a:.###
		###.....#.....###...#####..:::..##
		####.:.##..:::::::..######.::.*.##
		##...:.....:..~~~:...######:######
		#..*.:.#...:.~~~~::..######e######
		dc::::::::::.~~~~~:...#####:.#####
		::::....##....~~~.::::::::::..*###
		##....*####.......*...#.....#...##
		###.....###..###.....###...###..##
		####.#...#..#####...#####.####..##
		###..##....###*..#...#######...###
		##.p.###*.####.q....#######.r.####
		###.##########...#################
		##################################`
	cavePlan = `
		######################
		#####*...####*.....*##
		###...~~..###...t...##
		##.u.~~~~..##*.....*##
		###..~~~~...###.:.####
		####..~~..*..##.:.####
		###*.......:::::::.###
		####...:::::..~~....##
		#####..:..##.~~~~..*##
		#####*.a.####.~~..####
		######.:.#############
		#######b##############`
)

// A room is a map, with a tileset of its own.
type room struct {
	name, plan   string
	ground, path color.NRGBA
	wall, decor  *image.NRGBA
	// objects gives the attributes of each letter of the plan.
	objects map[rune]string
}

func adventure() files {
	f := files{
		"icon.png":  icon(sprite(mouseStand), gfx.Hex(0x3f9150)),
		"chime.wav": chime(),
		"blip.wav":  wav(note{0, 0.06, 520, 560}),
		"hit.wav":   wav(note{0, 0.16, 240, 70}, note{0, 0.08, 700, 180}),
		"tune.wav":  wav(note{0, 0.2, 523, 523}, note{0.13, 0.2, 659, 659}, note{0.26, 0.2, 784, 784}, note{0.39, 0.5, 1047, 1047}),
	}
	f.addSheet(
		tag{"stand", 100, []string{mouseStand}},
		tag{"walk", 110, []string{mouseStride, mouseStand, mouseGather, mouseStand}},
		tag{"Owl", 400, []string{owl, owl, owl, owl, owl, owlBlink}},
		tag{"Mole", 100, []string{mole}},
		tag{"Snail", 100, []string{snail}},
		tag{"Beetle", 300, []string{beetle, ". . " + beetle}},
		tag{"Toad", 450, []string{toad, toadGlowing}},
		tag{"Lamp", 100, []string{lampDark}},
		tag{"lit", 100, []string{lampLit}},
		tag{"Purse", 100, []string{purse}},
		tag{"coin", 100, []string{coin}},
		tag{"Berry", 100, []string{berry}},
		tag{"Needle", 100, []string{needle}},
		tag{"Helmet", 100, []string{helmet}},
		tag{"speech", 400, []string{speechDot + " . .", speechDot}},
	)
	thing := func(name string) string {
		return fmt.Sprintf(`name=%q type="Thing"`, name)
	}
	door := func(to string) string { return fmt.Sprintf(`name=%q type="Door"`, to) }
	for _, r := range []room{
		{"village", villagePlan, gfx.Hex(0x74b85c), gfx.Hex(0xd9b77e), boulder(0x2c6e49, 0x3f9150, 0x5fb058), sprite(flowers), map[rune]string{
			's': `name="start"`, 'a': `name="from wood"`, 'b': door("wood"), 'o': thing("Owl"), 'm': thing("Mole"), 'l': thing("Lamp"),
		}},
		{"wood", woodPlan, gfx.Hex(0x4c8f58), gfx.Hex(0xa08a5c), boulder(0x1a4040, 0x25604a, 0x38804e), sprite(flowers), map[rune]string{
			'c': `name="start"`, 'd': door("village"), 'a': `name="from cave"`, 'b': door("cave"), 'n': thing("Snail"), 'e': thing("Beetle"),
			'p': thing("Purse 1"), 'q': thing("Purse 2"), 'r': thing("Purse 3"),
		}},
		{"cave", cavePlan, gfx.Hex(0x554a70), gfx.Hex(0x6c6088), boulder(0x221a34, 0x352a4e, 0x483c66), sprite(crystals), map[rune]string{
			'a': `name="start"`, 'b': door("wood"), 't': thing("Toad"), 'u': thing("Purse 4"),
		}},
	} {
		f["rooms/"+r.name+".png"] = encode(r.tileset())
		f["rooms/"+r.name+".tmx"] = r.tiledMap()
	}
	return f
}

// boulder is a ball that is lit from the top left. In green it is a tree.
func boulder(dark, middle, light uint32) *image.NRGBA {
	return paint(cell, cell, func(x, y int) color.NRGBA {
		fromLight := math.Hypot(float64(x-5), float64(y-4)) + float64(noise(x/2, y/2))/40
		switch {
		case math.Hypot(float64(x)-7.5, float64(y)-7.5) > 8.6:
			return gfx.Alpha(gfx.Hex(dark), 0.45)
		case fromLight < 5:
			return gfx.Hex(light)
		case fromLight < 10:
			return gfx.Hex(middle)
		}
		return gfx.Hex(dark)
	})
}

// toadstool is a house of two cells by two.
func toadstool() *image.NRGBA {
	colours := palette()
	return paint(2*cell, 2*cell, func(x, y int) color.NRGBA {
		across := math.Abs(float64(x) - 15.5)
		from := func(cx, cy int) float64 { return math.Hypot(float64(x-cx), float64(y-cy)) }
		switch roof := math.Hypot(across, float64(y-16)); {
		case y <= 17 && roof > 16, y > 17 && across > 10:
			return color.NRGBA{}
		case y <= 17 && roof > 15, y == 17, y > 17 && across > 9, y == 31:
			return colours['k']
		case from(9, 9) < 2.5, from(18, 5) < 2.1, from(24, 11) < 2.5, from(15, 12) < 1.5:
			return colours['w']
		case y < 15:
			return colours['r']
		case y < 17:
			return colours['R']
		case math.Hypot(across, float64(min(y-25, 0))) < 3.6:
			return colours['b']
		case y < 20:
			return gfx.Hex(0xd9b77e)
		}
		return gfx.Hex(0xf2e2bc)
	})
}

// The tiles of a room, by their numbers in its map. A house has four.
const (
	groundTile = iota + 1
	pathTile
	decorTile
	wallTile
	waterTile
	houseTile
)

func (r room) tileset() *image.NRGBA {
	speckled := func(base color.NRGBA, length int) *image.NRGBA {
		return paint(cell, cell, func(x, y int) color.NRGBA {
			if noise(x/length+7, y) < 4 {
				return gfx.Mix(base, palette()['w'], 0.14)
			}
			return base
		})
	}
	decor, house := speckled(r.ground, 1), toadstool()
	drawOnto(decor, r.decor, 0, 0)
	cells := []*image.NRGBA{speckled(r.ground, 1), speckled(r.path, 2), decor, r.wall, speckled(gfx.Mix(r.ground, gfx.Hex(0x2a7cc0), 0.8), 4)}
	for i := range 4 {
		cells = append(cells, paint(cell, cell, func(x, y int) color.NRGBA { return house.NRGBAAt(i%2*cell+x, i/2*cell+y) }))
	}
	return joinCells(cells...)
}

// tiledMap writes the plan as Tiled would.
func (r room) tiledMap() []byte {
	rows := strings.Fields(r.plan)
	var ground, walls, objects strings.Builder
	id := 1
	for y, row := range rows {
		for x, letter := range row {
			floor, wall := groundTile, 0
			switch letter {
			case '#':
				wall = wallTile
			case '~':
				wall = waterTile
			case 'H':
				wall = houseTile + strings.Count(row[x-1:x], "H") + 2*strings.Count(rows[y-1][x:x+1], "H")
			case '*':
				floor = decorTile
			case ':', 'a', 'b', 'c', 'd', 'e', 's':
				floor = pathTile
			}
			if attributes, ok := r.objects[letter]; ok {
				height := cell
				if strings.Contains(attributes, "Door") && y+1 < len(rows) && (x == 0 || x == len(row)-1) {
					height = 2 * cell // a road that leaves by the side is two cells wide
				}
				fmt.Fprintf(&objects, "  <object id=\"%d\" %s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n", id, attributes, x*cell, y*cell, cell, height)
				id++
			}
			fmt.Fprint(&ground, floor, ",")
			fmt.Fprint(&walls, wall, ",")
		}
		ground.WriteString("\n")
		walls.WriteString("\n")
	}
	return fmt.Appendf(nil, roomTMX, len(rows[0]), len(rows), id, r.name,
		strings.TrimSuffix(ground.String(), ",\n"), strings.TrimSuffix(walls.String(), ",\n"), objects.String())
}

const roomTMX = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%[1]d" height="%[2]d" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="%[3]d">
 <tileset firstgid="1" name="%[4]s" tilewidth="16" tileheight="16" tilecount="9" columns="9">
  <image source="%[4]s.png" width="144" height="16"/>
 </tileset>
 <layer id="1" name="Ground" width="%[1]d" height="%[2]d">
  <data encoding="csv">
%[5]s
</data>
 </layer>
 <layer id="2" name="Walls" width="%[1]d" height="%[2]d">
  <data encoding="csv">
%[6]s
</data>
 </layer>
 <objectgroup id="3" name="Objects">
%[7]s </objectgroup>
</map>
`
