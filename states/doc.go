// Package states is the state machine that updates and draws each frame, and the screens that every game needs.
//
// A [State] has three methods: Policy, Update and Draw. It reaches the rest of the framework through its [Frame]. Assets,
// sounds and holds on game time that it takes there are released when it leaves.
//
// States never call each other. They raise signals, and a [Graph] says where each
// signal leads: to another screen, or to an overlay on top of this one. A signal
// waits until the update is over, so nothing changes under a state that is
// running. [Standard] is the graph of a whole game around a title's rules, and a
// title adds to it with [Graph.Screen] and [Graph.Overlay].
package states
