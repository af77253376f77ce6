package states

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/geom/fixed"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/host"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/sim"
)

// runningGame is a game in progress, whatever the type of its world.
type runningGame interface {
	running() bool
	outbox() *sim.Commands
	stop()
	step()
	progress(hashed bool) host.Progress
	markChanged()
	save(slot string, thumbnail bool)
	saveOnLeaving(thumbnail bool)
	savesOnLeaving() bool
	restore(decodedSave)
}

func (m *machine) runningGame() runningGame {
	for _, f := range m.stack {
		if game, ok := f.state.(runningGame); ok && game.running() {
			return game
		}
	}
	return nil
}

// playing is the state that runs a [Game].
type playing[W any] struct {
	game   Game[W]
	frame  *Frame
	scene  Scene[W]
	runner *loop.Runner[W]
	replay *sim.Replay[W]
	source sim.Source

	pointer fixed.Vec // in world units, as it last was while Playing was on top

	began          time.Duration // on the game clock
	loaded         bool          // the world came from a save
	unsaved        time.Duration // game time since the last autosave or load
	changed        bool          // there has been a tick or a command since then
	rulesSignalled bool          // the last tick signalled, as at the end of a game
	saveCache      saveCache
}

func (p *playing[W]) Policy() loop.Policy {
	policy := p.game.Policy
	if policy.Redraw == loop.OnDemand {
		policy.Mode = cmp.Or(policy.Mode, loop.Simple) // the other loops would try to catch up the time that the player spent thinking
	}
	if p.replay != nil {
		policy.Redraw = loop.Always
	}
	policy.Mode, policy.Hz = cmp.Or(policy.Mode, loop.Interpolate), p.game.Rules.Hz
	return policy
}

func (p *playing[W]) Prepare(f *Frame) { p.frame, p.scene = f, p.game.Scene(f) }

func (p *playing[W]) Enter(f *Frame) error {
	h := f.machine.host
	options := sim.Options{Seed: rand.Uint64(), Files: h.Files, Recorder: h.Recorder, Log: h.Log}
	if h.Seed != nil {
		options.Seed = *h.Seed
	}
	if err := p.start(h, options); err != nil {
		return err
	}
	if scene, ok := p.scene.(Enterer); ok {
		if err := scene.Enter(f); err != nil {
			return err
		}
	}
	p.began = f.Game.Now()
	if save, resuming := resume.Open(f.Arrival); resuming {
		f.Arrival = sim.Envelope{Signal: f.Arrival.Signal} // or the save's bytes would be kept for the whole game
		p.restore(save)
		return nil
	}
	p.scene.Reset(f, p.runner.Latest().World())
	p.scene.Update(f, p.runner.View())
	return nil
}

func (p *playing[W]) start(h *host.Services, options sim.Options) error {
	if file := h.Replay; file != nil {
		h.Replay = nil // a restart is a new game
		replay, err := sim.OpenReplay(p.game.Rules, file, options)
		if err != nil {
			return fmt.Errorf("replay %s: %w", h.ReplayName, err)
		}
		p.replay, p.runner = replay, loop.NewReplayRunner(replay, h.Clock)
		return nil
	}
	h.Replaying.Store(false)
	run, err := sim.Start(p.game.Rules, options)
	if err != nil {
		return err
	}
	defer func() {
		if p.runner == nil { // Source panicked
			run.Close()
		}
	}()
	if p.game.Source != nil {
		p.source = p.game.Source(p.frame)
	}
	p.runner = loop.NewRunner(run, h.Clock, p.source)
	return nil
}

func (p *playing[W]) Update(f *Frame) error {
	if f == f.machine.top() {
		p.pointer = p.toWorld(f.Input.Cursor.Pos)
	}
	p.runner.Feed(f.Input, p.pointer)
	p.unsaved += f.Game.Delta()
	// No tick runs in a frame that pauses or loads, so that the world stays exactly as the player saw it.
	if quickKeys(f) || f.signalled {
		return nil
	}
	progress, err := p.advance()
	if err != nil {
		return fmt.Errorf("replay %s: %w", f.machine.host.ReplayName, err)
	}
	if progress.Done {
		p.endReplay()
	}
	// No tick has taken this frame's input, as when the focus has just come back, so ask for another frame.
	if progress.Ticks == 0 && f.policy.Redraw == loop.OnDemand && !f.Game.Held() {
		f.Redraw()
	}
	f.Post(progress.Signal)
	p.autosave()
	return nil
}

// advance runs or collects this frame's ticks, and passes the results to the scene.
func (p *playing[W]) advance() (loop.Progress, error) {
	f := p.frame
	progress, err := p.runner.Advance(f.policy, f.Real, f.Game)
	f.machine.countTicks(progress.Ticks, progress.Dropped)
	if progress.Ticks > 0 {
		p.rulesSignalled = progress.Signal.Signal != ""
		p.changed = true
	}
	for _, event := range progress.Events {
		p.scene.Hear(f, event)
	}
	if progress.Jumped {
		p.scene.Reset(f, p.runner.Latest().World())
	}
	p.scene.Update(f, p.runner.View())
	return progress, err
}

func (p *playing[W]) endReplay() {
	if p.replay.CutShort() {
		p.frame.Log.Warn("the replay is cut short, and was played up to the cut",
			"file", p.frame.machine.host.ReplayName, "tick", p.runner.Latest().Tick())
	}
	p.frame.Signal(Quit)
}

func (p *playing[W]) toWorld(at geom.Vec) fixed.Vec {
	if scene, ok := p.scene.(interface{ Camera() gfx.Camera }); ok {
		at = scene.Camera().ToWorld(at, p.frame.Graphics.Size())
	}
	return fixed.FromVec(at)
}

func (p *playing[W]) Draw(c *gfx.Canvas, f *Frame) { p.scene.Draw(c, f, p.runner.View()) }

func (p *playing[W]) Exit(f *Frame) {
	if p.runner == nil {
		return
	}
	defer p.close()
	p.stop()
	f.machine.lastWorld = p.progress(true)
	p.saveOnLeaving(!f.machine.failing) // drawing may be what failed
	p.saveCache.free()
	if scene, ok := p.scene.(Exiter); ok {
		scene.Exit(f)
	}
}

func (p *playing[W]) close() {
	p.runner.Close()
	if source, ok := p.source.(io.Closer); ok {
		if err := source.Close(); err != nil {
			p.frame.Log.Warn("closing the game's Source failed", "cause", err)
		}
	}
}

func (p *playing[W]) running() bool         { return p.runner != nil }
func (p *playing[W]) markChanged()          { p.changed = true }
func (p *playing[W]) outbox() *sim.Commands { return p.runner.Outbox() }
func (p *playing[W]) stop()                 { p.runner.Stop() }
func (p *playing[W]) step()                 { p.runner.Step() }

func (p *playing[W]) progress(hashed bool) host.Progress {
	world := p.runner.Latest()
	progress := host.Progress{Tick: world.Tick(), Time: world.Time()}
	if hashed {
		progress.Hash = fmt.Sprintf("%016x", world.Hash())
	}
	return progress
}
