package tilemap_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/escapement/escapement/internal/assetfile"
	"github.com/escapement/escapement/internal/format/tiledfile"
	"github.com/escapement/escapement/tilemap"
)

func TestRealMapsGiveTheirKnownCounts(t *testing.T) {
	files := os.DirFS("../../shared/formats/sheets")
	table, err := fs.ReadFile(files, "expected-maps.tsv")
	if err != nil {
		t.Skip("the sample maps are not beside the checkout:", err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		name, _, _ := strings.Cut(row, "\t")
		m, err := tilemap.Read(files, name)
		if err != nil {
			t.Error(err)
			continue
		}
		c := assetfile.CountMap(m)
		got := fmt.Sprint(name, "\t", m.Width, "\t", m.Height, "\t", c.TileLayers, "\t", c.Tiles, "\t", c.Flipped, "\t", c.Objects)
		if got != row || c.Unknown != 0 {
			t.Errorf("got  %s, with %d unknown tiles\nwant %s", got, c.Unknown, row)
		}
		for _, img := range m.Images() {
			if _, err := fs.Stat(files, img.Path); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if content, _ := fs.ReadFile(files, name); tiledfile.Sniff(content[:min(len(content), 512)]) != tiledfile.Map {
			t.Errorf("%s is not told by its start", name)
		}
	}
}
