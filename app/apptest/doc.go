// Package apptest runs a whole title in a test, with no window or cgo, on a fake clock.
//
// Time stands still between calls. [Game.Run] advances it, and before every frame the loader, the mixer and the simulation
// have finished all the work that they can. So a test gives the same result on any machine, and never sleeps.
package apptest
