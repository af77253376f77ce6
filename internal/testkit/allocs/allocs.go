// Package allocs counts the allocations of work that a test runs too few times to average.
package allocs

import "testing"

// Count returns the allocations in the second call of the work that prepare returns.
// Go counts those of the whole process, in which the runtime allocates now and then. So Count takes the least of up to three
// tries, and prepares each anew: an allocation of the work's own shows in all of them.
func Count(prepare func() (work func())) int {
	least := testing.AllocsPerRun(1, prepare())
	for try := 1; try < 3 && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, prepare()))
	}
	return int(least)
}
