package loop

import (
	"github.com/escapement/escapement/internal/netplay"
	"github.com/escapement/escapement/sim"
)

// PlayMatch hands the ticks of a new runner of a match's run to that match. The runner then steps it Hz times in each
// second of real time, whatever the holds and the speed are, so Advance must be called in every frame. It takes a fixed loop.
func (h hiddenRunner[W]) PlayMatch(match *netplay.Match[W]) {
	r := h.Public
	r.mu.Lock()
	defer r.mu.Unlock()
	r.driver = &matchDriver[W]{match: match, runner: r}
	r.snapshot, r.shared.match = match.Snapshot, new(matchState)
	r.run.Outbox().Take(&r.tickInput.Commands) // online they are everyone's
}

// matchDriver gives local input to an online match, which decides what ticks run.
type matchDriver[W any] struct {
	match  *netplay.Match[W]
	runner *Runner[W]
}

func (d *matchDriver[W]) step(local *sim.Input, _ bool) stepResult {
	result := d.match.Step(local, &d.runner.tickAnswers, d.runner.tickHurried)
	return stepResult{online: result, unchanged: !result.Changed, Outcome: sim.Outcome{Jumped: result.Cut}}
}

func (*matchDriver[W]) isLocal() bool  { return false }
func (*matchDriver[W]) isShared() bool { return true }

// matchState is the part of the runner's shared state that only online play has.
type matchState struct {
	speed, moving, behind float64
	// signalled is the last signal that the match reported, and answers is the same once this machine has answered it.
	signalled, answers int64
	// answered says that some player has answered a signal since the last frame.
	answered bool
}

func (s *sharedState[W]) publishMatch(result *netplay.Result) {
	m := s.match
	m.speed, m.moving, m.behind = result.Speed.Float(), result.Moving, result.Behind
	s.events.Append(result.Events)
	s.rulesSpeed, s.previewInput = result.Rate, result.Next
	s.progress.Ticks += result.Ticks
	s.progress.Signal, s.progress.Done = result.Signal, result.Ended
	s.progress.Jumped = s.progress.Jumped || result.Jumped
	m.answered = m.answered || result.Answered
	if result.Signal.Signal != "" {
		m.signalled = result.Unanswered
	}
	if s.halted = result.Signal.Signal != "" || result.Ended; result.Err != nil {
		s.stopForPart(result.Err)
	}
}

// Answer tells an online match that this machine has answered the last signal, with the commands
// that it has sent since the last Advance. The first answer lets the game go on for everyone.
func (h hiddenRunner[W]) Answer() {
	r := h.Public
	r.mu.Lock()
	defer r.mu.Unlock()
	if m := r.shared.match; m != nil {
		r.shared.pending.Take(&r.outbox)
		m.answers = m.signalled
	}
}

// Answered reports whether a player answered the last signal in the ticks that the last Advance reported.
func (h hiddenRunner[W]) Answered() bool { return h.Public.answered }

// followMatch turns this frame's place between two steps into its place between two ticks. The caller holds the lock.
func (r *Runner[W]) followMatch(m *matchState) {
	r.ticksAhead = 1 - m.behind - (1-r.ticksAhead)*m.moving
	r.lagScale = m.moving
	r.answered, m.answered = m.answered, false
	r.game.rulesSpeed, r.game.frozen = m.speed, m.speed == 0
}
