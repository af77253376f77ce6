package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/escapement/escapement/internal/timeslice"
)

const (
	oggHeader    = 27
	oggContinued = 0x01 // flags of a page
	oggFirst     = 0x02
	oggLast      = 0x04
	oggMore      = 255 // the size of a segment whose packet goes on
)

// An oggPage is a run of segments from one of the streams in a file.
type oggPage struct {
	flags    byte
	granule  int64 // frames complete by the end of the page, or -1
	serial   uint32
	sequence uint32
	checksum uint32
	segments []byte // their sizes
	body     []byte
	size     int
}

func readOggPage(data []byte) (oggPage, error) {
	le := binary.LittleEndian
	if len(data) < oggHeader || len(data) < oggHeader+int(data[26]) {
		return oggPage{}, errCutShort
	}
	p := oggPage{
		flags: data[5], granule: int64(le.Uint64(data[6:])),
		serial: le.Uint32(data[14:]), sequence: le.Uint32(data[18:]), checksum: le.Uint32(data[22:]),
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

// An oggCodec is a format that a stream may hold. parse is nil if we do not read it.
type oggCodec struct {
	name  string
	parse func(*File, *oggPackets) error
}

// identifyOggCodec looks at a stream's first packet. The name is empty if the stream is not sound.
func identifyOggCodec(packet []byte) oggCodec {
	switch {
	case has(packet, 0, "\x01vorbis"):
		return oggCodec{"Ogg Vorbis", (*File).parseVorbis}
	case has(packet, 0, "OpusHead"):
		return oggCodec{"Opus", (*File).parseOpus}
	case has(packet, 0, "\x7FFLAC"), has(packet, 0, "fLaC"):
		return oggCodec{"FLAC in Ogg", (*File).parseOggFLAC}
	case has(packet, 0, "Speex"):
		return oggCodec{name: "Speex"}
	}
	return oggCodec{}
}

// An oggStream is one stream of sound. Its data runs from its first page to its last, and may include other streams' pages.
type oggStream struct {
	codec  oggCodec
	data   []byte
	serial uint32
	links  int // the streams in its chain
}

func (f *File) parseOgg(data []byte) error {
	streams, err := splitOgg(data)
	if len(streams) > 0 {
		f.format = streams[0].codec.name
	}
	if err != nil {
		return err
	}
	links := make([]File, len(streams))
	for i, s := range streams {
		if s.codec.parse == nil {
			f.format = "Ogg"
			return unsupportedError(format{name: s.codec.name}, data)
		}
		s.links = len(streams)
		if err := s.codec.parse(&links[i], &oggPackets{oggStream: s}); errors.Is(err, io.EOF) {
			return errCutShort
		} else if err != nil {
			return err
		}
	}
	f.chain(links)
	return nil
}

// nextOggPage returns the offset of the first page from an offset on, or the end. Players skip what lies between pages.
func nextOggPage(data []byte, from int) int {
	if skip := bytes.Index(data[from:], []byte("OggS")); skip >= 0 {
		return from + skip
	}
	return len(data)
}

// splitOgg returns the streams of sound that follow one another in data, and checks every page of them. Of streams that
// play at the same time it takes the first. On an error it still returns those that it found.
func splitOgg(data []byte) (streams []*oggStream, err error) {
	var s *oggStream
	var start, end int // of s
	var last oggPage   // of s
	var started, unfinished, opening bool
	for at := 0; at < len(data); at = nextOggPage(data, at) {
		timeslice.Yield()
		// After a stream's end may come a tag, or the rest of a longer file that this one was written over.
		mayBeJunk := last.flags&oggLast != 0 && !has(data, at, "OggS\x00\x02") // unless it starts another
		p, err := readOggPage(data[at:])
		if err != nil && mayBeJunk {
			break
		} else if err != nil {
			return streams, err
		}
		// Streams that play at the same time have all their first pages together.
		first := p.flags&oggFirst != 0
		if codec := identifyOggCodec(p.body); first && !opening && codec.name != "" {
			if len(streams) == maxLinks {
				return streams, errTooManyLinks
			}
			s, start, started, opening = &oggStream{codec: codec, serial: p.serial}, at, false, true
			streams = append(streams, s)
		}
		opening = opening && first
		if s != nil && p.serial == s.serial {
			// A recording of a broadcast joins the stream late, after its headers.
			if started && p.sequence != last.sequence+1 || oggChecksum(data[at:at+p.size]) != p.checksum {
				if mayBeJunk {
					break
				}
				return streams, fmt.Errorf("damaged at the page at byte %d", at)
			}
			if len(p.segments) > 0 {
				unfinished = p.segments[len(p.segments)-1] == oggMore
			}
			last, end, started = p, at+p.size, started || p.granule > 0
			s.data = data[start:end]
		}
		at += p.size
	}
	// Not every encoder marks its last page. Without the mark, only a tag or another stream's page may follow.
	rest := data[end:]
	switch whole := last.flags&oggLast != 0 || len(rest) == 0 || has(rest, 0, "OggS") || startsAsTag(rest); {
	case s == nil:
		return nil, errors.New("it holds no Vorbis, Opus or FLAC")
	case unfinished || !whole:
		return streams, errCutShort
	}
	return streams, nil
}
