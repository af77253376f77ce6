package codec_test

import (
	"fmt"
	"log"
	"os"

	"github.com/escapement/escapement/audio/internal/codec"
)

func Example() {
	data, err := os.ReadFile("../../testdata/loop.ogg")
	if err != nil {
		log.Fatal(err)
	}
	file, err := codec.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Duration(), file.Rate, file.LoopStart, file.LoopEnd)
	// Output: 400ms 22050 1000 3000
}
