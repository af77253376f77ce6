package soundfile_test

import (
	"fmt"
	"log"
	"os"

	"github.com/escapement/escapement/internal/format/soundfile"
)

func Example() {
	data, err := os.ReadFile("../../../audio/testdata/loop.ogg")
	if err != nil {
		log.Fatal(err)
	}
	file, err := soundfile.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Duration(), file.Rate, file.LoopStart, file.LoopEnd)
	// Output: 400ms 22050 1000 3000
}
