// Package sim is where a title's rules live: one Step function over one plain
// value, the world.
//
// A world is numbers, strings, arrays, slices and structs of those. From its
// type the package derives how to copy, hash and store it, and from that come
// smooth drawing, saves, replays and rewind. In return the rules keep one
// promise: the world changes only through what a [Tick] hands them (input,
// commands, Rand and level data), and they speak only through it (events,
// signals, and requests for a speed or a rewind). Package simtest checks that.
//
// Most titles need only [Rules], [Tick] and [Smooth]. A [Run] steps the rules by
// hand, which suits tests and tools.
package sim
