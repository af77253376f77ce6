// Grove is a forest that lives at ten ticks a second and is drawn at any rate.
// Fly around it with the arrows.
//
// It shows how a big simulation stays cheap: far plants step every fifth tick,
// the terrain is a parallel job, a plant's geometry is rebuilt only when it
// grows, and a paused forest does nothing at all. With --naive it steps and
// rebuilds everything in every frame instead. A replay needs the --entities and
// --naive that it was recorded with.
package main

import (
	"flag"
	"fmt"
	"strconv"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/examples/grove/internal/forest"
	"github.com/escapement/escapement/examples/grove/internal/scene"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"
)

const fewest, most = 1000, 1_000_000

func config() app.Config {
	options := &forest.Options{Entities: 2000}
	return app.Config{
		Title: "Grove",
		States: states.Standard(states.Game[forest.World]{
			Rules:    forest.Rules(options),
			Scene:    func(*states.Frame) states.Scene[forest.World] { return scene.New(options.Naive) },
			Policy:   loop.Policy{Mode: loop.ThreadedInterpolate},
			Autosave: -1,
		}),
		Flags: func(flags *flag.FlagSet) {
			flags.Func("entities", "start with `N` plants and animals; the default is 2000", func(s string) (err error) {
				if options.Entities, err = strconv.Atoi(s); err != nil || options.Entities < fewest || options.Entities > most {
					return fmt.Errorf("want a whole number from %d to %d", fewest, most)
				}
				return nil
			})
			flags.BoolFunc("naive", "step and rebuild everything in every frame, for comparison", func(s string) (err error) {
				if options.Naive, err = strconv.ParseBool(s); !options.Naive {
					return err
				}
				return flags.Set("loop", loop.Variable.String())
			})
		},
	}
}

func main() { desktop.Main(config()) }
