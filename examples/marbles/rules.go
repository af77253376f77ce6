package main

import (
	"slices"
	"time"

	"github.com/escapement/escapement/sim"
)

const (
	side    = 7
	marbles = 12
	colours = 5

	move   sim.Command[jump]     = "move"
	undo   sim.Command[struct{}] = "undo"
	solved sim.Message[int32]    = "Solved" // with the number of undos
)

func rules() sim.Rules[board] {
	return sim.Rules[board]{Name: "marbles", Version: 1, Init: setUpBoard, Step: step, History: time.Hour, Rewound: rewound}
}

// hole is a place on the board, counted from its middle.
type hole struct{ X, Y int8 }

// exists reports whether h is on the cross-shaped board.
func (h hole) exists() bool {
	x, y := max(h.X, -h.X), max(h.Y, -h.Y)
	return max(x, y) <= side/2 && min(x, y) <= 1
}

// holes visits every hole, from the top.
func holes(yield func(hole) bool) {
	for i := range int8(side * side) {
		if h := (hole{i%side - side/2, i/side - side/2}); h.exists() && !yield(h) {
			return
		}
	}
}

// jump takes a marble over its neighbour, which leaves the board.
type jump struct{ From, To hole }

func (j jump) over() hole { return hole{(j.From.X + j.To.X) / 2, (j.From.Y + j.To.Y) / 2} }

// jumps visits every jump that fits on the board.
func jumps(yield func(jump) bool) {
	for h := range holes {
		for _, to := range [...]hole{{h.X + 2, h.Y}, {h.X - 2, h.Y}, {h.X, h.Y + 2}, {h.X, h.Y - 2}} {
			if to.exists() && !yield(jump{h, to}) {
				return
			}
		}
	}
}

// board is the world.
type board struct {
	Marbles [side][side]uint8 // a colour from 1, or 0 for none
	MovedAt int64             // the tick of the last move, or 0 if there is none to undo
	Undos   int32
}

func (b *board) at(h hole) *uint8 { return &b.Marbles[h.Y+side/2][h.X+side/2] }

func (b *board) count() (n int) {
	for h := range holes {
		n += int(min(*b.at(h), 1))
	}
	return n
}

// moves returns the jumps that can be made.
func (b *board) moves() []jump {
	return slices.DeleteFunc(slices.Collect(jumps), func(j jump) bool {
		return *b.at(j.From) == 0 || *b.at(j.over()) == 0 || *b.at(j.To) != 0
	})
}

func (b *board) play(j jump) { *b.at(j.To), *b.at(j.From), *b.at(j.over()) = *b.at(j.From), 0, 0 }

// setUpBoard plays backwards from one marble, so that every board can be solved.
func setUpBoard(b *board, t *sim.Tick) {
	*b.at(hole{}) = 1
	for b.count() < marbles {
		backwards := slices.DeleteFunc(slices.Collect(jumps), func(j jump) bool {
			return *b.at(j.From) != 0 || *b.at(j.over()) != 0 || *b.at(j.To) == 0
		})
		if len(backwards) == 0 {
			return
		}
		j := backwards[t.Rand.IntN(len(backwards))]
		*b.at(j.From), *b.at(j.over()), *b.at(j.To) = *b.at(j.To), uint8(1+t.Rand.IntN(colours)), 0
	}
}

func step(b *board, t *sim.Tick) {
	for j := range move.Received(t) {
		if slices.Contains(b.moves(), j) {
			b.play(j)
			b.MovedAt = t.N
			sim.Emit(t, j)
		}
	}
	for range undo.Received(t) {
		if b.MovedAt > 0 {
			t.Rewind(int(t.N - b.MovedAt + 1))
		}
	}
	if b.count() == 1 {
		solved.Send(t, b.Undos)
	}
}

// rewound carries the number of undos into the rewound world, which would otherwise forget them.
func rewound(past, present *board) {
	if past.Undos = present.Undos; past.MovedAt == present.MovedAt {
		past.MovedAt = 0 // the rewind undid nothing, as after a load, so there is no more to undo
	} else {
		past.Undos++
	}
}
