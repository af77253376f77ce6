package soundfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	oggHeader = 27
	oggFirst  = 0x02 // flags of a page
	oggLast   = 0x04
	oggMore   = 255 // the size of a segment whose packet goes on
)

// An oggPage is a run of segments from one of the streams in a file. Pages are read here, not by jfreymuth/oggvorbis, so
// that a file is checked and indexed once, when it loads: one that is cut short or damaged fails then, all its readers
// seek by that index, and its setup header can be checked before the codec sees it (see checkSetupHeader).
type oggPage struct {
	flags    byte
	granule  int64 // frames complete by the end of the page, or -1
	serial   uint32
	sequence uint32
	segments []byte // their sizes
	body     []byte
	size     int
}

func readOggPage(data []byte) (oggPage, error) {
	le := binary.LittleEndian
	if len(data) < oggHeader || len(data) < oggHeader+int(data[26]) {
		return oggPage{}, errCutShort
	}
	if !has(data, 0, "OggS") {
		return oggPage{}, errors.New("damaged: a page is out of place")
	}
	p := oggPage{
		flags: data[5], granule: int64(le.Uint64(data[6:])),
		serial: le.Uint32(data[14:]), sequence: le.Uint32(data[18:]),
		segments: data[oggHeader:][:data[26]],
	}
	start := oggHeader + len(p.segments)
	p.size = start
	for _, size := range p.segments {
		p.size += int(size)
	}
	if p.size > len(data) {
		return oggPage{}, errCutShort
	}
	p.body = data[start:p.size]
	return p, nil
}

var oggCRCTable = func() (table [256]uint32) {
	for i := range table {
		crc := uint32(i) << 24
		for range 8 {
			crc = crc<<1 ^ crc>>31*0x04C11DB7
		}
		table[i] = crc
	}
	return table
}()

// oggChecksum sums a page as if its own checksum were zero. Package crc32 has only the bit-reversed kind.
func oggChecksum(page []byte) (crc uint32) {
	for _, part := range [...][]byte{page[:22], {0, 0, 0, 0}, page[26:]} {
		for _, b := range part {
			crc = crc<<8 ^ oggCRCTable[byte(crc>>24)^b]
		}
	}
	return crc
}

// An oggPosition is a segment, by its number in the page at an offset.
type oggPosition struct{ page, segment int }

// An oggSeekPoint says that the packet at a position ends at a granule position, which is Ogg's count of frames.
type oggSeekPoint struct {
	oggPosition
	granule int64
}

// An oggStream is the Vorbis stream of a file, with a seek point for each page that ends a packet.
type oggStream struct {
	data       []byte
	serial     uint32
	seekPoints []oggSeekPoint
}

// indexOgg checks every page of the first Vorbis stream in data.
func indexOgg(data []byte) (*oggStream, error) {
	var s *oggStream
	var packet oggPosition // where the packet in progress began
	var sequence uint32
	unfinished := false
	for at := 0; at < len(data); {
		p, err := readOggPage(data[at:])
		if err != nil {
			return nil, err
		}
		if s == nil && p.flags&oggFirst != 0 && has(p.body, 0, "\x01vorbis") {
			s, sequence = &oggStream{serial: p.serial}, p.sequence
		}
		if s == nil || p.serial != s.serial {
			at += p.size
			continue
		}
		// A recording of a broadcast joins the stream late, after its headers.
		started := len(s.seekPoints) > 0 && s.seekPoints[len(s.seekPoints)-1].granule > 0
		if started && p.sequence != sequence || oggChecksum(data[at:at+p.size]) != binary.LittleEndian.Uint32(data[at+22:]) {
			return nil, fmt.Errorf("damaged at the page at byte %d", at)
		}
		sequence = p.sequence + 1
		mark := oggSeekPoint{granule: -1}
		for i, size := range p.segments {
			if !unfinished {
				packet = oggPosition{at, i}
			}
			if unfinished = size == oggMore; !unfinished {
				mark = oggSeekPoint{packet, p.granule}
			}
		}
		if mark.granule >= 0 {
			s.seekPoints = append(s.seekPoints, mark)
		}
		at += p.size
		s.data = data[:at]
		if p.flags&oggLast != 0 {
			if has(data, at, "OggS") && has(data, at+28, "\x01vorbis") {
				return nil, errors.New("several streams in a chain are not supported: export it as one")
			}
			break
		}
	}
	switch {
	case s == nil:
		return nil, errors.New("this Ogg file holds something other than Vorbis")
	case unfinished || len(s.seekPoints) == 0:
		return nil, errCutShort
	}
	return s, nil
}

// oggPackets reads the packets of an indexed stream.
type oggPackets struct {
	*oggStream
	at       oggPosition // of the packet last read
	page     int
	pageSize int
	segment  int
	segments []byte
	body     []byte
	packet   []byte
}

func (r *oggPackets) moveTo(place oggPosition) error {
	p, err := readOggPage(r.data[place.page:])
	if err != nil {
		return err
	}
	r.page, r.pageSize, r.segment, r.segments, r.body = place.page, p.size, place.segment, p.segments, p.body
	if p.serial != r.serial {
		r.segments = nil
		return nil
	}
	for _, size := range p.segments[:place.segment] {
		r.body = r.body[size:]
	}
	return nil
}

// read returns the next packet, which is valid until the next call.
func (r *oggPackets) read() ([]byte, error) {
	r.packet = r.packet[:0]
	for {
		for r.segment >= len(r.segments) {
			if r.page+r.pageSize >= len(r.data) {
				return nil, io.EOF
			}
			if err := r.moveTo(oggPosition{page: r.page + r.pageSize}); err != nil {
				return nil, err
			}
		}
		if len(r.packet) == 0 {
			r.at = oggPosition{r.page, r.segment}
		}
		size := r.segments[r.segment]
		r.packet = append(r.packet, r.body[:size]...)
		r.segment, r.body = r.segment+1, r.body[size:]
		if size < oggMore {
			return r.packet, nil
		}
	}
}
