package pace_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/pace"
)

// unknownRateDisplay is a display that does not tell its rate.
type unknownRateDisplay struct {
	pacer   pace.Pacer
	now     time.Duration
	refresh time.Duration // 0 if presenting does not wait
	cost    time.Duration // of a frame, give or take a tenth
	random  *rand.Rand
}

func newUnreported(refresh, cost time.Duration) *unknownRateDisplay {
	d := &unknownRateDisplay{refresh: refresh, cost: cost, random: rand.New(rand.NewPCG(1, 2))}
	d.pacer.SetDisplay(0, true)
	return d
}

// run returns the frames in a length of time, and the age of the last one's input when it was shown.
func (d *unknownRateDisplay) run(length time.Duration) (frames int, age time.Duration) {
	for end := d.now + length; d.now < end; frames++ {
		began := max(d.now, d.pacer.Deadline(0))
		d.pacer.Begin(began, 0)
		drawn := began + d.cost*time.Duration(90+d.random.IntN(21))/100
		d.now = drawn
		if d.refresh > 0 && d.pacer.VSync(0) {
			wakingLate := time.Duration(d.random.IntN(200)) * time.Microsecond
			d.now = (drawn + d.refresh).Truncate(d.refresh) + wakingLate
		}
		d.pacer.Presented(drawn, d.now, 0)
		age = d.now - began
	}
	return frames, age
}

func (d *unknownRateDisplay) want(t *testing.T, rate int, vsync bool) (age time.Duration) {
	t.Helper()
	d.run(4 * time.Second)
	frames, age := d.run(10 * time.Second)
	if frames < 10*rate-1 || frames > 10*rate+1 || d.pacer.VSync(0) != vsync {
		t.Errorf("with a refresh of %v and frames of %v: %d frames in 10 s and vsync %v, want %d and %v",
			d.refresh, d.cost, frames, d.pacer.VSync(0), 10*rate, vsync)
	}
	return age
}

func TestAnUnreportedRefreshIsMeasured(t *testing.T) {
	for _, rate := range []int{50, 60, 75, 120, 144, 165, 240, 360} {
		refresh := time.Second / time.Duration(rate)
		if age := newUnreported(refresh, time.Millisecond).want(t, rate, true); age > 4500*time.Microsecond {
			t.Errorf("at %d Hz, input is %v old", rate, age)
		}
		newUnreported(refresh, refresh*3/4).want(t, rate, true)
	}
}

func TestSteadyFramesAreNotTakenForADisplay(t *testing.T) {
	for cost := 250 * time.Microsecond; cost < 15*time.Millisecond; cost += 250 * time.Microsecond {
		newUnreported(0, cost).want(t, 60, false)
	}
}

func TestSDLsImitationOfVSyncIsDroppedInHalfASecond(t *testing.T) {
	d := newUnreported(16*time.Millisecond, time.Millisecond)
	if d.run(time.Second / 2); d.pacer.VSync(0) {
		t.Error("it is still taken for vsync")
	}
	d.want(t, 60, false)
}

func TestTheMeasuredRefreshFollowsTheWindowToAnotherDisplay(t *testing.T) {
	d := newUnreported(0, time.Millisecond)
	for _, rate := range []int{60, 144, 60, 165} {
		d.refresh = time.Second / time.Duration(rate)
		d.want(t, rate, true)
	}
}

func TestSlowFramesDoNotLowerTheMeasuredRefresh(t *testing.T) {
	d := newUnreported(time.Second/144, time.Millisecond)
	d.want(t, 144, true)
	d.cost = 10 * time.Millisecond
	d.want(t, 72, true)
	d.cost = time.Millisecond
	d.want(t, 144, true)
}

func TestABusySpellDoesNotCostVSync(t *testing.T) {
	d := newUnreported(time.Second/144, time.Millisecond)
	for range 5 {
		for range 60 { // presenting returns whenever the scheduler lets it
			began := max(d.now, d.pacer.Deadline(0))
			d.pacer.Begin(began, 0)
			d.now = began + 5*time.Millisecond
			d.pacer.Presented(began, d.now, 0)
		}
		d.want(t, 144, true)
	}
}

func TestFramesOnDemandAreNotMeasured(t *testing.T) {
	d := newUnreported(time.Second/144, time.Millisecond)
	for range 200 { // the pointer moves over a menu
		d.now += 2 * d.refresh
		d.pacer.Begin(d.now-time.Millisecond, 0)
		d.pacer.Presented(d.now, d.now, 0)
	}
	d.want(t, 144, true)
}
