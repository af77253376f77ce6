package pace

import "time"

const (
	// leastMargin is what is always left between the end of drawing and the display's refresh.
	leastMargin = 2500 * time.Microsecond
	// Each frame forgets one of these shares of the slowest frame and of the margin that misses have added.
	peakDecay   = 128
	marginDecay = 16384
	// The delay closes this share of the way to what is safe in each frame. Beginning
	// from none also lets a driver's queue fill before vsync is judged.
	approachDivisor = 16
	// A miss that drawing does not explain is ignored, since a busy compositor
	// causes one now and then, unless another follows within so many frames.
	missWindow = 180
)

// lateStart learns how long a frame under vsync can wait before it reads its input.
// Without it, input is a whole refresh old by the time that it is shown.
type lateStart struct {
	presented time.Duration
	delay     time.Duration // from then to the start of the next frame
	applied   time.Duration // the delay of the frame that began last

	slowest    time.Duration // the time of the slowest recent frame
	margin     time.Duration // for work that cannot be seen from here, such as the GPU's
	recentMiss int           // how many of missWindow are left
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
	if began > due { // the app was at rest, which says nothing about frames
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
