package sim

import (
	"bytes"
	"runtime"
	"testing"
	"time"
)

// FuzzReplay wraps its data in a sound file, so that it gets past the checksums
// to the records.
func FuzzReplay(f *testing.F) {
	type world struct{ Trail []int32 }
	const add Command[[]int32] = "add"
	rules := Rules[world]{History: time.Second, Step: func(w *world, t *Tick) {
		for trail := range add.Received(t) {
			w.Trail = trail[:min(len(trail), 9)]
		}
	}}
	recorder := NewRecorder(nil)
	run, err := Start(rules, Options{Recorder: recorder, Workers: 1})
	if err != nil {
		f.Fatal(err)
	}
	var in Input
	in.Players[1].Hold("jump", true)
	add.Send(&in, []int32{1, 2})
	run.Step(&in)
	f.Add(bytes.Clone(recorder.segment))
	f.Add(append(bytes.Clone(recorder.segment), recordWorld, 0xff, 0xff, 0xff, 0x7f))
	if err := run.Load(run.Save(nil)); err != nil {
		f.Fatal(err)
	}
	run.Step(&in)
	f.Add(append(recorder.segment, recordRewind, 1, recordEnd))

	f.Fuzz(func(t *testing.T, records []byte) {
		var file bytes.Buffer
		if err := newReplayWriter(&file).write(records); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		replay, err := OpenReplay(rules, &file, Options{Workers: 1})
		for err == nil && !replay.Done() {
			_, err = replay.Step()
		}
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 32<<20+uint64(len(records))<<12 {
			t.Errorf("%d bytes of records took %d bytes of memory", len(records), spent)
		}
	})
}
