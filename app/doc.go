// Package app is the main loop. In each frame it waits, reads input, advances the clocks, collects loaded assets, updates
// the states, makes their transitions and draws.
//
// A title describes itself in a [Config] and hands that to desktop.Main, or in a
// test to apptest.Start. Both call [Run], each with its own [Platform]. Run also
// gives every title the same command line, frame graph (F3), screenshots (F12)
// and crash reports.
package app
