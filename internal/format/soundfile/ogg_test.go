package soundfile

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

// splitPages returns copies of the pages at the start of data.
func splitPages(data []byte) (pages [][]byte) {
	for p, err := readOggPage(data); err == nil; p, err = readOggPage(data) {
		pages, data = append(pages, bytes.Clone(data[:p.size])), data[p.size:]
	}
	return pages
}

// joinPages gives each page its right checksum.
func joinPages(pages ...[]byte) []byte {
	for _, page := range pages {
		binary.LittleEndian.PutUint32(page[22:], oggChecksum(page))
	}
	return slices.Concat(pages...)
}

func addToGranule(page []byte, frames int64) {
	binary.LittleEndian.PutUint64(page[6:], binary.LittleEndian.Uint64(page[6:])+uint64(frames))
}

func TestSlipsInOggPagesChangeNothing(t *testing.T) {
	const firstSound = 2
	tag := []byte("TAG" + strings.Repeat(" ", 125))
	for _, name := range []string{"stereo.ogg", "stereo.opus"} {
		_, want, _ := mustDecode(t, fixture(t, name))
		for what, edit := range map[string]func(pages [][]byte) []byte{
			"a late start": func(pages [][]byte) []byte {
				for _, page := range pages[firstSound:] {
					addToGranule(page, 1<<33)
				}
				return joinPages(pages...)
			},
			"a wrong granule in the middle": func(pages [][]byte) []byte {
				addToGranule(pages[firstSound+1], -1000)
				return joinPages(pages...)
			},
			"an early mark of the end": func(pages [][]byte) []byte {
				pages[firstSound][5] |= oggLast
				return joinPages(pages...)
			},
			"a tag and no mark of the end": func(pages [][]byte) []byte {
				pages[len(pages)-1][5] &^= oggLast
				return append(joinPages(pages...), tag...)
			},
			"the end of a longer file that it was written over": func(pages [][]byte) []byte {
				return slices.Concat(append(pages, []byte("junk"), pages[firstSound], pages[firstSound+1][:99])...)
			},
			"junk between pages": func(pages [][]byte) []byte { return bytes.Join(pages, []byte{0, 0, 0}) },
		} {
			data := edit(splitPages(fixture(t, name)))
			wantSound(t, name+" with "+what, data, want)
			wantAfterSeek(t, data, 9000, want)
		}

		pages := splitPages(fixture(t, name))
		addToGranule(pages[len(pages)-1], 100_000)
		if _, got, _ := mustDecode(t, joinPages(pages...)); len(got) > len(want)+2048 || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s, claiming more than it has, gave %d frames for %d", name, len(got), len(want))
		}
		wantError(t, joinPages(slices.Delete(pages, firstSound+1, firstSound+2)...), "damaged at the page")
	}
}

func TestALastPageMayBeTrimmedAwayWhole(t *testing.T) {
	pages := splitPages(fixture(t, "stereo.ogg"))
	last := len(pages) - 1
	_, want, _ := mustDecode(t, joinPages(pages[:last]...))
	copy(pages[last][6:14], pages[last-1][6:])
	wantSound(t, "a last granule that adds nothing", joinPages(pages...), want)
}

func wantAfterSeek(t *testing.T, data []byte, at int, all []float32) {
	t.Helper()
	f, _, _ := mustDecode(t, data)
	r, _ := f.NewReader()
	left, right := make([]float32, len(all)-at), make([]float32, len(all)-at)
	if err := r.SeekFrame(int64(at)); err != nil {
		t.Fatal(err)
	}
	if _, err := r.Read(left, right); err != nil || !within(left, all[at:], 0.0001) {
		t.Errorf("%s: the frames from %d differ from a straight read (%v)", f.format, at, err)
	}
}

func TestAChainPlaysItsStreamsInTurn(t *testing.T) {
	for _, name := range []string{"stereo.ogg", "stereo.opus", "stereo.oga"} {
		data := fixture(t, name)
		_, once, _ := mustDecode(t, data)
		chain, want := bytes.Repeat(data, 3), slices.Repeat(once, 3)
		wantSound(t, name, chain, want)
		for _, at := range []int{len(once) - 1, len(once), 2*len(once) + 77, len(want)} {
			wantAfterSeek(t, chain, at, want)
		}
		wantError(t, chain[:len(chain)-3], "cut short")
		wantError(t, chain[:len(data)+40], "cut short")
	}
	// Mono Vorbis at 22,050 Hz, which loops from 1,000 to 3,000, and then 5.1 at 44,100 Hz.
	_, surround, _ := mustDecode(t, fixture(t, "surround.ogg"))
	f, got, _ := mustDecode(t, slices.Concat(fixture(t, "loop.ogg"), fixture(t, "surround.ogg")))
	if f.Rate != 44100 || f.LoopStart != 2000 || f.LoopEnd != 6000 || !slices.Equal(got[17640:], surround) {
		t.Errorf("a mixed chain has %d frames at %d Hz, and loops from %d to %d", len(got), f.Rate, f.LoopStart, f.LoopEnd)
	}
	wantError(t, bytes.Repeat(fixture(t, "stereo.oga"), 257), "limit of 256 streams")
}

// withOpusHeader returns a fixture with some bytes of its first packet replaced.
func withOpusHeader(t *testing.T, name string, at int, text string) []byte {
	pages := splitPages(fixture(t, name))
	copy(pages[0][oggHeader+1+at:], text)
	return joinPages(pages...)
}

func TestAnOpusHeaderSetsTheStartTheGainAndTheChannels(t *testing.T) {
	_, plain, _ := mustDecode(t, fixture(t, "stereo.opus"))
	wantSound(t, "a pre-skip of 1312, not 312", withOpusHeader(t, "stereo.opus", 10, "\x20\x05"), plain[1000:])

	_, quieter, _ := mustDecode(t, withOpusHeader(t, "stereo.opus", 16, "\x00\xEC")) // -20 dB
	for i := range quieter {
		quieter[i] *= 10
	}
	if !within(quieter, plain, 1e-6) {
		t.Error("a gain of -20 dB is not a tenth")
	}

	_, left, right := mustDecode(t, withOpusHeader(t, "surround.opus", 21, "\x00\xFF\x01\xFF\xFF\xFF"))
	wantSound(t, "left and right swapped", withOpusHeader(t, "surround.opus", 21, "\x01\xFF\x00\xFF\xFF\xFF"), right)
	if slices.Max(left) < 0.15 {
		t.Errorf("the left channel peaks at %v", slices.Max(left))
	}
	wantError(t, withOpusHeader(t, "surround.opus", 21, "\x06"), "Opus: damaged: its header is invalid")
	wantError(t, withOpusHeader(t, "surround.opus", 18, "\x02"), "channel mapping 2")
	wantError(t, withOpusHeader(t, "stereo.opus", 9, "\x40"), "64 channels is outside the limit")
	wantError(t, withOpusHeader(t, "stereo.opus", 0, "Speex   "), "Speex is not supported")
}

func TestEachLayoutOfAnOpusPartBecomesAnOrdinaryPacket(t *testing.T) {
	long := strings.Repeat("x", 256)
	for part, want := range map[string]string{
		"\x00\x02ab":                         "\x00ab",
		"\x00\xFC\x01" + long:                "\x00" + long,
		"\x01\x01ab":                         "\x01ab",
		"\x02\x01\x02abc":                    "\x02\x01abc",
		"\x03\x03\x01abc":                    "\x03\x03abc",
		"\x03\xC2\xFF\x02\x01\x02abc" + long: "\x03\xC2\xFF\x02\x01abc" + long,
	} {
		if got, rest := cutOpusPart(nil, []byte(part+"rest")); string(got) != want || string(rest) != "rest" {
			t.Errorf("%q became %q and %q", part, got, rest)
		}
	}
}

func TestARecordingThatJoinsAStreamWithinAPacketSkipsThatPacket(t *testing.T) {
	for name, headers := range map[string]int{"stereo.ogg": 3, "stereo.opus": 2} {
		packets := vorbisPackets(t, name)
		_, want, _ := mustDecode(t, oggOf(packets))
		for _, size := range []int{0, 9, 600} {
			pages := splitPages(oggOf(slices.Insert(slices.Clone(packets), headers, bytes.Repeat([]byte{0xFE}, size))))
			pages[headers][5] |= oggContinued
			data := joinPages(pages...)
			wantSound(t, name, data, want)
			wantAfterSeek(t, data, 9000, want)
		}
	}
}
