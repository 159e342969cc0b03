package td

import (
	"context"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
)

// Train has one worker learn from a number of games at a constant rate, and
// returns the moves that they took. The same settings give the same weights on
// every machine. If ctx ends first, Train returns its cause.
//
// Wrappers amend the objective's rewards. What they add is learned as part of the
// afterstate's value, so the network plays for it without them: see [env.Deferred].
//
// For schedules or several goroutines, give each [Worker] a [Supervisor] of your
// own. Package train does that, with validation and checkpoints.
func Train[B board.Either[B]](ctx context.Context, learner Learner[B], settings Settings, games int64, learningRate float32, wrappers ...env.WrapperOf[B]) (moves int64, err error) {
	worker, err := NewWorker(learner, settings, wrappers...)
	if err != nil {
		return 0, err
	}
	q := &quota{ctx: ctx, left: games, learningRate: learningRate}
	if err := worker.Run(q); err != nil {
		return q.moves, err
	}
	return q.moves, context.Cause(ctx)
}

// quota is the supervisor of Train.
type quota struct {
	ctx          context.Context
	left, moves  int64
	begun        uint64
	learningRate float32
}

func (q *quota) LearningRate() float32 { return q.learningRate }
func (q *quota) Interrupted() bool     { return q.ctx.Err() != nil }

func (q *quota) NextEpisode() uint64 {
	q.begun++
	return q.begun - 1
}

func (q *quota) Count(episode Result) bool {
	if q.left <= 0 {
		return false
	}
	if q.moves += int64(episode.Moves); !episode.Continues {
		q.left--
	}
	return true
}
