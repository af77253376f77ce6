// Package lowpriority lowers the operating system's priority for a goroutine's thread. With a decoder on every core, that
// is what lets the main thread finish its frames on time.
package lowpriority
