package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"

	"github.com/jfreymuth/vorbis"
)

// A vorbisFile is what the decoders of one file share.
type vorbisFile struct {
	*oggStream
	identity, setup []byte      // header packets
	first           oggPosition // the first packet of sound
	firstGranule    int64       // of the first frame decoded; below zero, it is trimmed
}

func (f *File) parseVorbis(data []byte) error {
	stream, err := indexOgg(data)
	if err != nil {
		return err
	}
	v := &vorbisFile{oggStream: stream}
	if err := v.readHeaders(f); err != nil {
		if errors.Is(err, io.EOF) {
			return errCutShort
		}
		return err
	}
	v.seekPoints = slices.DeleteFunc(v.seekPoints, func(m oggSeekPoint) bool { return m.granule == 0 })
	if len(v.seekPoints) == 0 {
		return nil
	}
	if err := v.findFirstGranule(); err != nil {
		return err
	}
	f.Frames = v.seekPoints[len(v.seekPoints)-1].granule - max(v.firstGranule, 0)
	f.speakers = vorbisSpeakers(f.Channels)
	f.open = func() (decoder, error) { return v.newDecoder() }
	return nil
}

func (v *vorbisFile) readHeaders(f *File) error {
	packets := oggPackets{oggStream: v.oggStream}
	for _, kind := range [...]string{"\x01vorbis", "\x03vorbis", "\x05vorbis"} {
		packet, err := packets.read()
		if err != nil {
			return err
		}
		if !has(packet, 0, kind) || kind[0] == 1 && len(packet) < 30 {
			return errors.New("damaged: a header is missing")
		}
		switch kind[0] {
		case 1:
			v.identity = bytes.Clone(packet)
			if err := f.setRateAndChannels(binary.LittleEndian.Uint32(packet[12:]), int(packet[11])); err != nil {
				return err
			}
		case 3:
			f.readCommentLoop(packet[len(kind):])
		case 5:
			if v.setup, err = checkSetupHeader(packet); err != nil {
				return err
			}
		}
	}
	_, err := packets.read()
	v.first = packets.at
	return err
}

// findFirstGranule decodes the first page of sound. A stream that was cut from a longer one does not start at zero, and
// the only way to find its start is to count the frames in that page.
func (v *vorbisFile) findFirstGranule() error {
	d, err := v.newDecoder()
	if err != nil || len(v.seekPoints) == 1 { // the last page's granule trims the end instead
		return err
	}
	if err := d.packets.moveTo(v.first); err != nil {
		return err
	}
	v.firstGranule = v.seekPoints[0].granule
	for d.packets.at != v.seekPoints[0].oggPosition {
		block, err := d.next()
		if err != nil {
			return err
		}
		v.firstGranule -= int64(len(block) / d.codec.Channels())
	}
	return nil
}

type vorbisDecoder struct {
	file    *vorbisFile
	packets oggPackets
	codec   vorbis.Decoder
	out     []float32
}

func (v *vorbisFile) newDecoder() (*vorbisDecoder, error) {
	d := &vorbisDecoder{file: v, packets: oggPackets{oggStream: v.oggStream}}
	for _, header := range [...][]byte{v.identity, v.setup} {
		if err := d.codec.ReadHeader(header); err != nil {
			return nil, fmt.Errorf("damaged header: %w", err)
		}
	}
	d.out = make([]float32, d.codec.BufferSize())
	return d, nil
}

func (d *vorbisDecoder) next() ([]float32, error) {
	packet, err := d.packets.read()
	if err != nil || len(packet) == 0 {
		return nil, err
	}
	block, err := d.codec.DecodeInto(packet, d.out)
	if err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	for i, x := range block {
		block[i] = Sane(float64(x))
	}
	return block, nil
}

// seek starts at a seek point's packet. Vorbis packets overlap, so that one gives no output, and the first frame to come
// out is the seek point's granule.
func (d *vorbisDecoder) seek(frame int64) (int64, error) {
	v := d.file
	origin := max(v.firstGranule, 0)
	from := oggSeekPoint{v.first, v.firstGranule}
	if n := sort.Search(len(v.seekPoints)-1, func(i int) bool { return v.seekPoints[i].granule-origin > frame }); n > 0 {
		from = v.seekPoints[n-1]
	}
	d.codec.Clear()
	return from.granule - origin, d.packets.moveTo(from.oggPosition)
}
