package eval

import (
	"math"
	"time"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/rng"
)

// runner is one player on one worker.
type runner struct {
	Player
	index int
	last  bool // its game completes a round
	queue *queue

	// With both batches, the wide one only takes over the games that outgrow the other.
	narrow *batch[board.Board]
	wide   *batch[grid.Grid]

	spent           time.Duration
	moves, reported int64
}

// setBatches makes room for a number of games at once.
func (s *runner) setBatches(size int) (err error) {
	if s.Narrow() {
		if s.narrow, err = newBatch(s, size, s.NewPolicy); err != nil || s.NewWidePolicy == nil {
			return err
		}
		s.narrow.widen, size = s.widen, 1
	}
	s.wide, err = newBatch(s, size, s.NewWidePolicy)
	return err
}

// play plays the player's game of each round that next gives.
func (s *runner) play(next func() round, stopped func() error) error {
	began := time.Now()
	defer func() { s.spent += time.Since(began) }()
	if s.narrow != nil {
		return s.narrow.play(s.narrow.dealAll(next), next, stopped)
	}
	return s.wide.play(s.wide.dealAll(next), next, stopped)
}

// widen finishes game i on the wide board, if it has outgrown the 64-bit one.
func (s *runner) widen(i int, stopped func() error) (finished bool, err error) {
	from, to := s.narrow, s.wide
	tiles := from.games.Steps()[i].Board
	if !grid.Outgrown(tiles) {
		return false, nil
	}
	to.games.ResetTo(0, from.games.Seed(i), grid.From(tiles))
	to.rounds[0], to.seeds[0] = from.rounds[i], from.seeds[i]
	return true, to.play(1, dealer(nil), stopped)
}

// batch is the games that a runner has in progress on one kind of board.
type batch[B board.Either[B]] struct {
	runner    *runner
	newPolicy func() agent.PolicyOf[B]
	policy    agent.PolicyOf[B] // made on the goroutine that uses it
	widen     func(i int, stopped func() error) (finished bool, err error)

	games  *env.BatchOf[B]
	rounds []round // nil where no game is left to play
	seeds  []uint64
	worths []agent.Worths
}

func newBatch[B board.Either[B]](s *runner, size int, newPolicy func() agent.PolicyOf[B]) (*batch[B], error) {
	var wrappers []env.WrapperOf[B]
	if s.queue.options.UntilWin {
		wrappers = append(wrappers, env.StopAtOf[B](s.Rules.Goal))
	}
	games, err := env.NewBatchOf(size, s.Rules, wrappers...)
	return &batch[B]{
		runner: s, newPolicy: newPolicy, games: games,
		rounds: make([]round, size), seeds: make([]uint64, size), worths: make([]agent.Worths, size),
	}, err
}

// play plays the live games, and after each of them that of the next round.
func (b *batch[B]) play(live int, next func() round, stopped func() error) error {
	const reportEvery = 1024
	s := b.runner
	if b.policy == nil {
		b.policy = b.newPolicy()
	}
	for live > 0 {
		b.policy.Rate(b.games.Positions(), b.seeds, b.worths)
		// A search that was stopped leaves worths that must not decide a game.
		if err := stopped(); err != nil {
			return err
		}
		if s.moves += int64(live); s.moves-s.reported >= reportEvery {
			s.queue.moves.Add(s.moves - s.reported)
			s.reported = s.moves
		}
		for i, r := range b.rounds {
			if r == nil {
				continue
			}
			if finished, err := b.move(i, stopped); err != nil {
				return err
			} else if finished {
				live += b.deal(i, next()) - 1
			}
		}
	}
	return nil
}

// move makes the best move in game i, and has the game counted if that ends it.
func (b *batch[B]) move(i int, stopped func() error) (finished bool, err error) {
	s, move := b.runner, agent.Best(&b.worths[i])
	game := &b.rounds[i][s.index]
	if s.Forfeits && math.IsInf(float64(b.worths[i][move]), -1) {
		game.Forfeited = true
		return true, b.count(i)
	}
	step := b.games.StepOne(i, move)
	if step.Illegal {
		return false, fault.Asf(ErrIllegalMove, "%s chose an illegal move in game %d: it rates up, right, down and left as %v, "+
			"but a legal move needs a finite number and an illegal one minus infinity", s.Name, game.Number, b.worths[i])
	}
	game.Score, game.Moves = game.Score+int64(step.Points), game.Moves+1
	if s.queue.options.KeepMoves {
		game.Played = append(game.Played, move)
	}
	if !step.Terminated && !step.Truncated && game.Moves < s.queue.moveLimit {
		// The score is a cheap test: no tile is made without its points.
		if game.Score < board.LargestTile || b.widen == nil {
			return false, nil
		}
		return b.widen(i, stopped)
	}
	game.Truncated, game.Overflow = !step.Terminated, step.Overflow
	return true, b.count(i)
}

// count has game i counted, which has ended.
func (b *batch[B]) count(i int) error {
	s, last := b.runner, b.games.Steps()[i].Board
	game := &b.rounds[i][s.index]
	if game.Largest, game.Won = last.Largest(), last.Reached(s.Rules.Goal); !s.last {
		return nil
	}
	return s.queue.finish(b.rounds[i])
}

// dealAll fills the batch, and returns how many games it started.
func (b *batch[B]) dealAll(next func() round) (live int) {
	for i := range b.rounds {
		live += b.deal(i, next())
	}
	return live
}

// deal starts a round's game in place i, or for nil leaves an empty board there. It returns how many games it started.
func (b *batch[B]) deal(i int, r round) int {
	if b.rounds[i] = r; r == nil {
		b.games.ResetTo(i, 0, *new(B))
		return 0
	}
	seed := r[b.runner.index].Seed
	b.games.Reset(i, seed)
	b.seeds[i] = rng.Seed(seed, rng.Choices, 0)
	return 1
}
