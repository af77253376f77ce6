// Package app is the frame: it waits, reads input, moves the clocks, takes what
// has loaded, updates, makes transitions and draws, over and over.
//
// A title describes itself in a [Config] and hands that to desktop.Main, or in a
// test to apptest.Start. Both call [Run], each with its own [Platform]. Run also
// gives every title the same command line, frame graph (F3), screenshots (F12)
// and crash reports.
package app
