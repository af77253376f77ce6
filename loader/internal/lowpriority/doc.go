// Package lowpriority makes a goroutine give way to the rest of the program. With
// a decoder on every core, that is what lets the main thread keep its deadlines.
package lowpriority
