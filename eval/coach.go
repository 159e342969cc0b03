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

// What a [Coach] reads and says. The manual's page on reviews describes the fields.
type (
	// Replay is a game that was played.
	Replay = review.Replay
	// Turn is a Move, and the Cell and the Exponent of the new tile after it.
	Turn = review.Turn
	// Analysis is what a coach says of a game.
	Analysis = review.Analysis
	// Judge is an agent that graded moves.
	Judge = review.Judge
	// GradedMove is a move, compared with the best one.
	GradedMove = review.GradedMove
	// Grade says how a move compares with the best.
	Grade = review.Grade
	// Unit is what a judge's values measure.
	Unit = player.Unit
	// Overview sums up many analyses.
	Overview = review.Overview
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
