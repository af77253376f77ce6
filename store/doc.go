// Package store keeps a game's settings and saves so that they survive a crash,
// a full disk and a second running copy.
//
// A [Store] never stops a game from running. Writes return at once and are
// carried out by one goroutine, which replaces each file whole or not at all.
// Whatever goes wrong is logged and becomes a [Notice], which the main thread
// collects with [Store.Poll] and shows to the player.
//
// It holds three things: [Settings], in a TOML file that people may edit; slots, which are named saves ([Store.Save],
// [Store.Load], [Store.List]); and a title's other data, such as best scores ([Store.WriteData], [Store.ReadData]). Slots and
// data carry a checksum, and fall back to their previous copy when it does not match.
package store
