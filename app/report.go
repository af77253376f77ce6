package app

import (
	"encoding/json"
	"fmt"
	"io"
)

// status is one line of --report.
type status struct {
	Event string  `json:"event"`
	Name  string  `json:"name,omitempty"`
	State string  `json:"state"`
	Frame int64   `json:"frame"`
	Tick  int64   `json:"tick"`
	Real  float64 `json:"real_s"`
	Game  float64 `json:"game_s"`
	Audio float64 `json:"audio_s"`
	Hash  string  `json:"hash"`
}

func (a *app) status(event, name string) status {
	world := a.machine.Progress(a.report.out != nil)
	return status{
		Event: event, Name: name, State: a.state, Frame: a.frames, Tick: world.Tick, Hash: world.Hash,
		Real: a.Clock.Now().Seconds(), Game: world.Time.Seconds(), Audio: a.Mixer.Stats().Handed.Seconds(),
	}
}

// report writes each line at once. After a failure the game goes on, and ends with the error.
type report struct {
	out io.Writer
	err error
}

func (r *report) write(s status) {
	if r.out == nil || r.err != nil {
		return
	}
	if err := json.NewEncoder(r.out).Encode(s); err != nil {
		r.err = fmt.Errorf("--report: %w", err)
	}
}
