//go:build !linux && !windows

package lowpriority

// Enter does nothing here: without cgo, a priority can be set only for the whole process.
func Enter() {}
