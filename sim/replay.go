package sim

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// Replay plays a recording back through the rules.
type Replay[W any] struct {
	run          *Run[W]
	records      recordReader
	next         byte // the record of the tick whose input has been read
	rulesChecked bool
	started      bool
	jumped       bool
	done         bool
	cut          bool
	events       Events
}

// Divergence means that the rules no longer give the world that was recorded.
type Divergence struct {
	// Tick is the first tick that is seen to differ. A replay keeps four bits of
	// each tick's hash, so one time in sixteen the true first is a tick earlier.
	Tick int64
}

func (d *Divergence) Error() string {
	return fmt.Sprintf("the world differs from the recording at tick %d", d.Tick)
}

// OpenReplay reads a replay up to its first world. The seed in options is ignored. Close the replay's run when done.
func OpenReplay[W any](rules Rules[W], file io.Reader, options Options) (*Replay[W], error) {
	records, err := openReplayFile(file)
	if err != nil {
		return nil, err
	}
	run, err := prepare(rules, options)
	if err != nil {
		return nil, err
	}
	opened := false
	defer run.closeUnless(&opened)
	p := &Replay[W]{run: run, records: recordReader{from: bufio.NewReader(records)}}
	err = p.readAhead()
	switch {
	case err != nil:
	case !p.started && p.cut:
		err = errors.New("the replay is cut short before its first world")
	case !p.started:
		err = errors.New("the replay is empty: no game was started while it was recorded")
	default:
		p.jumped = false
		opened = true
		return p, nil
	}
	return nil, err
}

// Run returns the run that the replay steps.
func (p *Replay[W]) Run() *Run[W] { return p.run }

// Done reports whether the last tick has been played.
func (p *Replay[W]) Done() bool { return p.done }

// CutShort reports whether the replay is done because its file stops in the
// middle, as after a crash.
func (p *Replay[W]) CutShort() bool { return p.cut }

// Input returns the input of the next tick.
func (p *Replay[W]) Input() *Input { return &p.records.input }

// Step plays the next tick, and any load or rewind that was recorded after it.
// The error is a [*Divergence], or says what is wrong with the file.
func (p *Replay[W]) Step() (Outcome, error) {
	if p.done {
		return Outcome{}, io.EOF
	}
	outcome := p.run.Step(&p.records.input)
	p.records.input.Settle()
	p.events.Clear()
	p.events.Append(outcome.Events) // a new segment would clear the run's own
	outcome.Events = &p.events
	if p.next != recordTick && p.next-recordCheckedTick != byte(p.run.Hash()&0xf) {
		p.done = true
		return outcome, &Divergence{p.run.Tick()}
	}
	err := p.readAhead()
	outcome.Jumped, p.jumped = outcome.Jumped || p.jumped, false
	return outcome, err
}

// readAhead applies records until it reaches the next tick's. It leaves that tick's input in p.records.
func (p *Replay[W]) readAhead() error {
	for !p.done {
		record, err := p.records.next()
		if err == nil {
			if record == recordTick || record&0xf0 == recordCheckedTick {
				if p.next = record; p.records.require(p.started) {
					return nil
				}
			} else if err = p.playRecord(record); err != nil {
				p.done = true
				return err
			}
		}
		if err = p.records.err; err != nil {
			if p.done, p.cut = true, isCut(err); !p.cut {
				return fmt.Errorf("the replay is damaged after tick %d: %w", p.run.Tick(), err)
			}
		}
	}
	return nil
}

// playRecord plays a record that is not input. It returns an error of playing, and leaves one of reading in the reader.
func (p *Replay[W]) playRecord(record byte) error {
	j := &p.records
	switch record {
	case recordTitle:
		recorded := rulesID{string(j.sized(maxNameBytes)), int(j.signed()), int(j.signed()), j.word()}
		if j.err == nil {
			*j = recordReader{from: j.from}
			return p.checkRules(recorded)
		}
	case recordSeed:
		if seed := j.word(); j.require(p.rulesChecked) && j.err == nil {
			p.run.start(seed)
			p.started, p.jumped = true, true
		}
	case recordWorld:
		if save := j.sized(maxDataBytes); j.require(p.rulesChecked) && j.err == nil {
			p.started, p.jumped = true, true
			err := p.run.Load(save)
			p.run.waiting = Commands{} // the tick that took them has them in its input
			return err
		}
	case recordRewind:
		if ticks := int64(j.unsigned()); j.require(p.started) && j.err == nil {
			p.jumped = true
			return p.run.RewindTo(p.run.Tick() - ticks)
		}
	case recordHash:
		if hash := j.word(); j.err == nil && hash != p.run.Hash() {
			return &Divergence{p.run.Tick()}
		}
	case recordEnd:
		p.done = true
	default:
		j.require(false)
	}
	return nil
}

func (p *Replay[W]) checkRules(recorded rulesID) error {
	ours := p.run.rulesID()
	ours.version = p.run.rules.Version
	switch {
	case recorded.name != ours.name:
		return fmt.Errorf("the replay is of another title: %q, not %q", recorded.name, ours.name)
	case recorded.version > ours.version || recorded.version < p.run.rules.OldestReplay:
		return fmt.Errorf("the replay is of version %d of the rules of %q, and this is version %d",
			recorded.version, ours.name, ours.version)
	case recorded.hz != ours.hz:
		return fmt.Errorf("the replay ticks at %d Hz, and the rules at %d", recorded.hz, ours.hz)
	case recorded.level != ours.level:
		return errors.New("the replay was recorded with other level data")
	}
	p.rulesChecked, p.run.tick.Version = true, recorded.version
	return nil
}
