package sim_test

import (
	"slices"
	"testing"

	"github.com/escapement/escapement/sim"
)

func TestPairsFollowsTheCurrentSlice(t *testing.T) {
	for _, c := range []struct{ prev, cur, want []int }{
		{[]int{1}, []int{2, 3}, []int{1, 2, 3, 3}},
		{[]int{1, 2}, []int{3}, []int{1, 3}},
		{[]int{1}, nil, nil},
		{nil, []int{1, 0, 2}, []int{1, 1}},
	} {
		var got []int
		for was, is := range sim.Pairs(c.prev, c.cur) {
			if is == 0 {
				break
			}
			got = append(got, was, is)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v and %v give %v, want %v", c.prev, c.cur, got, c.want)
		}
	}
}
