package env

import (
	"fmt"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// Batch is several independent games, so that an agent can rate all their
// positions in one call. Games do not restart by themselves. The slices and
// steps that it returns are its own, and change with the games.
type Batch = BatchOf[board.Board]

// BatchOf is a [Batch] on either kind of board.
type BatchOf[B board.Either[B]] struct {
	engine    board.EngineOf[B]
	wrappers  []WrapperOf[B]
	positions []board.PositionOf[B]
	steps     []StepOf[B]
	streams   []rng.Stream
	spawners  []Spawner[B]
}

// NewBatch returns size games, each of which is over until it is reset.
func NewBatch(size int, rules board.Rules, wrappers ...Wrapper) (*Batch, error) {
	return NewBatchOf(size, rules, wrappers...)
}

// NewBatchOf is [NewBatch] for either kind of board.
func NewBatchOf[B board.Either[B]](size int, rules board.Rules, wrappers ...WrapperOf[B]) (*BatchOf[B], error) {
	if size < 1 {
		return nil, fmt.Errorf("a batch of %d games: it needs at least 1", size)
	}
	engine, err := NewEngine[B](rules)
	if err != nil {
		return nil, err
	}
	b := &BatchOf[B]{
		engine:    engine,
		wrappers:  wrappers,
		positions: make([]board.PositionOf[B], size),
		steps:     make([]StepOf[B], size),
		streams:   make([]rng.Stream, size),
		spawners:  make([]Spawner[B], size),
	}
	var empty B
	for i := range size {
		b.ResetTo(i, 0, empty)
	}
	return b, nil
}

// Positions returns each game's board and what each move would do to it.
func (b *BatchOf[B]) Positions() []board.PositionOf[B] { return b.positions }

// Steps returns each game's latest step.
func (b *BatchOf[B]) Steps() []StepOf[B] { return b.steps }

// Reset starts game i anew with two tiles. The same seed and moves give the same game.
func (b *BatchOf[B]) Reset(i int, seed uint64) *StepOf[B] {
	stream := rng.Stream(seed)
	var start B
	start = b.engine.Spawn(start, stream.Next())
	start = b.engine.Spawn(start, stream.Next())
	return b.ResetTo(i, uint64(stream), start)
}

// ResetTo starts game i anew from a given board, with a score of 0.
func (b *BatchOf[B]) ResetTo(i int, seed uint64, start B) *StepOf[B] {
	position := &b.positions[i]
	b.engine.Look(start, position)
	b.streams[i] = rng.Stream(seed)
	b.steps[i] = StepOf[B]{Board: start, Discount: 1, Legal: position.Legal, Terminated: position.Legal == 0}
	return &b.steps[i]
}

// Seed returns the seed with which [BatchOf.ResetTo] takes up game i where it stands, on either kind of board.
func (b *BatchOf[B]) Seed(i int) uint64 { return uint64(b.streams[i]) }

// SetSpawner lets a spawner place the tile after each move of game i, also after
// resets. With nil, the rules do so again.
func (b *BatchOf[B]) SetSpawner(i int, spawner Spawner[B]) { b.spawners[i] = spawner }

// Step makes moves[i] in each game i.
func (b *BatchOf[B]) Step(moves []board.Move) []StepOf[B] {
	for i, move := range moves {
		b.StepOne(i, move)
	}
	return b.steps
}

// StepOne makes a move in game i alone. In a game that has ended, every move is illegal.
func (b *BatchOf[B]) StepOne(i int, move board.Move) *StepOf[B] {
	position, step := &b.positions[i], &b.steps[i]
	step.Before, step.Discount, step.Outcome = position.Board, 1, 0
	if step.Terminated || step.Truncated {
		step.Illegal, step.Points, step.Reward = true, 0, 0
		return step
	}
	step.Steps++
	if step.Illegal = !position.Legal.Has(move); step.Illegal {
		step.Points, step.Reward = 0, 0
	} else {
		after, points := position.After[move%board.Moves], position.Points[move%board.Moves]
		if points >= 2*board.LargestTile && position.Overflows(move) {
			step.Overflow, step.Truncated = true, true
		}
		step.Previous, step.Afterstate = step.Afterstate, after
		step.Points, step.Reward = points, float32(points)
		step.Score += int(points)
		step.Moves++
		if spawn := b.spawners[i]; spawn != nil {
			step.Board = spawn(after, b.streams[i].Next())
		} else {
			step.Board = b.engine.Spawn(after, b.streams[i].Next())
		}
		b.engine.Look(step.Board, position)
		step.Legal = position.Legal
		step.Terminated = position.Legal == 0 && !step.Overflow
	}
	for _, wrap := range b.wrappers {
		wrap(step)
	}
	return step
}
