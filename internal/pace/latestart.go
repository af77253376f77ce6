package pace

import "time"

const (
	// leastMargin is what is always left between the end of drawing and the display's refresh.
	leastMargin = 2500 * time.Microsecond
	// Each frame takes 1/peakDecay off lateStart.slowest, and 1/marginDecay off lateStart.margin.
	peakDecay   = 128
	marginDecay = 16384
	// Each frame moves the delay 1/approachDivisor of the way to the longest safe one. Starting from zero also lets the
	// driver's frame queue fill before vsync is tested.
	approachDivisor = 16
	// A single missed refresh is ignored if the frame was drawn in time, since a busy compositor causes one now and then. A
	// second within missWindow frames widens the margin.
	missWindow = 180
)

// lateStart learns how long a frame under vsync can wait before it reads its input.
// Without it, input is a whole refresh old by the time that it is shown.
type lateStart struct {
	presented time.Duration
	delay     time.Duration // from presented to the start of the next frame
	applied   time.Duration // the delay of the frame that began last

	slowest    time.Duration // the time of the slowest recent frame
	margin     time.Duration // for work that cannot be seen from here, such as the GPU's
	recentMiss int           // frames left of the missWindow after a missed refresh
}

func (l *lateStart) start() time.Duration { return l.presented + l.delay }

// shift returns how much more this frame was delayed than the one before.
func (l *lateStart) shift() time.Duration {
	shift := l.delay - l.applied
	l.applied = l.delay
	return shift
}

func (l *lateStart) learn(began, drawn, presented, period time.Duration) {
	due, planned := l.presented+period, l.start()
	l.presented = presented
	if began > due { // the app was idle, so this says nothing about how long frames take
		l.delay = 0
		return
	}
	l.slowest = min(max(l.slowest-l.slowest/peakDecay, drawn-min(planned, began)), period)
	l.margin -= l.margin / marginDecay
	l.recentMiss = max(l.recentMiss-1, 0)

	if presented > due+period/2 {
		if l.delay > 0 && drawn+leastMargin/2 < due { // it was drawn in time, and missed all the same
			if l.recentMiss > 0 {
				l.margin += (period - l.delay) / 2
			}
			l.recentMiss = missWindow
		}
		l.delay = 0
		return
	}
	safe := max(period-l.slowest-l.margin-leastMargin, 0)
	l.delay = min(l.delay+(safe-l.delay)/approachDivisor, safe)
}
