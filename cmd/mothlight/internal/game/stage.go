package game

import (
	"time"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// stageAssets holds the stage that is being played, and streams in the next.
type stageAssets struct {
	groups [rules.Stages]*loader.Group
	stage  uint8
	garden loader.Handle[gfx.TileMap]
	// music is the stage's, until it has been started.
	music loader.Handle[audio.Music]
}

// follow loads the assets of the world's stage, and reports whether the stage has changed. The loading screen shows only if
// they have not already been loaded in the background.
func (a *stageAssets) follow(f *states.Frame, stage uint8) (changed bool) {
	if changed = a.stage != stage || a.groups[stage] == nil; changed {
		a.load(f, stage)
	}
	if music := a.music.Get(); music != nil {
		f.Audio.PlayMusic(music, 2*time.Second)
		a.music = loader.Handle[audio.Music]{}
	}
	return changed
}

func (a *stageAssets) load(f *states.Frame, stage uint8) {
	for i := range uint8(rules.Stages) {
		switch wanted := i == stage || i == stage+1; {
		case wanted && a.groups[i] == nil:
			a.groups[i] = f.Assets.Group()
			a.groups[i].SetPriority(loader.Background)
			a.groups[i].Add(rules.Folder(i))
		case !wanted && a.groups[i] != nil:
			a.groups[i].Release()
			a.groups[i] = nil
		}
	}
	now := a.groups[stage]
	now.SetPriority(loader.Urgent)
	a.stage = stage
	a.garden = loader.Load[gfx.TileMap](now, rules.MapPath(stage))
	a.music = loader.Load[audio.Music](now, rules.Folder(stage)+"/music.ogg")
	f.Await(now)
}
