package rules

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/escapement/escapement/sim"
)

// Level is the data that the whole game needs, whatever the room.
type Level struct {
	Items []Item
	story []Speech
}

// Data is read before a game starts.
var Data = sim.Level[Level](func(files fs.FS) (*Level, error) {
	prices, err := fs.ReadFile(files, "prices.txt")
	if err != nil {
		return nil, err
	}
	var level Level
	for line := range strings.Lines(strings.TrimSpace(string(prices))) {
		var item Item
		if _, err := fmt.Sscan(line, &item.Name, &item.Price); err != nil {
			return nil, fmt.Errorf("prices.txt: %q is not a name and a price", strings.TrimSpace(line))
		}
		level.Items = append(level.Items, item)
	}
	story, err := fs.ReadFile(files, "story.json")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(story, &level.story); err != nil {
		return nil, fmt.Errorf("story.json: %w", err)
	}
	return &level, nil
})
