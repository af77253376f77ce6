package pace_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/internal/pace"
)

// fakeDisplay is a 60 Hz display whose present returns at a refresh, on paper.
type fakeDisplay struct {
	pacer    pace.Pacer
	now      time.Duration
	cpu, gpu time.Duration
}

const refresh = time.Second / 60

func newScreen(cpu, gpu time.Duration) *fakeDisplay {
	s := &fakeDisplay{cpu: cpu, gpu: gpu}
	s.pacer.SetDisplay(refresh, true)
	return s
}

// run returns the frames that missed a refresh, the age of the last one's input
// when it was shown, and the worst error in how long a frame counted as.
func (s *fakeDisplay) run(frames int) (missed int, age, judder time.Duration) {
	for range frames {
		last := s.now
		began := max(s.now, s.pacer.Deadline(0))
		judder = max(judder, (s.pacer.Begin(began, 0) - refresh).Abs())
		s.now = (began + s.cpu + s.gpu + refresh).Truncate(refresh)
		s.pacer.Presented(began+s.cpu, s.now, 0)
		if age = s.now - began; s.now-last > refresh {
			missed++
		}
	}
	return missed, age, judder
}

func TestUnderVSyncInputIsReadLate(t *testing.T) {
	s := newScreen(time.Millisecond, time.Millisecond)
	s.run(1)
	if missed, age, judder := s.run(600); missed > 0 || age > 4*time.Millisecond || judder > time.Millisecond {
		t.Errorf("%d frames missed, input is %v old, and a frame counted %v wrong", missed, age, judder)
	}
}

func TestADearerFrameMissesOnce(t *testing.T) {
	s := newScreen(time.Millisecond, time.Millisecond)
	s.run(600)
	s.cpu = 9 * time.Millisecond
	if missed, age, _ := s.run(3600); missed != 1 || age > 13*time.Millisecond {
		t.Errorf("%d frames missed, and input is %v old", missed, age)
	}
}

func TestWorkOnTheGPUIsLearnedFromMisses(t *testing.T) {
	for gpu := 3 * time.Millisecond; gpu <= 15*time.Millisecond; gpu += 2 * time.Millisecond {
		s := newScreen(time.Millisecond, gpu)
		s.run(600)
		if missed, _, _ := s.run(36_000); missed > 10 {
			t.Errorf("with %v on the GPU, %d frames missed in ten minutes", gpu, missed)
		}
	}
}

func TestAHiccupNowAndThenDoesNotCostTheLateStart(t *testing.T) {
	s := newScreen(time.Millisecond, time.Millisecond)
	s.run(600)
	for range 20 {
		s.gpu = 20 * time.Millisecond
		s.run(1)
		s.gpu = time.Millisecond
		if _, age, _ := s.run(1); age != refresh {
			t.Fatalf("the frame after a miss began %v before its refresh, and not at once", age)
		}
		if missed, age, _ := s.run(600); missed > 0 || age > 4*time.Millisecond {
			t.Fatalf("ten seconds after a hiccup, %d frames have missed and input is %v old", missed, age)
		}
	}
}
