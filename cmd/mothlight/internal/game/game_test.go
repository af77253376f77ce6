package game

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/store"

	"github.com/escapement/escapement/cmd/mothlight/internal/rules"
)

// At this speed a frame is as long as the pilot takes to react.
var hurried = []string{"--speed", "12"}

// storedBests ends the game, and reads the best scores that it left.
func (h *hands) storedBests(t *testing.T) (bests []best) {
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}
	disk := store.Open(store.Config{Dir: h.Dir()})
	defer disk.Close()
	if data, err := disk.ReadData(scoresData); err == nil {
		if err := json.Unmarshal(data, &bests); err != nil {
			t.Fatal(err)
		}
	}
	return bests
}

func (h *hands) answer(state string) { h.Await(state).Run(deafFor).Tap(h.confirm) }

func TestLoadingShowsForAStageThatIsHeldBack(t *testing.T) {
	h := start(t, keyboard, hurried...)
	release := h.Hold("stage2/ground.png")
	h.begin().playStage()
	offered := h.Await("Upgrade").Run(deafFor).Status().Tick
	choices := h.world().Choices
	h.Click(card(2).Center())

	waiting := h.Await("Loading").Status().Tick
	if s := h.Run(3 * time.Second).Status(); s.State != "Loading" || s.Tick != waiting || waiting == offered {
		t.Fatalf("offered at tick %d, waiting from %d, and now at %d in %s", offered, waiting, s.Tick, s.State)
	}
	release()
	h.Await("Playing")
	if w := h.world(); w.Stage != 1 || !w.Upgrades.Has(choices[2]) {
		t.Errorf("stage %d, with upgrades %b after a click on %d", w.Stage+1, w.Upgrades, choices[2])
	}
}

func TestALossIsRecordedOnceAndLeadsToANewGame(t *testing.T) {
	h := start(t, keyboard, hurried...).begin()
	h.playUntil(func(w *rules.World) bool { return w.LampsLit() == 1 })
	for h.world().Phase != rules.Guttering {
		h.Run(frame)
	}
	h.Tap(input.F5)
	h.answer("GameOver")
	if w := h.world(); w.Phase != rules.Lighting || w.LampsLit() != 0 {
		t.Fatalf("the new game is in phase %d with %d lamps", w.Phase, w.LampsLit())
	}
	h.Tap(input.F9).Await("GameOver")
	if bests := h.storedBests(t); len(bests) != 1 || bests[0].Won || bests[0].Lamps != 1 {
		t.Errorf("the best scores are %+v", bests)
	}
}

func TestTheBestScoresStayInOrder(t *testing.T) {
	var bests []best
	var ranks []int
	for _, score := range []int32{30, 10, 50, 20, 40, 5, 45, 50} {
		var rank int
		bests, rank = ranked(bests, best{Score: score})
		ranks = append(ranks, rank)
	}
	if want := []int{1, 2, 1, 3, 2, 0, 2, 1}; !slices.Equal(ranks, want) {
		t.Errorf("the ranks are %v, want %v", ranks, want)
	}
	if want := []best{{Score: 50}, {Score: 45}, {Score: 40}, {Score: 30}, {Score: 20}}; !slices.Equal(bests, want) {
		t.Errorf("kept %v, want %v", bests, want)
	}
}

func TestPracticeStartsAtAStageAndSetsNoRecord(t *testing.T) {
	h := start(t, pad, append(hurried, "--stage", "3")...).begin()
	h.AwaitTick(2).Await("Playing")
	if w := h.world(); w.Stage != 2 || w.Moths.Len() <= 2000 {
		t.Fatalf("stage %d, with %d moths", w.Stage+1, w.Moths.Len())
	}
	h.playUntil(func(w *rules.World) bool { return w.Tally.Score > 0 })
	h.Await("GameOver")
	if bests := h.storedBests(t); bests != nil {
		t.Errorf("practice left %+v", bests)
	}
}

func TestASaveOfTheLastStageBringsItsAssetsAlong(t *testing.T) {
	first := start(t, keyboard, "--stage", "3").begin()
	saved := first.AwaitTick(30).Tap(input.Escape, input.F5).Status()
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	h := start(t, keyboard, "--data-dir", first.Dir())
	release := h.Hold("stage3/music.ogg")
	if s := h.begin().Tap(input.F9).Await("Loading").Status(); s.Hash != saved.Hash {
		t.Errorf("loaded %s, but saved %s", s.Hash, saved.Hash)
	}
	release()
	h.Await("Playing").AwaitTick(saved.Tick + 5)
}

func TestTheTitleComesToRest(t *testing.T) {
	h := start(t, keyboard)
	h.Await("Menu").Tap(input.Down)
	moving := h.Status().Frames
	rested := h.Run(5 * time.Second).Status().Frames
	if later := h.Run(time.Minute).Status().Frames; rested-moving < 60 || later != rested {
		t.Errorf("drew %d frames, and then %d more", rested-moving, later-rested)
	}
}

func TestReducedMotionStillsTheTitle(t *testing.T) {
	for settings, wantStill := range map[string]bool{"": false, "[interface]\nreduced_motion = true\n": true} {
		h := start(t, keyboard)
		if err := os.WriteFile(filepath.Join(h.Dir(), "settings.toml"), []byte(settings), 0o644); err != nil {
			t.Fatal(err)
		}
		before := h.Await("Menu").Run(time.Second).Screenshot()
		after := h.Run(time.Second).Screenshot()
		if still := same(before, after, image.Rect(before.Rect.Dx()/2, 0, before.Rect.Dx(), before.Rect.Dy())); still != wantStill {
			t.Errorf("with %q, still is %t", settings, still)
		}
	}
}

func same(a, b *image.NRGBA, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from, to := a.PixOffset(area.Min.X, y), a.PixOffset(area.Max.X, y)
		if !slices.Equal(a.Pix[from:to], b.Pix[from:to]) {
			return false
		}
	}
	return true
}

func TestHintsFollowWhatThePlayerHasNotDone(t *testing.T) {
	h := start(t, keyboard).begin()
	due := func() lesson {
		l, _ := lessonFor(h.world(), card(0).Center())
		return l
	}
	if due() != walkLesson {
		t.Errorf("the first lesson is %q", due().text)
	}
	if h.Tap(input.Right).Run(time.Second); !strings.Contains(due().text, "lamp") {
		t.Errorf("after a step it is %q", due().text)
	}
	if h.Run(10 * time.Second); due().actions[0] != rules.Flare {
		t.Errorf("once the moths have come it is %q", due().text)
	}
	if h.Tap(input.F).Run(time.Second); due().actions[0] == rules.Flare {
		t.Error("the flare is still taught after one")
	}
}

func TestScoresAndTimesAreEasyToRead(t *testing.T) {
	for score, want := range map[int32]string{0: "0", 999: "999", 1000: "1,000", 1204050: "1,204,050"} {
		if got := string(appendScore(nil, score)); got != want {
			t.Errorf("%d is %q", score, got)
		}
	}
	if got := string(appendClock(nil, 605)); got != "10:05" {
		t.Errorf("605 s is %q", got)
	}
}
