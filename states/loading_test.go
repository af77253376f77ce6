package states_test

import (
	"fmt"
	"testing"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/states"
	"github.com/escapement/escapement/ui"
)

func pictures(n int) (files fstest.MapFS, names []string) {
	files = fstest.MapFS{}
	for i := range n {
		names = append(names, fmt.Sprintf("%d.png", i))
		files[names[i]] = testtitle.Picture(8 + i)
	}
	return files, names
}

func TestBrokenAssetsAreNamedAndCanBeRetried(t *testing.T) {
	files, names := pictures(10)
	missing, cut := files["3.png"], files["7.png"]
	delete(files, "3.png")
	files["7.png"] = &fstest.MapFile{Data: cut.Data[:40]}

	entered := false
	level := spy{prepare: func(f *states.Frame) { f.Assets.Add(names...) }, enter: func(*states.Frame) { entered = true }}
	config := app.Config{States: states.Standard(level.factory()), Assets: files, Preload: []string{}}
	game := apptest.Start(t, config).Await("Menu").Tap(input.Return).Await("Error")
	contains(t, game.Output(), "load 3.png: no such file", "load 7.png: ")
	equal(t, "the images that loaded", game.Status().Graphics.Images, 8)

	game.Tap(input.Return).Await("Error")
	equal(t, "entered with assets missing", entered, false)
	files["3.png"], files["7.png"] = missing, cut
	game.Tap(input.Return).Await("Playing")
	equal(t, "entered", entered, true)
}

func TestQuittingFromErrorIsAFailure(t *testing.T) {
	config := testtitle.Standard()
	config.Assets = fstest.MapFS{"moth.png": {}}
	err := choose(apptest.Start(t, config).Await("Error"), 1).AwaitEnd()
	contains(t, fmt.Sprint(err), "load moth.png: ")
	equal(t, "the exit status", app.ExitCode(err), 1)
}

func TestALateAssetThatFailsEndsOnError(t *testing.T) {
	lazy := spy{enter: func(f *states.Frame) { loader.Load[gfx.Image](f.Assets, "late.png") }}
	game := apptest.Start(t, app.Config{States: states.NewGraph("A", lazy.factory())}).Await("Error")
	contains(t, fmt.Sprint(game.Close()), "late.png")
}

func TestTheBarNeverFlashesUp(t *testing.T) {
	accent := gfx.Hex(0x00ff00)
	for wait := 50 * time.Millisecond; wait < time.Second; wait += 70 * time.Millisecond {
		config := testtitle.Standard()
		config.Theme = func(*loader.Group) ui.Theme { return ui.Theme{Accent: accent} }
		game := apptest.Start(t, config)
		release := game.HoldBack("music.wav")
		const step = 50 * time.Millisecond
		var shown time.Duration
		for game.Await("Loading"); game.Status().State == "Loading"; game.Run(step) {
			if game.Status().Real >= wait {
				release()
			}
			if at := game.Screenshot().NRGBAAt(222, 188); at.G > at.R+20 {
				shown += step
			}
		}
		if shown > 0 && shown < 200*time.Millisecond || wait < 200*time.Millisecond && shown > 0 || wait > 400*time.Millisecond && shown == 0 {
			t.Errorf("in a wait of %v the bar showed for %v", wait, shown)
		}
	}
}

func TestARestartReleasesEverythingOnceAndDecodesNothingTwice(t *testing.T) {
	files, names := pictures(50)
	level := spy{keys: keys{input.R: "Again"}, prepare: func(f *states.Frame) { f.Assets.Add(names...) }}
	graph := states.NewGraph("A", level.factory()).Connect(states.Transition{From: "A", On: "Again", To: "A"})
	game := apptest.Start(t, app.Config{States: graph, Assets: files, Preload: []string{}}).Await("A")
	stats := game.Tap(input.R, input.R, input.R).Status().Loader
	equal(t, "releases, references and decodes", [3]int{stats.Releases, stats.References, stats.Decodes}, [3]int{150, 50, 50})
}

func TestLoadingIsSkippedWhenTheGroupIsAlreadyIn(t *testing.T) {
	for held, want := range map[string]string{"none": "A", "1.png": "Loading"} {
		files, names := pictures(2)
		var next *loader.Group
		stage := spy{enter: func(f *states.Frame) {
			next = f.Assets.Group()
			next.Add(names...)
		}, update: func(f *states.Frame) error {
			if f.Input.First == input.N {
				f.Await(next)
			}
			return nil
		}}
		game := apptest.Start(t, app.Config{States: states.NewGraph("A", stage.factory()), Assets: files, Preload: []string{}})
		release := game.HoldBack(held)
		equal(t, "the state with "+held+" held", game.Await("A").Run(time.Second).Tap(input.N).Status().State, want)
		release()
		game.Await("A")
		equal(t, "done", next.Done(), true)
	}
}

func TestTexturesComeBackAfterADeviceReset(t *testing.T) {
	files, _ := pictures(1)
	var picture loader.Handle[gfx.Image]
	show := spy{
		prepare: func(f *states.Frame) { picture = loader.Load[gfx.Image](f.Assets, "0.png") },
		draw:    func(c *gfx.Canvas) { c.Sprite(picture.Get(), c.Bounds().Center(), gfx.Sprite{}) },
	}
	game := apptest.Start(t, app.Config{States: states.NewGraph("A", show.factory()), Assets: files}).Await("A").Run(time.Second)
	game.Send(app.Event{Kind: app.TargetsReset}).Run(time.Second)
	equal(t, "the decodes after only targets were lost", game.Status().Loader.Decodes, 1)
	game.Send(app.Event{Kind: app.GraphicsReset}).Run(time.Second)
	equal(t, "the picture's pixels", count(game.Screenshot(), gfx.Hex(0xff8000)), 64)
	equal(t, "the decodes", game.Status().Loader.Decodes, 2)
}
