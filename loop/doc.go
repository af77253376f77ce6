// Package loop decides when frames and ticks happen.
//
// There are two clocks. The [RealClock] never stops, and menus and sound follow
// it. The [GameClock] is real time scaled by a speed and stopped by holds, and
// ticks follow that. A state's [Policy] says how its ticks relate to frames, as
// one of six loops ([Mode]), and how often it is drawn. Whichever it picks,
// drawing gets a [View] of the world, so one drawing function serves them all.
//
// [Stepper] and [Runner] implement the loops. The stock states use them, and a title needs them only to run a second world
// of its own, as examples/loops does.
package loop
