package audio_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/internal/backend/nullaudio"
)

// In a title the app owns the mixer, each state is handed a player, and the
// loader opens the clips.
func Example() {
	data, err := os.ReadFile("testdata/stereo.ogg")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := audio.DecodeSound(data)
	if err != nil {
		log.Fatal(err)
	}

	mixer := audio.NewMixer(nullaudio.New(time.Now))
	defer mixer.Close()
	player := mixer.Player()
	defer player.Release()

	voice := player.Play(engine, audio.Options{Loop: true, Pan: -0.5, FadeIn: time.Second})
	voice.SetPitch(1.2)
	fmt.Println(engine.Duration(), voice.Playing())
	// Output: 400ms true
}

func ExamplePlayer() {
	mixer := audio.NewMixer(nullaudio.New(time.Now))
	defer mixer.Close()
	player := mixer.Player()
	var theme *audio.Music // from the loader
	var coin, hum *audio.Sound

	player.PlayMusic(theme, 2*time.Second) // loops, and cross-fades from the last music
	player.Play(coin, audio.Options{Pan: -0.4})

	engine := player.Play(hum, audio.Options{Loop: true, FadeIn: time.Second})
	engine.SetPitch(1.3)
	engine.FadeOut(time.Second)
}
