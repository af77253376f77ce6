package loader_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
)

// In a title the app owns the loader, and each state is handed a group.
func ExampleLoad() {
	l := loader.New(loader.Config{FS: os.DirFS("assets")})
	defer l.Close()
	group := l.Group()

	lantern := loader.Load[gfx.Image](group, "stage1/lantern.png") // returns at once
	moths := loader.Load[gfx.Sheet](group, "stage1/moths.json")
	level := loader.Load[gfx.TileMap](group, "stage1/garden.tmx")

	draw := func(c *gfx.Canvas, at geom.Vec, elapsed time.Duration) {
		c.Sprite(lantern.Get(), at, gfx.Sprite{}) // Get is nil until it is loaded, and nil draws nothing
		if !group.Done() || group.Err() != nil {
			return
		}
		c.SetCamera(gfx.Camera{Center: at})
		c.TileMap(level.Get(), elapsed)

		flap := moths.Get().Animation("flap")
		c.Animation(flap, elapsed, at, gfx.Sprite{Centered: true})
	}
	_ = draw // a state calls it once a frame
}

func ExampleGroup_Group() {
	l := loader.New(loader.Config{FS: os.DirFS("assets")})
	defer l.Close()
	group := l.Group()

	ahead := group.Group()
	ahead.SetPriority(loader.Background)
	ahead.Add("stage2")
	fmt.Println(group.Done(), ahead.Done())
	// Output: true false
}

func ExampleLayer() {
	var embedded fs.FS // the title's own assets

	mod, err := loader.Open("mods/winter.zip")
	if err != nil {
		log.Fatal(err)
	}
	defer mod.Close()
	files := loader.Layer(mod, embedded)

	loader.New(loader.Config{FS: files}).Close()
}

func ExampleNeed() {
	type Speech struct {
		Text, Portrait string
		face           loader.Handle[gfx.Image]
	}
	decode := func(f *loader.File) (*Speech, error) {
		var s Speech
		if err := json.Unmarshal(f.Data, &s); err != nil {
			return nil, err
		}
		s.face = loader.Need[gfx.Image](f, s.Portrait) // relative to f's folder
		return &s, nil
	}
	decoders := []loader.Decoder{loader.NewDecoder(decode, ".speech")}

	loader.New(loader.Config{Decoders: decoders}).Close()
}
