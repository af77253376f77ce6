// Package audio mixes a game's sound.
//
// There are two kinds of [Clip]: a [Sound] is decoded whole and costs nothing
// to start, and [Music] is decoded as it plays. Each state of a game has a
// [Player], which starts clips and any beep.Streamer, and tidies them away
// when the state leaves. What is started is a [Voice] on a [Bus].
//
// The [Mixer] runs on a goroutine of its own and feeds a [Device]. Every call
// here only leaves it a note, so a frame never waits for sound, and sound goes
// on when frames stall or the game is paused. Every change of level is a short
// ramp, so nothing clicks, and a limiter turns down a mix that would clip.
package audio
