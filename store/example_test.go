package store_test

import (
	"fmt"
	"log"
	"os"

	"github.com/escapement/escapement/store"
)

func Example() {
	dir, err := os.MkdirTemp("", "store")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	s := store.Open(store.Config{Name: "Ball", Dir: dir})
	s.Settings().SetFloat("audio.music", 0.5)
	s.Save("Before the boss", store.Save{
		Summary: "Stage 2",
		Payload: func() ([]byte, error) { return []byte("the world"), nil },
	})
	s.Close()
	for notice, ok := s.Poll(); ok; notice, ok = s.Poll() {
		fmt.Println(notice.Kind, notice.Name)
	}

	s = store.Open(store.Config{Name: "Ball", Dir: dir})
	defer s.Close()
	payload, slot, err := s.Load(s.List()[0].Name)
	fmt.Println(string(payload), slot.Summary, err)
	fmt.Println(s.Settings().Float("audio.music", 1, 0, 1))
	// Output:
	// saved Before the boss
	// the world Stage 2 <nil>
	// 0.5
}
