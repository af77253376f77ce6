package main

import (
	"encoding/json"
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/internal/testkit/xdisplay"

	"github.com/escapement/escapement/cmd/mothlight/internal/pilot"
)

var soakFor = flag.Duration("soak", 0, "play in a real window for so long, as make soak does")

// A player works the game's keys from outside. Until it has won it is the careful
// pilot, with random visits to the menus; after that it is all random.
type player struct {
	*rand.Rand
	display *xdisplay.Display
	title   *xdisplay.Title
	file    string

	sample
	held    map[string]bool
	seen    map[string]bool
	won     bool
	warm    int // the first usage after winning
	leaveAt time.Time
}

func newPlayer(t *testing.T, seed uint64, flags ...string) *player {
	if *soakFor == 0 {
		t.Skip("make soak runs this")
	}
	p := &player{
		Rand: rand.New(rand.NewPCG(seed, 1)), display: xdisplay.Start(t), file: filepath.Join(t.TempDir(), "reading"),
		held: map[string]bool{}, seen: map[string]bool{},
	}
	p.title = p.display.Launch(os.Args[0], []string{role + "=soak", soakFile + "=" + p.file}, flags...)
	return p
}

func TestSoakAlone(t *testing.T) {
	p := newPlayer(t, 1)
	p.title.Boot("Mothlight")
	for end := time.Now().Add(*soakFor); time.Now().Before(end); time.Sleep(40 * time.Millisecond) {
		p.act()
	}
	p.quit(t)
	p.judge(t, "Paused", "Saves", "Options", "Controls", "Scores", "Upgrade", "GameOver", "Credits", "stage 2", "stage 3")
	if p.Played == 0 || (p.Drift+p.Skew).Abs() >= time.Second/60 {
		t.Error("game time has drifted by a tick or more")
	}
}

// observe takes the game's latest sample, and returns its top state.
func (p *player) observe() (state string) {
	text, _ := os.ReadFile(p.file)
	_ = json.Unmarshal(text, &p.sample) // one that is half written is skipped
	state = p.title.State()
	if p.seen[state] = true; state == "Playing" {
		p.seen["stage "+strconv.Itoa(int(p.Stage)+1)] = true
	}
	return state
}

func (p *player) quit(t *testing.T) {
	p.display.Do("key", "alt+F4")
	if code := p.title.ExitCode(); code != 0 {
		t.Errorf("the game exits with %d", code)
	}
}

func (p *player) act() {
	state := p.observe()
	if state == "Playing" {
		p.play()
		return
	}
	p.hold(pilot.Intent{})
	switch state {
	case "Menu":
		p.leaveAt = time.Now().Add(time.Duration(10+p.IntN(40)) * time.Second)
		if p.won && p.IntN(2) == 0 {
			p.choose([]int{0, 3, 4, 5, 6, 7}[p.IntN(6)])
		} else { // New game is counted from the end, since Continue may be above it
			p.press("End", "Up", "Up", "Up", "Up", "Up", "Up", "Up", "Return")
		}
	case "Paused":
		if p.won && time.Now().After(p.leaveAt) {
			p.press("End", "Return", "End", "Return") // Main menu, and the answer to its question
		} else {
			p.choose([]int{0, 0, 2, 3, 4}[p.IntN(5)])
		}
	case "GameOver":
		if p.press(); p.won {
			p.press("End")
		}
		p.press("Return")
	case "Credits":
		p.win()
		p.press("Return")
	case "Upgrade":
		p.press("Left", "Return")
	default:
		p.press("Down", "Down", "Escape")
	}
}

func (p *player) win() {
	if !p.won {
		p.won, p.warm = true, len(p.Usage)
	}
}

func (p *player) play() {
	switch roll := p.IntN(1000); {
	case roll < 2 || p.won && time.Now().After(p.leaveAt):
		p.hold(pilot.Intent{})
		p.press("Escape")
	case roll < 4 && !p.won:
		p.display.Do("key", "F5")
	case roll < 6 && p.won:
		p.display.Do("key", "F9")
	case !p.won:
		p.hold(p.Intent)
	case roll < 200:
		p.holdAnything()
	}
}

func (p *player) holdAnything() {
	often := func(one int) bool { return p.IntN(one) == 0 }
	p.hold(pilot.Intent{X: p.IntN(3) - 1, Y: p.IntN(3) - 1, Flare: often(4), Dash: often(4), Focus: often(8), Rewind: often(30)})
}

func (p *player) hold(want pilot.Intent) {
	var args []string
	for key, down := range map[string]bool{
		"Left": want.X < 0, "Right": want.X > 0, "Up": want.Y < 0, "Down": want.Y > 0,
		"f": want.Flare, "space": want.Dash, "k": want.Focus, "r": want.Rewind,
	} {
		if down != p.held[key] {
			p.held[key], args = down, append(args, map[bool]string{true: "keydown", false: "keyup"}[down], "--delay", "0", key)
		}
	}
	if args != nil {
		p.display.Do(args...)
	}
}

// press taps keys at a person's pace, and then gives the game time to answer.
func (p *player) press(keys ...string) {
	for _, key := range keys {
		p.display.Do("key", key)
		time.Sleep(100 * time.Millisecond)
	}
	time.Sleep(500 * time.Millisecond)
}

func (p *player) choose(row int) {
	p.press(slices.Concat([]string{"Home"}, slices.Repeat([]string{"Down"}, row), []string{"Return"})...)
}

func (p *player) judge(t *testing.T, places ...string) {
	t.Logf("saw %s", strings.Join(slices.Sorted(maps.Keys(p.seen)), ", "))
	for _, want := range places {
		if !p.seen[want] {
			t.Errorf("%s was never reached", want)
		}
	}

	t.Logf("%v of play at %.1f fps; drift %v, skew %v; %d stalls that dropped time",
		p.Played.Round(time.Second), float64(p.Frames)/p.Played.Seconds(), p.Drift, p.Skew, p.Stalls)
	if cuts := p.cuts(); cuts > 0 {
		t.Errorf("the sound was cut off %d times", cuts)
	}

	warm := p.Usage[p.warm:]
	if t.Logf("usage in each game after the pilot's: %+v", warm); len(warm) < 2 {
		t.Fatal("there were too few games to compare")
	}
	first, last := warm[0], warm[len(warm)-1]
	if last.HeapKiB > first.HeapKiB*11/10 || last.ResidentKiB > first.ResidentKiB*12/10 ||
		last.Textures > first.Textures || last.Goroutines > first.Goroutines || last.Files > first.Files {
		t.Errorf("usage has grown from %+v to %+v", first, last)
	}
}

// cuts counts the times that sound gave way to silence without a fade, as it does when the device runs dry.
func (p *player) cuts() (cuts int) {
	var level float64 // the recent peak
	var silent int
	for sample := range p.title.Sound(0) {
		if sample != 0 {
			level, silent = max(math.Abs(sample), level*0.9), 0
		} else if silent++; silent == 96 && level > 0.002 { // a millisecond
			cuts++
		}
	}
	return cuts
}
