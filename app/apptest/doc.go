// Package apptest runs a whole title in a test, with no window, on a clock that
// the test turns.
//
// Time stands still between calls. [Game.Run] moves it on, and before every frame
// the loader, the mixer and the simulation have done all that they can. So a test
// is exact, passes or fails the same on any machine, and takes no longer than its
// work. It needs no cgo.
package apptest
