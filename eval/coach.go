package eval

import (
	"io"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
)

// Coach grades moves and analyses games, as `rl2048 analyze` does. It is for one goroutine. Its methods:
//
//	Grade(board.Rules, grid.Grid, board.Move) (GradedMove, Judge, error)
//	Analyse(context.Context, *Replay) (*Analysis, error)
//	Close()
type Coach = review.Coach

// Replay and the rest are what a [Coach] reads and says. The manual's page on reviews describes the fields.
type (
	Replay     = review.Replay
	Turn       = review.Turn
	Analysis   = review.Analysis
	Judge      = review.Judge
	GradedMove = review.GradedMove
	Grade      = review.Grade
	Unit       = player.Unit
	Overview   = review.Overview
)

// The grades, and the units of values.
const (
	GradeBest       = review.GradeBest
	GradeGood       = review.GradeGood
	GradeInaccuracy = review.GradeInaccuracy
	GradeMistake    = review.GradeMistake
	GradeBlunder    = review.GradeBlunder

	UnitRisk   = player.UnitRisk
	UnitPoints = player.UnitPoints
	UnitValue  = player.UnitValue
)

// NewCoach returns a coach that judges each move by an agent, and by the best one at hand where that is nil or cannot read the board.
// Start the options from [DefaultSearch]; a depth of 0 is the coach's own.
func NewCoach(judge *Agent, options search.Options) *Coach { return review.NewCoach(judge, options) }

// GradeMove grades a move by the worths that any policy gave a position.
func GradeMove[B board.Either[B]](p *board.PositionOf[B], worths *agent.Worths, played board.Move, unit Unit) (GradedMove, error) {
	return review.GradeMove(p, worths, played, unit)
}

// ReadReplays reads the games of a file that `rl2048 analyze` takes, and checks each move.
func ReadReplays(name string, r io.Reader) ([]*Replay, error) {
	return review.Reader{}.ReadAll(name, r)
}
