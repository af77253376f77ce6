package soundfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/escapement/escapement/internal/format/soundfile/internal/vorbis"
	"github.com/escapement/escapement/internal/testkit/allocs"
)

// vorbisTool runs a program of vorbis-tools on a file of input.
func vorbisTool(t *testing.T, input []byte, command string) []byte {
	t.Helper()
	args, file := strings.Fields(command), filepath.Join(t.TempDir(), "input")
	if _, err := exec.LookPath(args[0]); err != nil {
		t.Skip(err)
	}
	if err := os.WriteFile(file, input, 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(args[0], append(args[1:], "--quiet", "--raw", "-o", "-", file)...).Output()
	if err != nil {
		t.Fatal(command, err)
	}
	return out
}

// wantAsLibvorbis compares every channel, to the last of the 16 bits that oggdec gives.
func wantAsLibvorbis(t *testing.T, what string, data []byte) {
	t.Helper()
	f, err := Parse(data)
	if err != nil {
		t.Fatal(what, err)
	}
	d, _ := f.open()
	var got []float32
	_, err = d.seek(0)
	for err == nil {
		var block []float32
		block, err = d.next()
		got = append(got, block...)
	}
	want := vorbisTool(t, data, "oggdec")
	if len(want) != 2*int(f.Frames)*f.Channels || len(got) < len(want)/2 {
		t.Fatalf("%s: %d samples of %d frames, want %d (%v)", what, len(got), f.Frames, len(want)/2, err)
	}
	for i, x := range got[:len(want)/2] {
		if sample := int16(binary.LittleEndian.Uint16(want[2*i:])); math.Abs(float64(min(max(x*32768, -32768), 32767)-float32(sample))) > 1 {
			t.Errorf("%s: sample %d is %v, want %d", what, i, x*32768, sample)
			return
		}
	}
}

func TestEncodedVorbisMatchesLibvorbis(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i, channels := range []int{1, 2, 2, 2, 3, 6, 8, 32} {
		var pcm []byte
		for at := range 6000 * channels { // a tone, and bursts that call for short blocks
			x := 6000*math.Sin(float64(at/channels*(1+at%channels))/20) + 4000*random.NormFloat64()*float64(at/channels/500%6/5)
			pcm = binary.LittleEndian.AppendUint16(pcm, uint16(int16(x)))
		}
		command := fmt.Sprintf("oggenc -C %d -R %d -q %d", channels, []int{8000, 44100, 96000, 22050}[i%4], []int{3, -1, 10}[i%3])
		wantAsLibvorbis(t, command, vorbisTool(t, pcm, command))
	}
}

func TestEveryKindOfFloorAndResidueMatchesLibvorbis(t *testing.T) {
	for seed := range uint64(24) {
		wantAsLibvorbis(t, fmt.Sprint("seed ", seed), oggOf(madeUpVorbis(seed)))
	}
}

// vorbisPackets returns those of a fixture.
func vorbisPackets(tb testing.TB, name string) (packets [][]byte) {
	streams, _ := splitOgg(fixture(tb, name))
	r := oggPackets{oggStream: streams[0]}
	for packet, err := r.read(); err == nil; packet, err = r.read() {
		packets = append(packets, bytes.Clone(packet))
	}
	return packets
}

func TestVorbisPacketsThatAreCutShortMatchLibvorbis(t *testing.T) {
	for _, name := range []string{"loop.ogg", "stereo.ogg", "surround.ogg"} {
		packets := vorbisPackets(t, name)
		for i := 4; i < len(packets); i++ {
			packets[i] = packets[i][:1+(len(packets[i])-1)*(i%7)/7]
		}
		wantAsLibvorbis(t, name, oggOf(packets))
	}
}

func TestAnInvalidVorbisHeaderIsRefused(t *testing.T) {
	packets := vorbisPackets(t, "loop.ogg")
	whole := string(packets[2])
	for header, want := range map[string]string{
		"\x05vorbis\x00BCV" + strings.Repeat("\xFF", 64):                  "codebooks are invalid or too large",
		"\x05vorbis\x00BCV\x00\x00\x02\x00\x00" + string(make([]byte, 9)): "codebooks are invalid", // no dimensions
		"\x05vorbis\x00BCV\x01\x00\x03\x00\x00" + string(make([]byte, 9)): "codebooks are invalid", // three codes of one bit
		whole[:len(whole)-1]: "setup header is invalid",
	} {
		packets[2] = []byte(header)
		wantError(t, oggOf(packets), want)
	}
	packets[0][28] = 0xE8
	wantError(t, oggOf(packets), "block sizes are invalid")
}

func TestTheStreamsOfALongChainShareALimitOnCodebooks(t *testing.T) {
	mustDecode(t, bytes.Repeat(fixture(t, "surround.ogg"), maxLinks))

	w := &vorbisWriter{}
	w.put(8, 0, 24, 0x564342, 16, 1, 24, 1<<17, 1, 1, 5, 16, 18, 1<<17, 4, 0) // one book of 131,072 codes, and nothing after it
	packets := madeUpVorbis(0)
	packets[2] = append([]byte("\x05vorbis"), w.data...)
	wantError(t, oggOf(packets), "setup header is invalid")
	wantError(t, bytes.Repeat(oggOf(packets), maxLinks), "codebooks are invalid or too large")
}

func TestVorbisAllocatesNothingOnceItHasBeenRead(t *testing.T) {
	files := [][]byte{fixture(t, "stereo.ogg"), fixture(t, "surround.ogg")}
	for seed := range uint64(6) {
		files = append(files, oggOf(madeUpVorbis(seed)))
	}
	for i, data := range files {
		f, left, right := mustDecode(t, data)
		if n := allocs.Count(func() func() {
			r, _ := f.NewReader()
			return func() {
				_ = r.SeekFrame(0)
				_, _ = r.Read(left, right)
			}
		}); n > 0 {
			t.Errorf("file %d makes %v allocations", i, n)
		}
	}
}

// FuzzVorbis calls the decoder without the net that catches panics.
func FuzzVorbis(f *testing.F) {
	for seed := range uint64(6) {
		packets := madeUpVorbis(seed)
		f.Add(packets[0][11]-1, packets[0][28], packets[2][7:], packets[3][:200])
	}
	identity := madeUpVorbis(0)[0]
	f.Fuzz(func(t *testing.T, channels, sizes byte, header, packet []byte) {
		identity[11], identity[28] = channels%maxChannels+1, sizes
		setup, err := vorbis.ReadSetup(identity, append([]byte("\x05vorbis"), header...), 1<<16)
		if err != nil {
			return
		}
		d, previous := setup.NewDecoder(), 0
		for i := range min(len(packet), 8) {
			block, err := d.Decode(packet[i:])
			if size := setup.BlockSize(packet[i:]); err == nil && size > 0 {
				if previous > 0 && len(block) != (previous+size)/4*int(identity[11]) {
					t.Errorf("blocks of %d and %d give %d samples", previous, size, len(block))
				}
				previous = size
			}
		}
	})
}
