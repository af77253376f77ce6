package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/escapement/escapement/app/desktop"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/netns"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/states"

	"github.com/escapement/escapement/cmd/mothlight/internal/game"
	"github.com/escapement/escapement/cmd/mothlight/internal/pilot"
	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

var wholeNights = flag.Bool("nights", false, "play online to the credits, as make online does")

const badNetwork = "--net-sim=100ms,20ms,5%"

// pilotedScene presses the keys that the pilot wants, and Return on the screens between stages.
type pilotedScene struct {
	states.Scene[rules.World]
	pilot  *pilot.Pilot
	frames int
}

func pilotMain() {
	desktop.Main(game.Through(func(s states.Scene[rules.World]) states.Scene[rules.World] { return &pilotedScene{Scene: s} }))
}

func (s *pilotedScene) Update(f *states.Frame, v loop.View[rules.World]) {
	s.Scene.Update(f, v)
	if s.pilot == nil {
		player, _ := f.Player()
		s.pilot = pilot.New(v.Level, player)
	}
	s.frames++
	want := s.pilot.Decide(v.Cur)
	if !v.Cur.Phase.Live() {
		want = pilot.Intent{}
	}
	for key, down := range map[input.Control]bool{
		input.Left: want.X < 0, input.Right: want.X > 0, input.Up: want.Y < 0, input.Down: want.Y > 0,
		input.F: want.Flare, input.Space: want.Dash, input.K: want.Focus, input.R: want.Rewind,
		input.Return: !v.Cur.Phase.Live() && s.frames%60 == 0,
	} {
		if down {
			f.Devices.Handle(input.Press(key))
		} else {
			f.Devices.Handle(input.Release(key))
		}
	}
}

// A peer is a process in which the pilot plays.
type peer struct {
	t   *testing.T
	cmd *exec.Cmd
	dir string
}

type reportLine struct {
	Event, State, Name, Hash string
	Step, Tick               int64
}

func startPeer(t *testing.T, command func(string, ...string) *exec.Cmd, flags ...string) *peer {
	p := &peer{t: t, dir: t.TempDir()}
	p.cmd = command(os.Args[0], append(flags, "--headless", "--data-dir", p.dir, "--report", p.path("report"), "--record", p.path("replay"))...)
	log, err := os.Create(p.path("log"))
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), role+"=pilot"), log
	if err != nil || p.cmd.Start() != nil {
		t.Fatal("the game does not start:", err)
	}
	t.Cleanup(func() {
		_, _ = p.cmd.Process.Kill(), log.Close()
	})
	return p
}

func (p *peer) path(name string) string { return filepath.Join(p.dir, name) }

func (p *peer) report() (lines []reportLine) {
	data, _ := os.ReadFile(p.path("report"))
	for text := range bytes.Lines(data) {
		if line := (reportLine{}); json.Unmarshal(text, &line) == nil {
			lines = append(lines, line)
		}
	}
	return lines
}

// await fails once the report has not grown for two minutes, or a match has lasted an hour.
func (p *peer) await(reached func(reportLine) bool) {
	p.t.Helper()
	for seen, grew := 0, time.Now(); time.Since(grew) < 2*time.Minute && seen < 3600; time.Sleep(200 * time.Millisecond) {
		for _, line := range p.report()[seen:] {
			if seen, grew = seen+1, time.Now(); reached(line) {
				return
			}
		}
	}
	log, _ := os.ReadFile(p.path("log"))
	p.t.Fatalf("gave up, with this log:\n%s", log)
}

func inState(state string) func(reportLine) bool {
	return func(line reportLine) bool { return line.Event == "state" && line.State == state }
}

// playMatch waits for the end on every peer. Their worlds must have agreed throughout, and their replays must verify.
func playMatch(t *testing.T, end func(reportLine) bool, peers ...*peer) {
	for _, p := range peers {
		p.await(end)
	}
	hashes, agreed := map[int64]string{}, 0
	for i, p := range peers {
		if _ = p.cmd.Process.Signal(syscall.SIGTERM); p.cmd.Wait() != nil {
			t.Errorf("peer %d exits with %v", i, p.cmd.ProcessState)
		}
		for _, line := range p.report() {
			switch other, known := hashes[line.Step]; {
			case line.Event == "desync", line.Event == "sync" && known && other != line.Hash:
				t.Errorf("peer %d differs: %+v", i, line)
			case line.Event == "sync" && known:
				agreed++
			case line.Event == "sync":
				hashes[line.Step] = line.Hash
			}
		}
		verify := exec.Command(os.Args[0], "--verify", p.path("replay"), "--data-dir", p.dir)
		verify.Env = append(os.Environ(), role+"=game")
		verdict, err := verify.CombinedOutput()
		if t.Logf("peer %d: %s", i, verdict); err != nil {
			t.Errorf("the replay of peer %d does not verify", i)
		}
	}
	if t.Logf("%d hashes agreed", agreed); agreed == 0 {
		t.Error("no hashes were compared")
	}
}

func playDirectly(t *testing.T, end func(reportLine) bool) {
	host := startPeer(t, exec.Command, "--host", "127.0.0.1:0", "--players", "2", badNetwork)
	var address string
	host.await(func(line reportLine) bool { address = line.Name; return line.Event == "hosting" })
	playMatch(t, end, host, startPeer(t, exec.Command, "--join", address, badNetwork))
}

func TestAShortMatchOverWebRTC(t *testing.T) {
	playDirectly(t, func(line reportLine) bool { return line.Event == "sync" && line.Tick >= 240 })
}

func TestAWholeNightOnline(t *testing.T) {
	if !*wholeNights {
		t.Skip("make online runs this")
	}
	t.Run("directly", func(t *testing.T) { playDirectly(t, inState("Credits")) })
	t.Run("through the relay between two NATs", func(t *testing.T) {
		server, a, b := netns.Internet(t, netns.RandomPort)
		tool := filepath.Join(t.TempDir(), "escapement")
		if out, err := exec.Command("go", "build", "-o", tool, "../escapement").CombinedOutput(); err != nil {
			t.Fatalf("%s", out)
		}
		address := server.IP + ":7000"
		server.Start(tool, "relay", "--listen", address).Await(address)
		host := startPeer(t, a.Command, "--relay", address, "--host", "night", "--players", "2")
		host.await(func(line reportLine) bool { return line.Event == "hosting" })
		playMatch(t, inState("Credits"), host, startPeer(t, b.Command, "--relay", address, "--join", "night"))
	})
}
