package soundfile

import (
	"math"
	"testing"
)

// FuzzFiles calls the parsers without the net that catches panics, and then
// decodes and seeks through whatever they accept.
func FuzzFiles(f *testing.F) {
	for _, c := range fixtures {
		f.Add(fixture(f, c.name))
	}
	f.Add(wav(mono(wavFloat, 32), chunk("data", "abcdefgh"), chunk("smpl", string(make([]byte, 60)))))
	f.Fuzz(func(t *testing.T, data []byte) {
		Sniff(data)
		body, err := skipID3(data)
		if err != nil {
			return
		}
		if len(body) < len(data) {
			new(File).readID3Loop(data[:len(data)-len(body)])
		}
		_ = new(File).parseMP3(body)
		if identify(body).name == "WAV" {
			_ = new(File).parseWAV(body)
		}
		(&flacFile{data: body}).index()
		if stream, err := indexOgg(body); err == nil {
			_ = (&vorbisFile{oggStream: stream}).readHeaders(new(File))
		}

		file, left, _, err := decode(data)
		if err != nil {
			return
		}
		if file.LoopStart < 0 || file.LoopStart >= file.LoopEnd || file.LoopEnd > file.Frames {
			t.Fatalf("loops from %d to %d of %d", file.LoopStart, file.LoopEnd, file.Frames)
		}
		r, _ := file.NewReader()
		if r.SeekFrame(file.Frames/2) == nil {
			_, _ = r.Read(left[:1], left[:1])
		}
		for _, x := range left {
			if !(math.Abs(float64(x)) <= 64) {
				t.Fatalf("a sample is %v", x)
			}
		}
	})
}

// FuzzVorbisHeaders reaches the parsers that Ogg's checksums hide from FuzzFiles.
func FuzzVorbisHeaders(f *testing.F) {
	stream, _ := indexOgg(fixture(f, "loop.ogg"))
	packets := oggPackets{oggStream: stream}
	for range 3 {
		packet, _ := packets.read()
		f.Add([]byte(string(packet)))
	}
	f.Fuzz(func(t *testing.T, header []byte) {
		(&File{Rate: 44100}).readCommentLoop(header[min(7, len(header)):])
		if vetted, err := checkSetupHeader(header); err == nil && len(vetted) < len(header) {
			t.Error("the header shrank")
		}
	})
}
