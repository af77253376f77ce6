// Package input turns device events into one frozen [Snapshot] a frame.
//
// A [Control] is something physical: a key, a mouse button, a pad's button or
// one direction of its stick. An [Action] is what the player means by it, and
// [Bindings] connect the two. Screens may read either from the snapshot. Rules
// see only [Actions], so a replay does not depend on anyone's bindings.
//
// Presses and releases are counted as they arrive and not worked out by
// comparing frames, so a tap is never too short to be seen.
package input
