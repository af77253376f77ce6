package sim

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/input"
)

// Limits on what a replay may hold. The recorder checks them too.
const (
	maxNameBytes = 1 << 10
	maxNames     = 1 << 12
	maxDataBytes = 512 << 20 // of a world, or of one tick's commands: as much as a slot holds
)

var errBadRecord = errors.New("a record makes no sense")

type byteSource interface {
	io.Reader
	io.ByteReader
}

// recordReader reads records. After an error it returns zeros, and keeps the first error.
type recordReader struct {
	from      byteSource
	unlimited bool // the records have never left this process

	err    error
	names  []input.Action
	player int
	input  Input
}

// next applies records to the input until it meets one of another kind, which it returns.
func (j *recordReader) next() (record byte, err error) {
	for {
		record = j.byte()
		if j.err != nil || !j.apply(record) {
			return record, j.err
		}
	}
}

func (j *recordReader) apply(record byte) (isInput bool) {
	actions := &j.input.Players[j.player]
	switch {
	case record >= recordLevel:
		action := j.action(uint64(record - recordLevel))
		b := actions.Button(action)
		b.Level += j.byte()
		actions.Set(action, b)
	case record >= recordRelease:
		actions.Set(j.action(uint64(record-recordRelease)), releasedButton)
	case record >= recordPress:
		actions.Set(j.action(uint64(record-recordPress)), pressedButton)
	case record == recordButton:
		action := j.action(j.unsigned())
		actions.Set(action, input.Button{Held: j.byte() != 0, Level: j.byte(), Presses: j.byte(), Releases: j.byte()})
	case record == recordName:
		j.require(j.unlimited || len(j.names) < maxNames)
		j.names = append(j.names, input.Action(j.sized(maxNameBytes)))
	case record == recordPlayer:
		if player := int(j.byte()); j.require(player < input.MaxPlayers) {
			j.player = player
		}
	case record == recordPointer:
		actions.Pointer.X += fixed.Num(j.signed()) * pointerStep
		actions.Pointer.Y += fixed.Num(j.signed()) * pointerStep
	case record == recordLength:
		j.input.DT += time.Duration(j.signed())
		j.require(j.input.DT >= 0)
	case record == recordCommands:
		j.input.data = j.sized(maxDataBytes)
	default:
		return false
	}
	return true
}

func (j *recordReader) require(ok bool) bool {
	if !ok {
		j.err = cmp.Or(j.err, errBadRecord)
	}
	return ok
}

func (j *recordReader) action(number uint64) input.Action {
	if !j.require(number < uint64(len(j.names))) {
		return ""
	}
	return j.names[number]
}

func (j *recordReader) byte() byte {
	b, err := j.from.ReadByte()
	j.err = cmp.Or(j.err, err)
	return b
}

func (j *recordReader) unsigned() uint64 {
	n, err := binary.ReadUvarint(j.from)
	j.err = cmp.Or(j.err, err)
	return n
}

func (j *recordReader) signed() int64 {
	n, err := binary.ReadVarint(j.from)
	j.err = cmp.Or(j.err, err)
	return n
}

func (j *recordReader) word() (w uint64) {
	for i := range 8 {
		w |= uint64(j.byte()) << (8 * i)
	}
	return w
}

// sized reads bytes after their length. The buffer grows only as they really
// arrive, so a false length costs nothing.
func (j *recordReader) sized(limit uint64) []byte {
	size := j.unsigned()
	if j.err != nil || !j.require(j.unlimited || size <= limit) {
		return nil
	}
	var data bytes.Buffer
	_, j.err = io.CopyN(&data, j.from, int64(size))
	return data.Bytes()
}
