package sim

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
)

// A replay, and the rewind history, is a list of records: each is one of these bytes and then its operands. The records
// before a tick say how its input differs from the last tick's after [Input.Settle]. Never change a value.
const (
	recordTick     = 0x00 // run a tick
	recordName     = 0x01 // text: the action with the next number
	recordPlayer   = 0x02 // byte: whom the records that follow are about
	recordButton   = 0x03 // varint action; bytes held, level, presses, releases
	recordPointer  = 0x04 // two signed varints: the move, in pointer steps
	recordLength   = 0x05 // signed varint: the change of DT, in nanoseconds
	recordCommands = 0x06 // bytes
	recordTitle    = 0x07 // text name; signed varints version and Hz; 8 bytes of level hash
	recordSeed     = 0x08 // 8 bytes: start a new world
	recordWorld    = 0x09 // bytes: load a save
	recordRewind   = 0x0a // varint: go back so many ticks
	recordHash     = 0x0b // 8 bytes: the hash of the world now
	recordEnd      = 0x0c
	recordApply    = 0x0d // run a step of no length
	recordPart     = 0x0e // text path; 8 bytes of hash: a part that this segment uses from the next step on
	recordSetup    = 0x0f // bytes: the setup of the new world that follows

	recordCheckedTick = 0x10 // plus the low four bits of the hash after the tick

	recordReload = 0x20 // the next segment began because level data changed
	recordShared = 0x21 // bytes: adopt a world with its rewind history

	// Short forms of recordButton, plus an action's number if it is below shortActions.
	recordPress   = 0x40
	recordRelease = 0x80
	recordLevel   = 0xc0 // byte: the change of level
	shortActions  = 0x40
)

const pointerStep = fixed.One / 256

var (
	pressedButton  = input.Button{Held: true, Level: input.FullLevel, Presses: 1}
	releasedButton = input.Button{Releases: 1}
)

func roundPointers(in *Input) {
	for i := range in.Players {
		p := &in.Players[i].Pointer
		p.X, p.Y = p.X&^(pointerStep-1), p.Y&^(pointerStep-1)
	}
}

// inputEncoder writes ticks' input as records.
type inputEncoder struct {
	names  []input.Action
	player int
	last   [input.MaxPlayers]input.Actions
	dt     time.Duration
}

func (j *inputEncoder) reset() { *j = inputEncoder{names: j.names[:0]} }

// appendStep appends the input of a step, and then kind, which is recordTick or recordApply.
func (j *inputEncoder) appendStep(out []byte, kind byte, in *Input) []byte {
	if kind == recordTick {
		for player := range in.Players {
			out = j.appendPlayer(out, player, &in.Players[player])
		}
		if in.DT != j.dt {
			out = binary.AppendVarint(append(out, recordLength), int64(in.DT-j.dt))
			j.dt = in.DT
		}
	}
	if len(in.data) > 0 {
		out = appendSized(append(out, recordCommands), in.data)
	}
	return append(out, kind)
}

func appendParts(out []byte, parts []partHash) []byte {
	for _, part := range parts {
		out = binary.LittleEndian.AppendUint64(appendSized(append(out, recordPart), part.path), part.hash)
	}
	return out
}

func (j *inputEncoder) appendPlayer(out []byte, player int, now *input.Actions) []byte {
	last, start := &j.last[player], len(out)
	if player != j.player {
		out = append(out, recordPlayer, byte(player))
	}
	unchanged := len(out)
	for action, was := range last.All() {
		if now.Button(action) == (input.Button{}) {
			out = j.appendButton(out, action, was, input.Button{})
		}
	}
	for action, is := range now.All() {
		if was := last.Button(action); is != was {
			out = j.appendButton(out, action, was, is)
		}
	}
	if now.Pointer != last.Pointer {
		out = binary.AppendVarint(append(out, recordPointer), int64(now.Pointer.X/pointerStep-last.Pointer.X/pointerStep))
		out = binary.AppendVarint(out, int64(now.Pointer.Y/pointerStep-last.Pointer.Y/pointerStep))
	}
	if len(out) == unchanged {
		return out[:start]
	}
	j.player, *last = player, *now
	last.Settle()
	return out
}

func (j *inputEncoder) appendButton(out []byte, action input.Action, was, is input.Button) []byte {
	number := slices.Index(j.names, action)
	if number < 0 {
		number, j.names = len(j.names), append(j.names, action)
		out = appendSized(append(out, recordName), action)
	}
	if number < shortActions {
		switch is {
		case pressedButton:
			return append(out, recordPress+byte(number))
		case releasedButton:
			return append(out, recordRelease+byte(number))
		case input.Button{Held: was.Held, Level: is.Level}:
			return append(out, recordLevel+byte(number), is.Level-was.Level)
		}
	}
	var held byte
	if is.Held {
		held = 1
	}
	return append(binary.AppendUvarint(append(out, recordButton), uint64(number)), held, is.Level, is.Presses, is.Releases)
}
