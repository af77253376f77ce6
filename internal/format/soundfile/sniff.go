package soundfile

import (
	"bytes"
	"errors"
	"fmt"
)

const readable = "WAV, Ogg Vorbis, MP3 or FLAC"

// A format is a kind of sound file. name is empty for a file that is not sound, and parse is nil if we do not read it.
type format struct {
	name  string
	parse func(*File, []byte) error
}

func mp3Format() format { return format{"MP3", (*File).parseMP3} }

// Sniff reports whether a file that starts with head is sound, of a format that Parse either reads or refuses by name.
func Sniff(head []byte) bool {
	return has(head, 0, "ID3") || identify(head).name != "" || startsAsMP3(head)
}

// has reports whether text stands in data at an offset.
func has(data []byte, at int, text string) bool {
	return at <= len(data)-len(text) && string(data[at:at+len(text)]) == text
}

// identify recognises every format that starts with a signature. MP3 has none.
func identify(head []byte) format {
	switch {
	case has(head, 8, "WAVE") && (has(head, 0, "RIFF") || has(head, 0, "RF64") || has(head, 0, "BW64")):
		return format{"WAV", (*File).parseWAV}
	case has(head, 0, "fLaC"):
		return format{"FLAC", (*File).parseFLAC}
	case has(head, 0, "OggS"):
		return identifyOgg(head)
	case len(head) > 2 && head[0] == 0xFF && head[1]&0xF6 == 0xF0, has(head, 0, "ADIF"):
		return format{name: "AAC"}
	}
	for _, s := range [...]struct {
		at         int
		text, name string
	}{
		{4, "ftypM4", "AAC or ALAC in MP4 (M4A)"},
		{4, "ftypmp4", "AAC or video in MP4"},
		{4, "ftypiso", "AAC or video in MP4"},
		{4, "ftypdash", "AAC or video in MP4"},
		{4, "ftyp3g", "AAC or AMR in 3GP"},
		{8, "AIFF", "AIFF"},
		{8, "AIFC", "AIFF"},
		{0, "RIFX", "big-endian WAV (RIFX)"},
		{0, "riff\x2E\x91", "Wave64"},
		{0, "caff\x00", "Core Audio (CAF)"},
		{0, ".snd\x00", "Sun AU"},
		{0, "MThd\x00", "MIDI"},
		{0, "wvpk", "WavPack"},
		{0, "\x30\x26\xB2\x75", "Windows Media (WMA)"},
		{0, "\x1A\x45\xDF\xA3", "WebM or Matroska"},
		{0, "Extended Module:", "a tracker module (XM)"},
		{0, "IMPM", "a tracker module (IT)"},
	} {
		if has(head, s.at, s.text) {
			return format{name: s.name}
		}
	}
	return format{}
}

// identifyOgg looks at the first packet, which follows a header of 28 bytes.
func identifyOgg(head []byte) format {
	switch {
	case has(head, 28, "OpusHead"):
		return format{name: "Opus"}
	case has(head, 28, "\x7FFLAC"):
		return format{name: "FLAC in Ogg"}
	case has(head, 28, "Speex"):
		return format{name: "Speex"}
	}
	return format{"Ogg Vorbis", (*File).parseVorbis}
}

// unsupportedError says what data is, when it is of no format that we read.
func unsupportedError(found format, data []byte) error {
	switch {
	case found.name != "":
		return fmt.Errorf("%s is not supported: export it as %s", found.name, readable)
	case len(data) == 0:
		return errors.New("the file is empty")
	case bytes.Contains(data[:min(len(data), 64)], []byte("git-lfs.github.com/spec")):
		return errors.New("a Git LFS pointer, not the sound itself: run git lfs pull")
	case len(data) < 12 && has(data, 0, "RIFF"):
		return fmt.Errorf("WAV: %w", errCutShort)
	}
	return fmt.Errorf("%s, not %s", describe(data), readable)
}

// describe names the files that are most often mistaken for sound.
func describe(data []byte) string {
	start := bytes.ToLower(bytes.TrimLeft(data[:min(len(data), 64)], "\xEF\xBB\xBF \t\r\n"))
	switch {
	case has(data, 0, "\x89PNG"):
		return "a PNG image"
	case has(data, 0, "\xFF\xD8\xFF"):
		return "a JPEG image"
	case has(data, 0, "PK\x03\x04"):
		return "a zip archive"
	case has(start, 0, "<!doctype html"), has(start, 0, "<html"):
		return "a web page"
	}
	return "an unknown format"
}
