// Package sound composes and synthesises Mothlight's music and effects.
//
// Everything is in D minor or its relative, F major, so that any effect suits any piece and the pieces cross-fade. Notes that
// ring past the end of a piece are mixed into its start, so it loops with no click. Noise is seeded: on one kind of CPU and one
// version of oggenc, every run writes the same bytes.
package sound

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
)

// Generate writes the music and the effects under dir, the root of the assets.
// It needs oggenc, from vorbis-tools.
func Generate(dir string) error {
	if _, err := exec.LookPath("oggenc"); err != nil {
		return fmt.Errorf("encoding the music needs vorbis-tools: %w", err)
	}
	for _, e := range effects() {
		if err := write(filepath.Join(dir, "common", "sounds", e.name+".wav"), e.render().wav(1)); err != nil {
			return err
		}
	}
	for _, p := range pieces() {
		ogg, err := encode(p.render().wav(2))
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		if err := write(filepath.Join(dir, p.name, "music.ogg"), ogg); err != nil {
			return err
		}
	}
	return nil
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

func encode(wav []byte) ([]byte, error) {
	var stderr bytes.Buffer
	oggenc := exec.Command("oggenc", "--quiet", "--serial=1", "--quality=2", "-")
	oggenc.Stdin, oggenc.Stderr = bytes.NewReader(wav), &stderr
	ogg, err := oggenc.Output()
	if err != nil {
		return nil, fmt.Errorf("oggenc: %w: %s", err, stderr.Bytes())
	}
	return ogg, nil
}

// wav returns the track's first channels as a 16-bit file.
func (t *track) wav(channels int) []byte {
	le := binary.LittleEndian
	size := 2 * channels * len(t.frames)
	out := append(le.AppendUint32([]byte("RIFF"), uint32(36+size)), "WAVEfmt "...)
	const formatSize, pcm, bits = 16, 1, 16
	for _, word := range []int{formatSize, channels<<16 | pcm, t.rate, 2 * channels * t.rate, bits<<16 | 2*channels} {
		out = le.AppendUint32(out, uint32(word))
	}
	out = le.AppendUint32(append(out, "data"...), uint32(size))
	for _, frame := range t.frames {
		for _, x := range frame[:channels] {
			out = le.AppendUint16(out, uint16(int16(math.Round(x*math.MaxInt16))))
		}
	}
	return out
}
