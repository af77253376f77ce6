// Package states is the machine that each frame is handed to, and the screens
// that every game needs.
//
// A [State] is three methods: a policy, an update and a draw. It reaches the rest
// of the framework through its [Frame], and whatever it takes there (assets,
// sounds, holds on game time) is given back when it leaves.
//
// States never call each other. They raise signals, and a [Graph] says where each
// signal leads: to another screen, or to an overlay on top of this one. A signal
// waits until the update is over, so nothing changes under a state that is
// running. [Standard] is the graph of a whole game around a title's rules, and a
// title adds to it with [Graph.Screen] and [Graph.Overlay].
package states
