package nullaudio_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/internal/backend/nullaudio"
)

func TestItDrainsInRealTimeAndBanksNoSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := nullaudio.New(time.Now)
		for range 2 {
			began := time.Now()
			for range 100 {
				d.Queue(make([][2]float32, audio.SampleRate/100))
				d.Wait(nil)
			}
			if took := time.Since(began); took != 970*time.Millisecond {
				t.Errorf("all but the last 30 ms of a second drained in %v", took)
			}
			time.Sleep(time.Hour)
		}
		if kept := d.Take(); kept != nil {
			t.Errorf("kept %d frames unasked", len(kept))
		}
	})
}

func TestStopEndsAWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, stop, began := nullaudio.New(time.Now), make(chan struct{}), time.Now()
		d.Queue(make([][2]float32, audio.SampleRate))
		close(stop)
		if d.Wait(stop); time.Since(began) != 0 {
			t.Errorf("waited %v", time.Since(began))
		}
	})
}

func Example() {
	d := nullaudio.New(time.Now)
	d.Keep(true)
	d.Queue([][2]float32{{0.5, -0.5}})
	fmt.Println(d.Take(), d.Take())
	// Output: [[0.5 -0.5]] []
}
