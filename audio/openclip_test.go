package audio

import (
	"os"
	"testing"
	"time"
)

func TestOpenClipSharesTheSamplesOfAShortFile(t *testing.T) {
	data, err := os.ReadFile("testdata/loop.ogg")
	if err != nil {
		t.Fatal(err)
	}
	music, sound, err := OpenClip(data, time.Minute)
	if err != nil || sound == nil || music.file != nil || music.data() != sound.data() {
		t.Fatalf("short: %+v, %v", music, err)
	}
	if long, none, err := OpenClip(data, sound.Duration()-1); err != nil || none != nil || long.Duration() != music.Duration() {
		t.Errorf("long: %+v, %v", long, err)
	}
}
