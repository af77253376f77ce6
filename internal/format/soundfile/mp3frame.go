package soundfile

import "encoding/binary"

// An mp3Header is the four bytes that start a frame of MPEG audio.
type mp3Header uint32

// The versions in a header.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

// mp3HeaderAt returns the header at an offset, if a valid one is there.
func mp3HeaderAt(data []byte, at int) (mp3Header, bool) {
	if at > len(data)-4 {
		return 0, false
	}
	h := mp3Header(binary.BigEndian.Uint32(data[at:]))
	return h, h>>21 == 0x7FF && h.version() != 1 && h.layer() != 4 && h>>12&15 != 15 && h>>10&3 != 3
}

func (h mp3Header) version() int { return int(h >> 19 & 3) }
func (h mp3Header) layer() int   { return 4 - int(h>>17&3) }

func (h mp3Header) channels() int {
	if h>>6&3 == 3 {
		return 1
	}
	return 2
}

func (h mp3Header) rate() int {
	return [...]int{44100, 48000, 32000}[h>>10&3] / [...]int{mpeg25: 4, mpeg2: 2, mpeg1: 1}[h.version()]
}

// frames is the number of sample frames that a frame of layer III holds.
func (h mp3Header) frames() int {
	if h.version() == mpeg1 {
		return 1152
	}
	return 576
}

// size is a layer III frame's length in bytes, or 0 in the free format.
func (h mp3Header) size() int {
	kbps := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h>>12&15]
	if h.version() == mpeg1 {
		kbps = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[h>>12&15]
	}
	if kbps == 0 {
		return 0
	}
	return h.frames()*kbps*125/h.rate() + int(h>>9&1)
}

// sideInfo returns where in the frame its side information starts and ends. The main data follows.
func (h mp3Header) sideInfo() (start, end int) {
	start = 4
	if hasChecksum := h>>16&1 == 0; hasChecksum {
		start += 2
	}
	if h.version() == mpeg1 {
		return start, start + 2 + 15*h.channels()
	}
	return start, start + 1 + 8*h.channels()
}

// matches reports whether two frames can belong to one stream.
func (h mp3Header) matches(other mp3Header) bool {
	const versionLayerRate = 0x001E0C00
	return (h^other)&versionLayerRate == 0
}

// findMP3Frame returns the offset of the first frame, from an offset on, that is followed by a matching one, or -1.
func findMP3Frame(data []byte, from int) int {
	for at := from; at < len(data); at++ {
		if h, ok := mp3HeaderAt(data, at); ok && h.layer() == 3 && h.size() > 0 {
			second, ok := mp3HeaderAt(data, at+h.size())
			if ok && second.matches(h) || at+h.size() == len(data) {
				return at
			}
		}
	}
	return -1
}

// startsAsMP3 reports whether head starts with a frame, perhaps after zeros.
func startsAsMP3(head []byte) bool {
	at := 0
	for at < len(head) && head[at] == 0 {
		at++
	}
	h, ok := mp3HeaderAt(head, at)
	return ok && h.layer() != 1 // a layer 1 header can look like UTF-16's byte-order mark
}
