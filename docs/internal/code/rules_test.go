package code

import (
	"testing"

	"github.com/escapement/escapement/input"
	"github.com/escapement/escapement/sim/simtest"
)

func TestTheRulesAreDeterministic(t *testing.T) {
	simtest.Check(t, Versioned(), simtest.Options[World]{Actions: []input.Action{Dash}})
}
