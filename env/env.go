// Package env is a gym-style environment for 2048.
//
// A game starts with [Env.Reset] and goes on with [Env.Step] until the step is
// terminated or truncated. The contract:
//
//   - The same seed and the same legal moves give the same game, on any machine.
//   - An illegal move changes nothing, pays nothing and uses no randomness.
//   - Legal moves and the end of the game are judged after the new tile appears.
//   - Terminated means that nothing more can be earned. Truncated means that the
//     game was cut short, so a learner should bootstrap from its last value.
//
// [Batch] runs many games at once, and a [Wrapper] adds a step limit or other rewards.
package env

import "github.com/rl2048/rl2048/env/board"

// Env is one game.
type Env = Of[board.Board]

// Of is an [Env] on either kind of board. Of[grid.Grid] plays any rules.
type Of[B board.Either[B]] struct{ batch *BatchOf[B] }

// New returns a game that is over until it is reset. Wrappers apply in order.
func New(rules board.Rules, wrappers ...Wrapper) (*Env, error) { return NewOf(rules, wrappers...) }

// NewOf is [New] for either kind of board.
func NewOf[B board.Either[B]](rules board.Rules, wrappers ...WrapperOf[B]) (*Of[B], error) {
	batch, err := NewBatchOf(1, rules, wrappers...)
	if err != nil {
		return nil, err
	}
	return &Of[B]{batch}, nil
}

// Reset starts a new game with two tiles.
func (e *Of[B]) Reset(seed uint64) StepOf[B] { return *e.batch.Reset(0, seed) }

// ResetTo starts a new game from a given board, with a score of 0.
func (e *Of[B]) ResetTo(seed uint64, start B) StepOf[B] { return *e.batch.ResetTo(0, seed, start) }

// SetSpawner is [BatchOf.SetSpawner] for the one game.
func (e *Of[B]) SetSpawner(spawner Spawner[B]) { e.batch.SetSpawner(0, spawner) }

// Step makes a move.
func (e *Of[B]) Step(move board.Move) StepOf[B] { return *e.batch.StepOne(0, move) }

// Position returns the board and what each move would do to it.
func (e *Of[B]) Position() board.PositionOf[B] { return e.batch.positions[0] }

// Render draws the board as text.
func (e *Of[B]) Render() string {
	return board.Draw(e.batch.engine.Rules(), e.batch.positions[0].Board)
}
