package sim

import "iter"

// Pairs yields each element of cur after the element of prev that has the same index, for blending between ticks. An
// element beyond the end of prev is paired with itself.
func Pairs[T any](prev, cur []T) iter.Seq2[T, T] {
	return func(yield func(was, is T) bool) {
		for i, is := range cur {
			was := is
			if i < len(prev) {
				was = prev[i]
			}
			if !yield(was, is) {
				return
			}
		}
	}
}
