package apptest_test

import (
	"testing"
	"time"

	"github.com/escapement/escapement/app/apptest"
	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/internal/testkit/testtitle"
)

func TestAWorldIsTheTestsToKeep(t *testing.T) {
	game := apptest.Start(t, testtitle.Standard()).Await("Menu").Tap(input.Return).Await("Playing")
	before := apptest.World[testtitle.World](game)
	if game.Tap(input.Space).Run(time.Second); before.Jumps != 0 {
		t.Error("a later jump has changed a world that was taken before it")
	}
}
