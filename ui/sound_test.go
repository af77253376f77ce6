package ui_test

import (
	"encoding/binary"
	"testing"
	"testing/synctest"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/ui"
)

// steppedDevice takes one block of the mix for each value sent to it.
type steppedDevice chan struct{}

func (s steppedDevice) Queue([][2]float32) {}

func (s steppedDevice) Wait(stop <-chan struct{}) {
	select {
	case <-s:
	case <-stop:
	}
}

func TestEachSoundPlaysForItsOwnAction(t *testing.T) {
	const samples = 48000
	wav := []byte("RIFF\xff\xff\xff\xffWAVEfmt ")
	for _, n := range []uint32{16, 1 | 1<<16, 48000, 48000, 1 | 8<<16} { // mono, 8 bits
		wav = binary.LittleEndian.AppendUint32(wav, n)
	}
	wav = binary.LittleEndian.AppendUint32(append(wav, "data"...), samples)
	sound, err := audio.DecodeSound(append(wav, make([]byte, samples)...))
	if err != nil {
		t.Fatal(err)
	}
	themes := map[input.Control]ui.Theme{input.Down: {MoveSound: sound}, input.Return: {ConfirmSound: sound}, input.Escape: {BackSound: sound}}
	for sounded, theme := range themes {
		for key := range themes {
			synctest.Test(t, func(t *testing.T) {
				out := make(steppedDevice, 1)
				mixer := audio.NewMixer(out)
				defer mixer.Close()
				p := newFakePlayer(t, (&ui.Menu{Rows: numbered(3)}).Update)
				p.Theme, p.Audio = theme, mixer.Player()
				p.tap(key)
				out <- struct{}{}
				synctest.Wait()
				equal(t, "sound on "+key.String(), mixer.Stats().Voices == 1, key == sounded)
			})
		}
	}
}
