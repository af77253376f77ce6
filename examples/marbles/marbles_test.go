package main

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/sim/simtest"
)

func start(t *testing.T, flags ...string) *apptest.Game {
	t.Helper()
	return apptest.Start(t, config(), flags...).Await("Menu").Tap(input.Return).Await("Playing").Run(time.Second)
}

func look(game *apptest.Game) board { return *apptest.World[board](game) }

func play(game *apptest.Game, j jump) {
	game.Click(j.From.centre()).Click(j.To.centre()).Run(time.Second)
}

// solve returns the jumps that leave one marble, or nil.
func solve(b board) []jump {
	for _, j := range b.moves() {
		next := b
		next.play(j)
		if rest := solve(next); rest != nil || next.count() == 1 {
			return append([]jump{j}, rest...)
		}
	}
	return nil
}

func TestNothingIsDrawnAtRest(t *testing.T) {
	game := start(t)
	play(game, solve(look(game))[0])
	before := game.Status()
	if after := game.Run(time.Minute).Status(); after.Frames != before.Frames || after.Tick != before.Tick {
		t.Errorf("a minute's thought took %d frames and %d ticks", after.Frames-before.Frames, after.Tick-before.Tick)
	}
}

func TestUndoTakesBackOneMoveAtATime(t *testing.T) {
	game := start(t)
	var past []board
	for _, j := range solve(look(game))[:3] {
		past = append(past, look(game))
		play(game, j)
	}
	for i := range past {
		got := look(game.Click(undoButton.Center()).Run(time.Second))
		if want := past[len(past)-1-i]; got.Marbles != want.Marbles || int(got.Undos) != i+1 {
			t.Fatalf("undo %d gave %v, want the marbles of %v", i+1, got, want)
		}
	}
}

func TestASolvedBoardRestsAndItsReplayHolds(t *testing.T) {
	replay := t.TempDir() + "/won.replay"
	game := start(t, "--record", replay)
	way := solve(look(game))
	play(game, way[0])
	game.Tap(input.MouseRight).Run(time.Second)
	for _, j := range way {
		play(game, j)
	}
	before := game.Await("Solved").Run(10 * time.Second).Status()
	if after := game.Run(time.Minute).Status(); after.Frames != before.Frames || after.State != "Solved" {
		t.Errorf("at rest, %s drew %d frames", after.State, after.Frames-before.Frames)
	}
	if fresh := look(game.Tap(input.Return).Await("Playing")); fresh.count() != marbles {
		t.Errorf("the new board has %d marbles", fresh.count())
	}
	if err := game.Close(); err != nil {
		t.Fatal(err)
	}
	for _, flag := range []string{"--verify", "--replay"} {
		if err := apptest.Start(t, config(), flag, replay).AwaitEnd(); err != nil {
			t.Errorf("%s: %v", flag, err)
		}
	}
}

func TestClosingTheWindowKeepsTheBoard(t *testing.T) {
	game := start(t)
	game.Run(time.Minute)
	play(game, solve(look(game))[0])
	left := look(game)
	if err := game.Close(); err != nil {
		t.Fatal(err)
	}

	next := apptest.Start(t, config(), "--data-dir", game.Dir()).Await("Menu").Run(time.Second)
	if got := look(next.Tap(input.Down, input.Return).Await("Playing").Run(time.Second)); got != left {
		t.Fatalf("Continue gave %v, want %v", got, left)
	}
	if got := look(next.Tap(input.MouseRight).Run(time.Second)); got.Marbles != left.Marbles || got.Undos != 0 {
		t.Errorf("with nothing to undo, an undo gave %v", got)
	}
}

func TestEveryDealCanBeSolved(t *testing.T) {
	for seed := range uint64(20) {
		run, err := sim.Start(rules(), sim.Options{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		if run.Close(); len(solve(*run.World())) != marbles-1 {
			t.Errorf("seed %d deals %v", seed, run.World())
		}
	}
}

func TestTheRulesAreDeterministic(t *testing.T) {
	simtest.Check(t, rules(), simtest.Options[board]{Play: func(b *board, in *sim.Input) {
		if moves := b.moves(); len(moves) > 0 {
			move.Send(in, moves[int(b.Undos)%len(moves)])
		} else {
			undo.Send(in, struct{}{})
		}
	}})
}
