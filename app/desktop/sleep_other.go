//go:build !linux && !js

package desktop

import "time"

const spinMargin = time.Millisecond

func disableTimerSlack() {}

type sleeper struct{}

func (sleeper) sleep(length time.Duration) { time.Sleep(length) }
