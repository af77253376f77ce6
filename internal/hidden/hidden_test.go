package hidden_test

import (
	"testing"

	"github.com/escapement/escapement/internal/hidden"
)

type Counter struct {
	hiddenMethods //lint:ignore U1000 hidden.Of uses it

	count int
}

type hiddenMethods = hidden.Methods[hiddenCounter]

type hiddenCounter struct{ Public *Counter }

func (h hiddenCounter) Add() { h.Public.count++ }

func TestAHiddenMethodOfACopyChangesOnlyTheCopy(t *testing.T) {
	var first Counter
	hidden.Of(&first).Add()
	second := first
	hidden.Of(&second).Add()
	if first.count != 1 || second.count != 2 {
		t.Errorf("the counts are %d and %d, want 1 and 2", first.count, second.count)
	}
}
