// Package sim is where a title's rules live: one Step function over one plain
// value, the world.
//
// A world is made of numbers, strings, arrays, slices and structs. From its type the package derives how to copy, hash and
// store it, which gives smooth drawing, saves, replays and rewind. In return the rules must read only the world and what a
// [Tick] gives them (input, commands, Rand and level data), and affect only the world and the Tick (events, signals, and
// requests for a speed or a rewind). Package simtest checks that.
//
// Most titles need only [Rules], [Tick] and [Smooth]. A [Run] steps the rules by hand, which suits tests and tools.
//
// A save goes like this. [Run.Save] encodes the world with a description of its type. Package states gives those bytes to
// package store, which writes them in the background. To load, [Rules.Decode] matches the stored fields to today's by name,
// and [Run.Restore] replaces the world.
package sim
