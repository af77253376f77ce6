// Package input turns device events into one frozen [Snapshot] a frame.
//
// A [Control] is something physical: a key, a mouse button, a pad's (gamepad's) button or one direction of its stick. An
// [Action] is what the player means by it, and [Bindings] connect the two. States may read either from the snapshot. Rules see
// only [Actions], so a replay does not depend on anyone's bindings.
//
// Input is reported for a span of time: one frame or one tick. Presses and releases are counted as they arrive, so even a tap
// that begins and ends within one span is seen.
package input
