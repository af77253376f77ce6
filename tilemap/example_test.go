package tilemap_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/tilemap"
)

func Example() {
	files := fstest.MapFS{"level.tmx": {Data: []byte(`
		<map width="3" height="2" tilewidth="16" tileheight="16">
		 <tileset firstgid="1"><image source="rock.png" width="16" height="16"/></tileset>
		 <layer name="Ground"><data encoding="csv">0,0,0, 1,1,1</data></layer>
		 <objectgroup><object name="Player" x="2" y="0" width="8" height="12"/></objectgroup>
		</map>`)}}
	level, err := tilemap.Read(files, "level.tmx")
	if err != nil {
		log.Fatal(err)
	}
	walls := level.Walls(level.Layer("Ground"), nil)

	player, hit := walls.Sweep(level.Object("Player").Box, fixed.V(20, 500))

	fmt.Println(player.Min(), hit.Has(tilemap.Bottom))
	// Output: {22 4} true
}
