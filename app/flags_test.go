package app_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/app/internal/headless"
	"github.com/escapement/escapement/internal/testkit/testtitle"
	"github.com/escapement/escapement/states"
)

func TestWrongUsageNamesItselfAndExits2(t *testing.T) {
	for want, args := range map[string][]string{
		`"turbo"`: {"--loop", "turbo"}, `"-5"`: {"--fps", "-5"}, `"NaN"`: {"--speed", "NaN"}, `"17"`: {"--speed", "17"},
		`"abc"`: {"--seed", "abc"}, "warp": {"--warp"}, `"stray"`: {"stray"}, "nowhere.txt": {"--script", "nowhere.txt"},
		"nowhere": {"--assets", "nowhere"}, "--verify": {"--verify", "a", "--replay", "b"},
	} {
		run(t, testtitle.Standard(), args...).fails(t, 2, want)
	}
}

func TestAMistakeInTheConfigIsRefusedBeforeAWindowOpens(t *testing.T) {
	config := testtitle.Standard()
	config.States.Add("Orphan", func() states.State { return nil })
	err := app.Run(context.Background(), config, app.Launch{})
	outcome{err: err}.fails(t, 1, "Orphan is never reached")
}

func TestHelpListsATitlesOwnFlags(t *testing.T) {
	var god bool
	config := testtitle.Standard()
	config.Flags = func(set *flag.FlagSet) { set.BoolVar(&god, "god", false, "never die") }
	contains(t, run(t, config, "--god", "--help").output, "--loop MODE", "--god", "never die")
	equal(t, "the flag", god, true)
}

func TestSpeedAndFrameCap(t *testing.T) {
	game := play(t, testtitle.Standard(), "--speed", "4", "--fps", "144")
	before := game.Run(time.Second).Status()
	after := game.Run(10 * time.Second).Status()
	within(t, "the ticks", after.Tick-before.Tick, 2398, 2402)
	within(t, "the frames", after.Frames-before.Frames, 1439, 1441)
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	hash := func(seed string) string {
		return script(t, testtitle.Standard(), begin+"await-tick 5; quit", "--loop", "simple", "--seed", seed).mark(t, "exit").Hash
	}
	first := hash("7")
	equal(t, "the same seed agreeing", first == hash("7"), true)
	equal(t, "two seeds agreeing", first == hash("8"), false)
}

func TestABrokenOverrideNeverFallsBack(t *testing.T) {
	dir := filepath.Dir(write(t, "music.wav", "not a sound"))
	o := script(t, testtitle.Standard(), "await Error; quit", "--assets", dir)
	o.fails(t, 1, "music.wav")
	contains(t, o.output, "load music.wav")
}

func TestProfilesAreWritten(t *testing.T) {
	profile, trace := filepath.Join(t.TempDir(), "cpu"), filepath.Join(t.TempDir(), "trace")
	err := app.Run(context.Background(), testtitle.Standard(), app.Launch{Headless: headless.New(), Args: []string{
		"--headless", "--data-dir", t.TempDir(), "--profile", profile, "--trace", trace, "--script", write(t, "s", "await Menu\nquit"),
	}})
	equal(t, "the error", err, nil)
	cpu, _ := os.ReadFile(profile)
	equal(t, "the profile being gzip", strings.HasPrefix(string(cpu), "\x1f\x8b"), true)
	regions, _ := os.ReadFile(trace)
	for _, name := range []string{"wait", "input", "load", "update", "draw", "present"} {
		equal(t, name+" being in the trace", strings.Contains(string(regions), fmt.Sprintf("%c%s", len(name), name)), true)
	}
}
