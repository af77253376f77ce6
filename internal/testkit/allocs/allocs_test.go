package allocs_test

import (
	"testing"

	"github.com/escapement/escapement/internal/testkit/allocs"
)

func TestASingleGrowthInTheSecondCallIsCounted(t *testing.T) {
	for room, want := range map[int]int{1: 1, 2: 0} {
		if got := allocs.Count(func() func() {
			list := make([]int, 0, room)
			return func() { list = append(list, 1) }
		}); got != want {
			t.Errorf("with room for %d there are %d allocations, want %d", room, got, want)
		}
	}
}
