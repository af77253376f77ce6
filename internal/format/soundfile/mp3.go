package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// mp3Latency is the delay, in sample frames, that every MP3 decoder adds at the start.
const mp3Latency = 529

// An mp3File is what the decoders of one file share.
type mp3File struct {
	data   []byte
	header mp3Header // of the first frame
	starts []int     // of every frame of sound
	delay  int64     // decoded frames that come before the sound
}

func (f *File) parseMP3(data []byte) error {
	if h, ok := mp3HeaderAt(data, 0); ok && h.layer() != 3 {
		return fmt.Errorf("MPEG layer %d is not supported: export it as %s", h.layer(), readable)
	} else if ok && h.size() == 0 {
		return errors.New("the free-format bit rate is not supported")
	}
	at := findMP3Frame(data, 0)
	if at < 0 {
		return fmt.Errorf("%w, or not MP3: it has no whole frame", errCutShort)
	}
	m := &mp3File{data: data}
	m.header, _ = mp3HeaderAt(data, at)
	f.Rate, f.Channels = m.header.rate(), m.header.channels()
	if f.Rate == 8000 {
		return errors.New("8000 Hz (MPEG 2.5) is not supported: export it at 11025 Hz or more")
	}
	channels, err := m.index(at)
	if err != nil {
		return err
	}
	f.Channels = channels

	info, tagged := readXing(m.frame(0), m.header)
	if tagged {
		m.starts = m.starts[1:]
	}
	// Encoders disagree on whether the count includes the tag's own frame.
	if int64(len(m.starts)) < info.count-1 {
		return fmt.Errorf("%w: it has %d of %d frames", errCutShort, len(m.starts), info.count)
	}
	f.Frames = int64(len(m.starts)) * int64(m.header.frames())
	if info.gapless {
		m.delay = info.delay + mp3Latency
		f.Frames -= m.delay + max(info.padding-mp3Latency, 0)
	}
	f.open = func() (decoder, error) {
		frames := m.header.frames()
		return &mp3Decoder{file: m, channels: channels, pcm: make([]byte, 4*frames), out: make([]float32, channels*frames)}, nil
	}
	return nil
}

// index finds every frame from at on, and the most channels that one has.
func (m *mp3File) index(at int) (channels int, err error) {
	for at >= 0 && at < len(m.data) {
		h, ok := mp3HeaderAt(m.data, at)
		if _, side := h.sideInfo(); ok && h.matches(m.header) && h.size() >= side {
			if at+h.size() > len(m.data) {
				return 0, errCutShort
			}
			m.starts, channels = append(m.starts, at), max(channels, h.channels())
			at += h.size()
			continue
		}
		if has(m.data, at, "APETAGEX") {
			break // cover art in a tag could be mistaken for frames
		}
		if rest, err := skipID3(m.data[at:]); err == nil && len(rest) < len(m.data)-at {
			at = len(m.data) - len(rest)
			continue
		}
		at = findMP3Frame(m.data, at+1)
	}
	if len(m.starts) == 0 {
		return 0, errors.New("damaged: it has no valid frame")
	}
	return channels, nil
}

func (m *mp3File) frame(i int) []byte {
	h, _ := mp3HeaderAt(m.data, m.starts[i])
	return m.data[m.starts[i]:][:h.size()]
}

// A xingTag is the length and padding that encoders record in a silent first frame.
type xingTag struct {
	count          int64 // of MP3 frames
	gapless        bool
	delay, padding int64 // sample frames added at each end
}

func readXing(frame []byte, h mp3Header) (x xingTag, found bool) {
	start, end := h.sideInfo()
	at := 4 + end - start // a checksum does not move the tag
	if !has(frame, at, "Xing") && !has(frame, at, "Info") || len(frame) < at+12 {
		return x, has(frame, 36, "VBRI")
	}
	flags := frame[at+7]
	at += 8
	if flags&1 != 0 {
		x.count = int64(binary.BigEndian.Uint32(frame[at:]))
	}
	for bit, size := range [...]int{4, 4, 100, 4} {
		at += size * int(flags>>bit&1)
	}
	if hasEncoder := len(frame) >= at+24 && frame[at] != 0; hasEncoder {
		both := int64(binary.BigEndian.Uint32(frame[at+20:]))
		x.gapless, x.delay, x.padding = true, both>>12&0xFFF, both&0xFFF
	}
	return x, true
}

// An mp3Decoder hands the library one frame at a time, so that it never sees a
// tag, and never scans the file as it would if it could seek.
type mp3Decoder struct {
	file         *mp3File
	channels     int
	codec        *mp3.Decoder
	input        bytes.Buffer
	at           int // the next frame
	firstAudible int // earlier frames only fill the decoder's state
	pcm          []byte
	out          []float32
}

func (d *mp3Decoder) next() (block []float32, err error) {
	if d.at >= len(d.file.starts) {
		return nil, io.EOF
	}
	d.writeFrame()
	d.at++
	if d.codec == nil {
		d.codec, err = mp3.NewDecoder(&d.input)
	}
	if err == nil {
		_, err = io.ReadFull(d.codec, d.pcm)
	}
	if err != nil {
		return nil, fmt.Errorf("damaged at frame %d: %w", d.at, err)
	}
	for i := range d.out { // the library always gives stereo
		d.out[i] = float32(int16At(d.pcm, i*4/d.channels)) / (1 << 15)
	}
	return d.out, nil
}

// writeFrame gives the library the next frame. An MP3 frame may keep part of its data in earlier frames, which is called
// the bit reservoir. A frame before firstAudible, or one whose data would begin before the file does, is given with blank
// side information. It then fills the reservoir and decodes as silence instead of garbage.
func (d *mp3Decoder) writeFrame() {
	m := d.file
	d.input.Reset()
	if m.header.version() == mpeg1 {
		d.input.Write(m.frame(d.at))
	} else {
		m.writeAsMPEG2(&d.input, d.at)
	}
	if _, whole := m.reservoirStart(d.at); d.at < d.firstAudible || !whole {
		h, _ := mp3HeaderAt(d.input.Bytes(), 0)
		start, end := h.sideInfo()
		side := d.input.Bytes()[start:end]
		clear(side)
		side[0] = 0xFF // reach back as far as possible, so that nothing is dropped
		if h.version() == mpeg1 {
			side[1] = 0x80
		}
	}
}

// reservoirBytes is how many bytes of frame i's main data lie in the frames before it.
func (m *mp3File) reservoirBytes(i int) int {
	frame := m.frame(i)
	h, _ := mp3HeaderAt(frame, 0)
	start, _ := h.sideInfo()
	if h.version() == mpeg1 {
		return int(binary.BigEndian.Uint16(frame[start:]) >> 7)
	}
	return int(frame[start])
}

// payload is the part of frame i that holds main data, its own or later frames'.
func (m *mp3File) payload(i int) []byte {
	frame := m.frame(i)
	h, _ := mp3HeaderAt(frame, 0)
	_, end := h.sideInfo()
	return frame[end:]
}

// reservoirStart returns the frame in which frame i's main data begins, and whether the file has all of it.
func (m *mp3File) reservoirStart(i int) (first int, whole bool) {
	need := m.reservoirBytes(i)
	for stop := max(i-512, 0); need > 0 && i > stop; { // a frame holds a byte at least
		i--
		need -= len(m.payload(i))
	}
	return i, need <= 0
}

// writeAsMPEG2 rewrites frame i as MPEG 2's largest frame, without padding. The library drops a byte from MPEG 2's padded
// frames, and refuses MPEG 2.5, whose bands at 11,025 and 12,000 Hz are those of MPEG 2 at 16 kHz. The added bytes go
// between the frame's own data and the data that it holds for the next frame.
func (m *mp3File) writeAsMPEG2(w *bytes.Buffer, i int) {
	const largest, rateBits, at16kHz, modeBits = 0xFFF3E000, 0xC00, 0x800, 0xFF
	frame := m.frame(i)
	h, _ := mp3HeaderAt(frame, 0)
	start, end := h.sideInfo()
	wide := largest | h&(rateBits|modeBits)
	if h.version() == mpeg25 {
		wide = wide&^rateBits | at16kHz
	}
	w.Write(binary.BigEndian.AppendUint32(w.AvailableBuffer(), uint32(wide)))
	w.Write(frame[start:])
	for w.Len() < wide.size() {
		w.WriteByte(0)
	}
	w.Truncate(wide.size())
	if i+1 == len(m.starts) {
		return
	}
	reservoirBytes := m.reservoirBytes(i + 1)
	payload := w.Bytes()[4+end-start:]
	shared := payload[len(payload)-reservoirBytes:]
	for ; len(shared) > 0 && i >= 0; i-- {
		from := m.payload(i)
		n := min(len(from), len(shared))
		copy(shared[len(shared)-n:], from[len(from)-n:])
		shared = shared[:len(shared)-n]
	}
}

// seek starts two frames early, to fill the overlap and the filter bank, and
// before those at the frames that hold their main data.
func (d *mp3Decoder) seek(frame int64) (int64, error) {
	m := d.file
	perFrame := int64(m.header.frames())
	d.firstAudible = min(max(int((frame+m.delay)/perFrame)-2, 0), len(m.starts)-1)
	d.at, _ = m.reservoirStart(d.firstAudible)
	d.codec = nil
	return int64(d.at)*perFrame - m.delay, nil
}
