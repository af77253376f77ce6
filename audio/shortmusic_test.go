package audio

import (
	"os"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/hidden"
)

func TestShortMusicSharesItsSamplesWithASound(t *testing.T) {
	data, err := os.ReadFile("testdata/loop.ogg")
	if err != nil {
		t.Fatal(err)
	}
	music, long := new(Music), new(Music)
	sound, err := hidden.Of(music).Open(data, time.Minute)
	if err != nil || sound == nil || music.file != nil || music.data() != sound.data() {
		t.Fatalf("short: %+v, %v", music, err)
	}
	if none, err := hidden.Of(long).Open(data, sound.Duration()-1); err != nil || none != nil || long.Duration() != music.Duration() {
		t.Errorf("long: %+v, %v", long, err)
	}
}
