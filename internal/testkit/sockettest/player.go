package sockettest

import (
	"fmt"
	"os"
	"time"

	"github.com/escapement/escapement/online"
)

// PlayIfAsked lets a test binary stand in for a game in a network namespace. Called from TestMain,
// it returns at once unless the arguments are "play host|join|find TITLE ADDRESS RELAY".
// The player prints its events, sends sixty packets a second, and exits within a minute.
func PlayIfAsked(transport online.Transport) {
	if len(os.Args) != 6 || os.Args[1] != "play" {
		return
	}
	place := online.Place{Title: os.Args[3], Address: os.Args[4], Relay: os.Args[5], Name: "Ada\x1b\n L"}
	var s online.Socket
	switch os.Args[2] {
	case "host":
		s = transport.Host(place)
	case "join":
		s = transport.Join(place)
	default:
		s = transport.Find(place.Title)
	}
	received := map[int]int{}
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(time.Second / 60) {
		for e, ok := s.Receive(); ok; e, ok = s.Receive() {
			switch e.Kind {
			case online.Opened:
				fmt.Println("opened", e.Place.Address)
			case online.Found:
				fmt.Println("found", e.Place.Address, e.Place.Name)
			case online.Connected:
				received[e.Peer] = 0
			case online.Received:
				if received[e.Peer]++; received[e.Peer]%30 == 0 {
					fmt.Println("received", received[e.Peer])
				}
			case online.Disconnected:
				fmt.Println("disconnected")
			case online.Failed:
				fmt.Println("failed:", e.Err)
				os.Exit(1)
			}
		}
		for peer := range received {
			s.Send(peer, []byte("input"))
		}
	}
	os.Exit(0)
}
