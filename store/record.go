package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"time"
)

// Why a slot or data cannot be loaded. One that was never saved gives [io/fs.ErrNotExist].
var (
	ErrDamaged = errors.New("the file is damaged")
	ErrTooNew  = errors.New("the file is from a newer version of the game")
)

const (
	recordMagic   = "ESCSAVE\n"
	recordFormat  = 1
	maxRecordSize = 512 << 20
)

// A record is the content of a .save file; docs/storage.md gives the layout. Every format keeps the magic and format number at
// the start and the checksum at the end, which is how a newer file is told from a damaged one.
type record struct {
	name, summary      string
	version            uint32
	time               time.Time
	thumbnail, payload []byte
}

type recordHeader struct {
	Magic           [8]byte
	Format, Version uint32
	Seconds         int64
	Nanoseconds     uint32
	Lengths         [4]uint32
}

func (r record) encode() ([]byte, error) {
	header := recordHeader{
		Magic: [8]byte([]byte(recordMagic)), Format: recordFormat, Version: r.version,
		Seconds: r.time.Unix(), Nanoseconds: uint32(r.time.Nanosecond()),
	}
	parts := [...][]byte{[]byte(r.name), []byte(r.summary), r.thumbnail, r.payload}
	size := int64(binary.Size(header) + crc32.Size)
	for i, part := range parts {
		header.Lengths[i] = uint32(len(part))
		size += int64(len(part))
	}
	if size > maxRecordSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxRecordSize>>20)
	}
	content, err := binary.Append(make([]byte, 0, size), binary.LittleEndian, header)
	for _, part := range parts {
		content = append(content, part...)
	}
	return binary.LittleEndian.AppendUint32(content, crc32.ChecksumIEEE(content)), err
}

func decodeRecord(content []byte) (record, error) {
	if len(content) < len(recordMagic)+4+crc32.Size {
		return record{}, fmt.Errorf("%w: it is empty or cut short", ErrDamaged)
	}
	body, checksum := content[:len(content)-crc32.Size], content[len(content)-crc32.Size:]
	switch format := binary.LittleEndian.Uint32(body[len(recordMagic):]); {
	case !bytes.HasPrefix(body, []byte(recordMagic)):
		return record{}, fmt.Errorf("%w: it does not start as a save does", ErrDamaged)
	case crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(checksum):
		return record{}, fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	case format > recordFormat:
		return record{}, fmt.Errorf("%w: its format is %d, and this one reads up to %d", ErrTooNew, format, recordFormat)
	}
	var header recordHeader
	size, err := binary.Decode(body, binary.LittleEndian, &header)
	if err != nil {
		return record{}, fmt.Errorf("%w: its header is cut short", ErrDamaged)
	}
	var parts [len(header.Lengths)][]byte
	rest := body[size:]
	for i, length := range header.Lengths {
		if int64(length) > int64(len(rest)) {
			return record{}, fmt.Errorf("%w: a part is longer than the file", ErrDamaged)
		}
		parts[i], rest = rest[:length:length], rest[length:]
	}
	return record{
		name: string(parts[0]), summary: string(parts[1]), thumbnail: parts[2], payload: parts[3],
		version: header.Version, time: time.Unix(header.Seconds, int64(header.Nanoseconds)),
	}, nil
}
