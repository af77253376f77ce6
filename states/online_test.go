package states_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/backend/memnet"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/loop"
	"github.com/escapement/escapement/online"
	"github.com/escapement/escapement/sim"
	"github.com/escapement/escapement/states"
)

// forFour has a transport that is never used, since apptest puts its own in its place.
func forFour() *online.Config { return &online.Config{Transport: new(memnet.Machine), Players: 4} }

func onlineTitle(change ...func(*states.Game[world])) app.Config {
	game := testtitle.Game(new(testtitle.Scene))
	game.Online = forFour()
	for _, apply := range change {
		apply(&game)
	}
	config := testtitle.Config(game)
	config.Size = geom.V(64, 36)
	return config
}

func badNetwork(t *testing.T) *apptest.Network {
	return apptest.NewNetwork(t).Set(online.Conditions{RoundTrip: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05})
}

// meet starts a host and a guest, and plays for a second.
func meet(net *apptest.Network, hosts, guests app.Config, flags ...string) (host, guest *apptest.Game) {
	host = net.Start(hosts, append(flags, "--host", "here", "--players", "2")...).Await("Lobby").Run(100 * time.Millisecond)
	guest = net.Start(guests, append(flags, "--join", "here")...)
	return host, guest.Await("Playing").Run(time.Second)
}

// level pauses for everyone, and checks that the games have one world.
func level(t *testing.T, host *apptest.Game, others ...*apptest.Game) {
	t.Helper()
	choose(host.Tap(input.Escape).Await("Paused"), 1).Run(time.Second)
	for _, other := range others {
		equal(t, "a guest's world", other.Status().Hash, host.Status().Hash)
	}
	host.Tap(input.Up, input.Return).Run(500 * time.Millisecond)
}

func ticksIn(game *apptest.Game, length time.Duration) int64 {
	before := game.Status().Tick
	return game.Run(length).Status().Tick - before
}

func about(t *testing.T, what string, got, want int64) {
	t.Helper()
	if got < want-3 || got > want+3 {
		t.Errorf("%s is %d, want about %d", what, got, want)
	}
}

func TestOnlineNothingLocalStopsOrChangesTheGame(t *testing.T) {
	inEveryLoop(t, func(t *testing.T, flags ...string) {
		host, guest := meet(badNetwork(t), onlineTitle(), onlineTitle(), append(flags, "--speed", "2")...)
		refused := flags[1] == "simple" || flags[1] == "variable"
		equal(t, "the notice about the loop", strings.Contains(toasts(guest), "Interpolate loop"), refused)
		for _, game := range []*apptest.Game{host, guest} {
			game.Tap(input.F5).Run(100 * time.Millisecond).Tap(input.F9)
			contains(t, toasts(game), "cannot be done during an online game")
			game.Signal(states.Play).Tap(input.F3, input.F8, input.F6, input.F3).Tap(input.Escape).Await("Paused")
			game.Send(app.Event{Kind: app.FocusLost}, app.Event{Kind: app.Minimized})
			about(t, "the host's ticks in 2 s", ticksIn(host, 2*time.Second), 120)
			about(t, "the guest's ticks in 2 s", ticksIn(guest, 2*time.Second), 120)
			game.Send(app.Event{Kind: app.Restored}, app.Event{Kind: app.FocusGained}).Tap(input.Escape).Await("Playing")
		}
		host.Tap(input.Space).Tap(input.R).Run(time.Second).Tap(input.Space).Run(time.Second)
		equal(t, "the jumps that the rewind left", apptest.World[world](guest).Jumps, 1)
		level(t, host, guest)
		about(t, "the ticks after the pause", ticksIn(guest, time.Second), 60)
	})
}

// ballWatcher notes where the ball is drawn in each frame.
type ballWatcher struct {
	testtitle.Scene
	xs []float64
}

func (*ballWatcher) Reset(*states.Frame, *world) {}

func (s *ballWatcher) Update(_ *states.Frame, v loop.View[world]) {
	s.xs = append(s.xs, sim.Blend(v.Prev.Ball, v.Cur.Ball, v.Alpha).X.Float())
}

func TestOnlineMotionIsEvenInSlowMotionAndAtAnyFrameRate(t *testing.T) {
	for _, mode := range loop.Modes()[2:] {
		for _, speed := range []float64{1, 0.3} {
			t.Run(fmt.Sprint(mode, " at ", speed), func(t *testing.T) {
				var scenes [2]ballWatcher
				title := func(scene *ballWatcher) app.Config {
					return onlineTitle(func(g *states.Game[world]) {
						g.Scene = func(*states.Frame) states.Scene[world] { return scene }
						g.Rules.Step = func(w *world, t *sim.Tick) {
							testtitle.Rules().Step(w, t)
							t.SetSpeed(sim.MaxSpeed.Times(int(speed*100)) / 1600)
						}
					})
				}
				host, _ := meet(badNetwork(t), title(&scenes[0]), title(&scenes[1]), "--loop", mode.String(), "--fps", "144")
				host.Press(input.Right).Run(4 * time.Second)
				for _, scene := range scenes {
					xs, want := scene.xs[len(scene.xs)-300:], 120*speed/144
					for i := 1; i < len(xs); i++ {
						if moved := xs[i] - xs[i-1]; math.Abs(moved-want) > want/10 {
							t.Fatalf("frame %d moved the ball by %.3f, want %.3f", i, moved, want)
						}
					}
				}
			})
		}
	}
}

func TestTheLobbyHostsFindsAndJoins(t *testing.T) {
	net := badNetwork(t)
	host := choose(net.Start(onlineTitle()).Await("Menu"), 1).Await("Lobby")
	choose(host, 5).Type("Ada").Tap(input.Return, input.Down, input.Return).Type("sesame").Tap(input.Return)
	choose(host, 2).Run(time.Second) // past Back, and round to Host

	guest := choose(net.Start(onlineTitle()).Await("Menu"), 1).Await("Lobby")
	choose(choose(guest, 4).Run(time.Second), 1).Run(time.Second)
	contains(t, guest.Output(), "The password is wrong")
	contains(t, toasts(host), "cannot join. The password is wrong")

	guest = choose(net.Start(onlineTitle()).Await("Menu"), 1).Await("Lobby")
	choose(guest, 6).Type("sesame").Tap(input.Return, input.Up, input.Up, input.Return).Run(time.Second)
	choose(guest, 1).Run(time.Second).Tap(input.Return).Run(time.Second)
	contains(t, toasts(host), "P2 has joined")
	equal(t, "the host's state", host.Status().State, "Lobby")
	host.Tap(input.Return).Await("Playing")
	level(t, host, guest.Await("Playing").Run(time.Second))
	choose(host.Tap(input.Escape), 1)
	before := guest.Run(time.Second).Status().Tick
	equal(t, "the tick in a pause for everyone", guest.Run(time.Second).Status().Tick, before)
}

func TestAFailureToConnectEndsAHeadlessGameAndNamesItsCause(t *testing.T) {
	net := badNetwork(t)
	host := net.Start(onlineTitle(), "--host", "here").Await("Lobby")
	for want, game := range map[string]*apptest.Game{
		"here is taken":      net.Start(onlineTitle(), "--headless", "--host", "here"),
		"no host answers":    net.Start(onlineTitle(), "--headless", "--join", "there"),
		"different versions": net.Start(onlineTitle(func(g *states.Game[world]) { g.Rules.Version++ }), "--headless", "--join", "here"),
	} {
		contains(t, fmt.Sprint(game.AwaitEnd()), want)
	}
	contains(t, host.Output(), "different versions")
}

func TestWhenTheHostGoesEveryoneKeepsTheGameAndCanHostItAgain(t *testing.T) {
	net := badNetwork(t)
	host, guest := meet(net, onlineTitle(), onlineTitle())
	host.Tap(input.Space, input.Space).Run(time.Second)
	equal(t, "the host's error", host.Close(), nil)
	contains(t, toasts(guest.Await("Menu")), "The host has left", "Saved: Online game")
	equal(t, "the guest's error", guest.Close(), nil)
	for _, game := range []*apptest.Game{host, guest} {
		equal(t, "the save", slots(t, game)[states.OnlineSlot].Summary, "2 jumps")
		equal(t, "the slots", len(slots(t, game)), 1)
	}

	net.Start(onlineTitle(), "--data-dir", guest.Dir(), "--load", "online", "--host", "again", "--players", "2").Await("Lobby").Run(time.Second)
	equal(t, "the jumps", apptest.World[world](net.Start(onlineTitle(), "--join", "again").Await("Playing")).Jumps, 2)
}

func TestAGuestFinishesReadingAScreenOfTheRulesAfterTheHostHasGone(t *testing.T) {
	ours, theirs := newQuest(), newQuest()
	ours.game.Online, theirs.game.Online = forFour(), forFour()
	host, guest := meet(badNetwork(t), ours.config(), theirs.config())
	equal(t, "the host's error", host.Tap(input.B).Await("Battle").Tap(input.H, input.H).Await("Won").Close(), nil)
	equal(t, "the guest's state", guest.Run(time.Second).Status().State, "Won")
	contains(t, toasts(guest), "The host has left")
	guest.Signal(states.Back).Await("Menu")
}

func TestTheHostStartsTheNextGameForEveryone(t *testing.T) {
	title := func() app.Config {
		config := onlineTitle(func(g *states.Game[world]) {
			g.Rules.Step = func(w *world, t *sim.Tick) {
				if w.Jumps++; t.Input(1).Pressed(testtitle.Die) {
					t.Signal("Results")
				}
			}
		})
		config.States.Screen("Results", spy{keys: keys{input.Return: states.Play}}.factory(), states.On("Playing", "Results"))
		return config
	}
	host, guest := meet(badNetwork(t), title(), title())
	guest.Tap(input.X).Await("Results").Run(15 * time.Second).Tap(input.Return)
	contains(t, toasts(guest), "The host starts the next game")
	host.Await("Results").Tap(input.Return)
	equal(t, "a new game", guest.Await("Playing").Status().Tick < 10, true)
	level(t, host, guest.Run(time.Second))
}

func TestPhasesShopsAndStreamedRoomsAreSharedWithALateJoiner(t *testing.T) {
	for _, mode := range []string{"interpolate", "threaded-partial"} {
		t.Run(mode, func(t *testing.T) {
			quests := [3]*questTitle{newQuest(), newQuest(), newQuest()}
			for _, q := range quests {
				q.game.Online = forFour()
			}
			net, dir := badNetwork(t), t.TempDir()
			host, guest := meet(net, quests[0].config(), quests[1].config(), "--loop", mode)
			release := guest.HoldBack("rooms/1.txt")
			host.Tap(input.N).Run(500*time.Millisecond).Tap(input.N, input.B).Run(time.Second)
			equal(t, "the slow guest's state", guest.Status().State, "Loading")
			late := net.Start(quests[2].config(), "--join", "here", "--record", filepath.Join(dir, "late")).Await("Battle")
			host.Tap(input.R).Run(100 * time.Millisecond).Tap(input.R).Await("Playing").Run(time.Second).Tap(input.B)
			release()
			guest.Run(2 * time.Second).Await("Battle")

			host.Tap(input.H, input.H).Run(time.Second)
			for _, game := range []*apptest.Game{host, guest, late} {
				equal(t, "the state", game.Status().State, "Won")
				equal(t, "the tick", game.Status().Tick, host.Status().Tick)
			}
			late.Signal(states.Back).Run(time.Second)
			for _, game := range []*apptest.Game{host, guest, late} {
				equal(t, "the state after an answer", game.Status().State, "Playing")
			}
			quests[1].shop = func(f *states.Frame) { spend.Send(f, 7) }
			guest.Signal("Shop").Run(time.Second)
			equal(t, "the gold", apptest.World[quest](late).Gold, 33)
			level(t, host, guest, late)
			equal(t, "a desync", strings.Contains(host.Output(), "out of sync"), false)

			equal(t, "the error", late.Close(), nil)
			file, _ := os.ReadFile(filepath.Join(dir, "late"))
			verdict, err := quests[2].config().States.Verify(quests[2].files, bytes.NewReader(file))
			equal(t, "the replay's error", err, nil)
			equal(t, "the replay's hash", fmt.Sprintf("%016x", verdict.Hash), late.Status().Hash)
		})
	}
}

func TestOtherLevelDataIsRefusedInTheLobby(t *testing.T) {
	net, ours, theirs := badNetwork(t), newQuest(), newQuest()
	ours.game.Online, theirs.game.Online, theirs.files["rooms/4.txt"] = forFour(), forFour(), &fstest.MapFile{Data: []byte("0")}
	host := net.Start(ours.config(), "--host", "here").Await("Lobby").Run(time.Second)
	contains(t, net.Start(theirs.config(), "--join", "here").Run(2*time.Second).Output(), "different level data")
	contains(t, toasts(host), "different level data")
}

type reportLine struct {
	Event, Hash string
	Step, Tick  int64
	Player      *int
}

func readReport(t *testing.T, path, event string) (lines []reportLine) {
	data, err := os.ReadFile(path)
	equal(t, "the report's error", err, nil)
	for text := range bytes.Lines(data) {
		var line reportLine
		if equal(t, "a line's error", json.Unmarshal(text, &line), nil); line.Event == event {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestADesyncIsReportedWrittenAndHealed(t *testing.T) {
	net, dir := badNetwork(t), t.TempDir()
	faulty := onlineTitle(func(g *states.Game[world]) {
		g.Rules.History, g.Rules.Step = 0, func(w *world, t *sim.Tick) {
			if testtitle.Rules().Step(w, t); t.N == 100 {
				w.Coins++
			}
		}
	})
	sound := onlineTitle(func(g *states.Game[world]) { g.Rules.History = 0 })
	host := net.Start(sound, "--host", "here", "--players", "2", "--report", filepath.Join(dir, "host")).Await("Lobby").Run(time.Second)
	guest := net.Start(faulty, "--join", "here", "--report", filepath.Join(dir, "guest")).AwaitTick(250)
	equal(t, "the errors", [2]error{guest.Close(), host.Run(time.Second).Close()}, [2]error{})

	contains(t, guest.Output(), "tick=100", "World.Coins: 1 and 0")
	files, _ := filepath.Glob(filepath.Join(guest.Dir(), "crashes", "desync-*"))
	equal(t, "the files", len(files), 4)
	for _, event := range []string{"joined", "desync", "left"} {
		equal(t, "the player who has "+event, *readReport(t, filepath.Join(dir, "host"), event)[0].Player, 1)
	}
	hosts, guests := readReport(t, filepath.Join(dir, "host"), "sync"), readReport(t, filepath.Join(dir, "guest"), "sync")
	equal(t, "enough sync events", len(guests) >= 3, true)
	for _, line := range guests {
		equal(t, "the host has "+fmt.Sprint(line), slices.Contains(hosts, line), true)
	}
}

func TestATitleKeepsItsOwnLobbyAndHostFlag(t *testing.T) {
	config := onlineTitle()
	var own string
	config.States.Screen("Lobby", spy{draw: func(*gfx.Canvas) {}}.factory(), states.On("Menu", "Lobby"))
	config.Flags = func(set *flag.FlagSet) { set.StringVar(&own, "host", "", "") }
	game := apptest.Start(t, config, "--host", "mine").Await("Menu").Signal("Lobby").Await("Lobby").Signal(states.Back)
	equal(t, "the title's flag", own, "mine")
	choose(game.Await("Menu"), 1).Await("OnlineLobby")
}

func TestOnlineFlagsAreCheckedAndExistOnlyOnline(t *testing.T) {
	for _, args := range []string{"--players 2", "--host a --players 5", "--host a --join b", "--spectate", "--net-sim 100", "--join a --load b"} {
		equal(t, args, app.ExitCode(apptest.Start(t, onlineTitle(), strings.Fields(args)...).Close()), 2)
	}
	equal(t, "offline", app.ExitCode(apptest.Start(t, testtitle.Standard(), "--host", "a").Close()), 2)
}

func TestNetSimDelaysWhatThisProcessSends(t *testing.T) {
	host, guest := meet(apptest.NewNetwork(t), onlineTitle(), onlineTitle(), "--net-sim", "400ms,0,0")
	about(t, "the guest's lag in ticks", host.Run(time.Second).Status().Tick-guest.Status().Tick, 12)
}
