package soundfile

import "io"

// An oggPosition is a segment, by its number in the page at an offset.
type oggPosition struct{ page, segment int }

// oggPackets reads the packets of a stream.
type oggPackets struct {
	*oggStream
	at        oggPosition // of the packet last read
	page      int
	pageSize  int
	granule   int64 // of that page
	continued bool  // whether that page starts within a packet
	segment   int
	segments  []byte
	body      []byte
	packet    []byte
}

func (r *oggPackets) moveTo(place oggPosition) error {
	p, err := readOggPage(r.data[place.page:])
	if err != nil {
		return err
	}
	r.page, r.pageSize, r.granule, r.continued = place.page, p.size, p.granule, p.flags&oggContinued != 0
	r.segment, r.segments, r.body = place.segment, p.segments, p.body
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
	for lacksStart := false; ; {
		for r.segment >= len(r.segments) {
			if r.page+r.pageSize >= len(r.data) {
				return nil, io.EOF
			}
			if err := r.moveTo(oggPosition{page: nextOggPage(r.data, r.page+r.pageSize)}); err != nil {
				return nil, err
			}
		}
		if len(r.packet) == 0 {
			r.at = oggPosition{r.page, r.segment}
			lacksStart = r.continued && r.segment == 0 // as where a recording joins a broadcast
		}
		size := r.segments[r.segment]
		r.packet = append(r.packet, r.body[:size]...)
		r.segment, r.body = r.segment+1, r.body[size:]
		if size < oggMore && lacksStart {
			r.packet = r.packet[:0]
		} else if size < oggMore {
			return r.packet, nil
		}
	}
}
