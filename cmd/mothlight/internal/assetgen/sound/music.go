package sound

// pieces are in the order that a player hears them. Each opens with the theme A D E F, and is faster than the last.
func pieces() []piece { return []piece{lullaby(), dusk(), midnight(), swarm()} }

// ambience is the background sound of the garden: two crickets and a breeze.
func ambience(bars int, loudness float64) []part {
	return []part{
		{play: cricket, notes: rhythm(0, bars, "D8", "5..7...6...."), loudness: loudness, pan: -0.7, spread: 0.2, reverb: 0.8},
		{play: cricket, notes: rhythm(2, bars-2, "C8", ".....5...7."), loudness: loudness - 3, pan: 0.7, spread: 0.2, reverb: 0.8},
		{play: filteredNoise(2.5, 1, 1.6), notes: rhythm(0, bars, "A4", "9"), loudness: loudness + 1, spread: 0.9, reverb: 0.6},
	}
}

// lullaby is a slow waltz for music box.
func lullaby() piece {
	const verse = `A4 D5 E5 | F5:1.5 E5:.5 D5 | C5:1.5 A4:.5 C5 | G4:3 |
		A4 D5 E5 | F5:1.5 G5:.5 A5 | F5 D5 F5 | E5:3`
	const answer = `F5 A5 C6 | G5:1.5 E5:.5 G5 | A5:1.5 G5:.5 E5 | F5 E5:.5 F5:.5 D5 |
		D5 F5 G5 | A5:1.5 F5:.5 D5 | E5:1.5 D5:.5 C5 | A4:2 -`
	const under = `D5:3 | C5:2 E5 | C5:3 | A4:3 | Bb4:3 | D5:2 Bb4 | G4:3 | E4:2 -`
	return piece{
		name: "menu", tempo: 64, beats: 3, decay: 4.2, loudness: -23,
		chords: `Dm Bbmaj7 F C  Dm Gm7 Bbmaj7 Am7  Bbmaj7 C Am7 Dm  Gm7 Bbmaj7 C Am7`,
		parts: append(ambience(16, -27),
			part{play: musicBox(0.9), notes: tune(0, 0, verse+"|"+answer), pan: 0.1, spread: 0.15, reverb: 0.8, echo: 0.2},
			part{play: flute(), notes: tune(8, 0, under), loudness: -9, pan: 0.35, reverb: 0.9},
			part{play: harp(0.8), notes: arpeggio(0, 16, "A2", "024542"), loudness: -6, pan: -0.3, spread: 0.25, reverb: 0.6},
			part{play: pad(), notes: harmony("G3"), loudness: -9, spread: 0.8, reverb: 0.8},
			part{play: bass(), notes: arpeggio(0, 16, "A1", "0"), loudness: -9, reverb: 0.05},
		),
	}
}

// dusk is the first stage's music: flute over harp at a walking pace, in D Dorian.
func dusk() piece {
	const melody = `A4 D5:.5 E5:.5 F5:2 | -:.5 G5:.5 F5:.5 E5:.5 C5:1.5 A4:.5 | G4 C5:.5 D5:.5 E5:1.5 G5:.5 | D5:3 - |
		A4 D5:.5 E5:.5 F5:1.5 G5:.5 | A5:1.5 G5:.5 F5 C5 | D5:1.5 F5:.5 A5 F5 | G5:3 - |
		F5 Bb5 A5:1.5 F5:.5 | A5:1.5 G5:.5 F5 C5 | D5 G5 F5:1.5 D5:.5 | F5:1.5 E5:.5 D5 A4 |
		Bb4 D5:.5 F5:.5 A5:2 | G5:1.5 F5:.5 E5 C5 | D5:4 | -:4`
	const glints = `-:2 B5:.5 D6:.5 G6 | -:4 | -:4 | -:4 | -:2 E6:.5 D6:.5 C6 | D6:4 | C6:4 | Bb5:4 | A5:4 |
		-:4 | -:4 | -:2 A5:.5 D6:.5 E6:.5 F6:.5 | E6:1.5 C6:.5 A5:2`
	return piece{
		name: "stage1", tempo: 84, beats: 4, decay: 3.4, loudness: -22.5,
		chords: `Dm F C G  Dm F Bbmaj7 C  Bbmaj7 F Gm7 Dm  Bbmaj7 C Dm Am7`,
		parts: append(ambience(16, -29),
			part{play: flute(), notes: tune(0, 0, melody), pan: 0.1, reverb: 0.7, echo: 0.18},
			part{play: musicBox(0.7), notes: tune(3, 0, glints), loudness: -9, pan: 0.4, spread: 0.3, reverb: 1, echo: 0.35},
			part{play: harp(0.55), notes: arpeggio(0, 16, "A2", "02453542"), loudness: -3, pan: -0.3, spread: 0.3, reverb: 0.5},
			part{play: pad(), notes: harmony("G3"), loudness: -9, spread: 0.8, reverb: 0.8},
			part{play: bass(), notes: arpeggio(0, 16, "A1", "0----.2."), loudness: -5, reverb: 0.05},
			part{play: drum(0.11), notes: rhythm(4, 16, "D2", "9..5...."), loudness: -9, reverb: 0.2},
			part{play: filteredNoise(0.015, 0.025, 1), notes: rhythm(4, 15, "A8", "3.733.73"), loudness: -22, pan: 0.4, reverb: 0.3},
		),
	}
}

// midnight is the second stage's music: faster, with a marimba in threes against the beat.
func midnight() piece {
	const call = `A4:.5 D5:.5 E5:.5 F5:1.5 E5:.5 D5:.5 | A5:1.5 G5:.5 F5 E5 | F5:1.5 D5:.5 Bb4 D5 | E5:1.5 C5:.5 G4:2 |
		A4:.5 D5:.5 E5:.5 F5:1.5 G5:.5 A5:.5 | Bb5:1.5 A5:.5 G5 D5 | F5:1.5 G5:.5 F5 D5 | E5:3 -`
	const rise = `G5:1.5 F5:.5 D5 Bb4 | A4:1.5 D5:.5 F5:2 | Bb5:1.5 A5:.5 F5 D5 | C5:1.5 F5:.5 A5:2 |
		Bb5:1.5 A5:.5 G5 Bb5 | A5:1.5 F5:.5 D5 F5 | E5:2 D5:2 | C#5:2 E5 -`
	const under = `F4:4 | A4:4 | Bb4:2 F4:2 | G4:2 E4:2 | F4:4 | G4:2 Bb4:2 | D5:2 Bb4:2 | A4:3 -`
	const chords = ` Dm Dm Bbmaj7 C  Dm Gm7 Bbmaj7 Asus `
	return piece{
		name: "stage2", tempo: 108, beats: 4, decay: 2.8, loudness: -21.5,
		chords: chords + chords + `Gm7 Dm Bbmaj7 F  Gm7 Dm Asus A7`,
		parts: append(ambience(24, -31),
			part{play: musicBox(0.6), notes: together(tune(0, 0, call), tune(16, 12, rise)), loudness: -3, pan: 0.2, spread: 0.2, reverb: 0.8, echo: 0.25},
			part{play: flute(), notes: tune(8, 0, call+"|"+rise), reverb: 0.7, echo: 0.15},
			part{play: violins(), notes: together(tune(8, 0, under), tune(16, -12, rise)), loudness: -7, pan: -0.25, reverb: 0.8},
			part{play: marimba(0.16), notes: arpeggio(0, 24, "F3", "0.24.20.4.25.42."), loudness: -4, pan: -0.2, spread: 0.5, reverb: 0.4},
			part{play: pad(), notes: harmony("F3"), loudness: -9, spread: 0.8, reverb: 0.8},
			part{play: bass(), notes: arpeggio(0, 24, "A1", "0-.0-.2."), loudness: -3, reverb: 0.05},
			part{play: drum(0.11), notes: together(rhythm(0, 8, "D2", "9..6...."), rhythm(8, 24, "D2", "9..7..6.")), loudness: -5, reverb: 0.15},
			part{play: drum(0.05), notes: rhythm(8, 24, "A3", "....7.......7..4"), loudness: -11, pan: 0.3, reverb: 0.6},
			part{play: filteredNoise(0.008, 0.02, 1), notes: rhythm(4, 24, "A8", "6.34.37.6.34.374"), loudness: -19, pan: 0.4, reverb: 0.3},
		),
	}
}

// swarm is the last stage's music: the fastest, with a quiet middle that repeats the lullaby.
func swarm() piece {
	const call = `A4:.5 D5:.5 E5:.5 F5:1.5 D5 | F5:.5 G5:.5 A5:1.5 G5:.5 F5 | G5:1.5 D5:1.5 Bb4 | C#5:1.5 E5:1.5 A5 |
		A4:.5 D5:.5 E5:.5 F5:1.5 A5 | Bb5:1.5 A5:1.5 F5 | G5:1.5 E5:1.5 G5 | A5:3 -`
	const lull = `-:1 A4 D5 E5 | F5:2 E5 D5 | C5:2 A4 C5 | G4:4 | -:1 A4 D5 E5 | F5:2 G5 A5 | F5 D5 F5 G5 | E5:4`
	const climax = `D6:1.5 C6:1.5 Bb5 | C6:1.5 G5:1.5 E5 | A5:1.5 G5:.5 E5 C5 | D5:.5 E5:.5 F5:.5 A5:2.5 |
		Bb5:1.5 A5:1.5 G5 | F5:1.5 G5:1.5 Bb5 | A5:2 D6:2 | C#6:2 A5 E5`
	const chords = ` Dm Bbmaj7 Gm7 A7  Dm Bbmaj7 C Asus `
	melody := func(transpose int) noteSource { return together(tune(8, transpose, call), tune(24, transpose, climax)) }
	fill := func(bar int) noteSource {
		return together(rhythm(bar, bar+1, "D3", "........5.67...."), rhythm(bar, bar+1, "A2", "............7789"))
	}
	const gallop, offbeat = "9..7..8.9..7..65", "....9.......9..."
	return piece{
		name: "stage3", tempo: 136, beats: 4, decay: 2.3, loudness: -20.5,
		chords: chords + chords + `Dm Bbmaj7 F C  Dm Gm7 Bbmaj7 A7  Bbmaj7 C Am7 Dm  Gm7 Bbmaj7 Asus A7`,
		parts: []part{
			{play: violins(), notes: together(tune(0, -12, call), melody(0)), reverb: 0.7, pan: 0.1, echo: 0.12},
			{play: violins(), notes: melody(-12), loudness: -6, pan: -0.3, reverb: 0.7},
			{play: musicBox(0.6), notes: together(tune(8, 12, call), tune(16, 12, lull)), loudness: -6, pan: 0.3, spread: 0.2, reverb: 0.9, echo: 0.25},
			{play: flute(), notes: tune(16, 0, lull), loudness: -2, reverb: 0.8},
			{play: harp(0.2), notes: arpeggio(0, 32, "F3", "0245420245654212"), loudness: -4, pan: -0.2, spread: 0.6, reverb: 0.4},
			{play: pad(), notes: harmony("F3"), loudness: -8, spread: 0.8, reverb: 0.8},
			{play: bass(), notes: together(arpeggio(0, 16, "A1", "0.00.04.0.00.02."), arpeggio(16, 24, "A1", "0"), arpeggio(24, 32, "A1", "0.00.04.0.00.42.")), loudness: -3, reverb: 0.05},
			{play: drum(0.09), notes: together(rhythm(0, 16, "A1", gallop), rhythm(16, 24, "A1", "75......"), rhythm(24, 32, "A1", gallop)), loudness: -3, reverb: 0.15},
			{play: drum(0.1), notes: together(fill(7), fill(15), fill(23), fill(31)), loudness: -5, spread: 0.5, reverb: 0.5},
			{play: filteredNoise(0.002, 0.045, 0.7), notes: together(rhythm(4, 16, "A6", offbeat), rhythm(24, 32, "A6", offbeat)), loudness: -12, pan: -0.1, reverb: 0.6},
			{play: filteredNoise(0.006, 0.016, 1), notes: rhythm(0, 32, "A8", "6384638463846385"), loudness: -18, pan: 0.4, reverb: 0.3},
			{play: filteredNoise(1.7, 0.25, 3), notes: together(rhythm(7, 8, "A6", "7"), rhythm(23, 24, "A6", "9"), rhythm(31, 32, "A6", "7")), loudness: -15, spread: 0.4, reverb: 0.9},
		},
	}
}
