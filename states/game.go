package states

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/assetfile"
	"github.com/escapement/escapement/lang"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/online"
	"github.com/escapement/escapement/sim"
)

// Game is a title's rules, and how they look and sound. [Standard] makes Playing out of it.
type Game[W any] struct {
	Rules sim.Rules[W]
	// Scene makes the scene of one run. It asks [Frame.Assets] for what it needs, and the run starts once that has loaded.
	Scene func(*Frame) Scene[W]
	// Policy is Playing's. The player's options may override its loop and frame cap. The default loop is Interpolate, or
	// Simple for a game that is drawn on demand.
	Policy loop.Policy
	// Source, if set, is called on the main thread for each run, and makes what replaces the devices
	// as that run's input. A lobby can pass it a connection in [Frame.Arrival]. If the result is an
	// [io.Closer], it is closed on the main thread when the run ends, after its last Next has returned.
	Source func(*Frame) sim.Source

	// Online, if set, gives the title a lobby and online play. Package online/rtc makes it. Source is not used online.
	Online *online.Config

	// Summary, if set, describes a world in the list of saves.
	Summary func(*W) string
	// SummaryIn is Summary for a title with several languages, and outranks it. A save calls it once for each.
	SummaryIn func(*lang.Phrases, *W) string
	// Autosave is how much play there is between autosaves: a minute by default,
	// and none if it is negative. Leaving a game in the middle saves it too.
	Autosave time.Duration
}

// Scene draws one run and plays its sounds. It reads the world and never changes it.
//
// It may also be an [Enterer], to make images of its own before the first Reset,
// and an [Exiter], to free them. If it has a method Camera() gfx.Camera, the
// pointer is mapped through that to the world units that ticks get.
type Scene[W any] interface {
	// Reset is called when the world has been replaced: at the start, and after a load or a rewind.
	Reset(f *Frame, w *W)
	// Hear gets each event of the world, once and in order. Online it gets them when
	// they are first predicted, so now and then one comes late or turns out false.
	Hear(f *Frame, e sim.Event)
	// Update runs once a frame, after the ticks: for particles, the camera and the like.
	// As any state may, it can read f.Input, send commands and raise signals.
	Update(f *Frame, v loop.View[W])
	// Draw may run more than once for an update, so it must change nothing.
	Draw(c *gfx.Canvas, f *Frame, v loop.View[W])
}

// Playing returns the game whose whole scene is one drawing function.
func Playing[W any](rules sim.Rules[W], draw func(*gfx.Canvas, loop.View[W])) Game[W] {
	return Game[W]{Rules: rules, Scene: func(*Frame) Scene[W] { return drawOnlyScene[W](draw) }}
}

type drawOnlyScene[W any] func(*gfx.Canvas, loop.View[W])

func (drawOnlyScene[W]) Reset(*Frame, *W)                               {}
func (drawOnlyScene[W]) Hear(*Frame, sim.Event)                         {}
func (drawOnlyScene[W]) Update(*Frame, loop.View[W])                    {}
func (p drawOnlyScene[W]) Draw(c *gfx.Canvas, _ *Frame, v loop.View[W]) { p(c, v) }

func (game Game[W]) install(g *Graph) {
	g.Add(playingName, func() State { return &playing[W]{game: game} })
	g.verify = game.verify
	g.decode = game.decode
	g.allParts = game.Rules.AllParts
	g.online, g.identity = game.Online, game.Rules.Identity
	g.world = (*W)(nil)
	g.turnBased = game.Policy.Redraw == loop.OnDemand
	if err := game.Rules.Check(); err != nil {
		g.mistakes = append(g.mistakes, err)
	}
	if game.Online != nil && (game.Online.Transport == nil || game.Online.Players > input.MaxPlayers) {
		g.mistakes = append(g.mistakes, fmt.Errorf("states: the game's Online needs a Transport, and at most %d Players", input.MaxPlayers))
	}
	if game.Scene == nil {
		g.mistakes = append(g.mistakes, errors.New("states: the game has no Scene"))
	}
}

func (game Game[W]) decode(slot string, payload []byte) (decodedSave, error) {
	saved, err := game.Rules.Decode(payload)
	return decodedSave{slot: slot, saved: saved}, err
}

// Verdict is how a replay ended.
type Verdict struct {
	Tick int64
	Time time.Duration
	Hash uint64
	// CutShort says that the file stops in the middle, as after a crash.
	CutShort bool
	// Skipped says that it was played only from where its level data was last reloaded.
	Skipped bool
}

// Verify runs a replay through Playing's rules alone, with the level data in files.
// If they no longer give the recorded world, the error is a [*sim.Divergence].
func (g *Graph) Verify(files fs.FS, replay io.Reader) (*Verdict, error) {
	if g.verify == nil {
		return nil, errNoReplays
	}
	return g.verify(files, replay)
}

// CheckLevels reads all of the game's level data in files, and returns every failure.
func (h hiddenGraph) CheckLevels(files fs.FS) (err error) {
	g := h.Public
	if g.allParts == nil {
		return nil
	}
	for _, part := range g.allParts(files) {
		if _, cause := part.Read(files); cause != nil {
			err = errors.Join(err, &fs.PathError{Op: "load", Path: part.Path(), Err: assetfile.WithoutName(part.Path(), cause)})
		}
	}
	return err
}

var errNoReplays = errors.New("this title has no plain world, and so no replays")

func (game Game[W]) verify(files fs.FS, file io.Reader) (*Verdict, error) {
	replay, err := sim.OpenReplay(game.Rules, file, sim.Options{Files: files})
	if err != nil {
		return nil, err
	}
	run := replay.Run()
	defer run.Close()
	for !replay.Done() {
		if _, err := replay.Step(); err != nil {
			return nil, err
		}
	}
	return &Verdict{run.Tick(), run.Time(), run.Hash(), replay.CutShort(), replay.Skipped()}, nil
}
