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

// seat is one player on one worker.
type seat struct {
	Player
	index int
	last  bool // its game completes a round
	queue *queue

	// With both tables, the wide one only takes over the games that outgrow the other.
	narrowTable *table[board.Board]
	wideTable   *table[grid.Grid]

	spent           time.Duration
	moves, reported int64
}

// setTables makes room for a number of games at once.
func (s *seat) setTables(size int) (err error) {
	if s.Narrow() {
		if s.narrowTable, err = newTable(s, size, s.NewPolicy); err != nil || s.NewWidePolicy == nil {
			return err
		}
		s.narrowTable.handOver, size = s.handOver, 1
	}
	s.wideTable, err = newTable(s, size, s.NewWidePolicy)
	return err
}

// play plays the player's game of each round that next gives.
func (s *seat) play(next func() round, stopped func() error) error {
	began := time.Now()
	defer func() { s.spent += time.Since(began) }()
	if s.narrowTable != nil {
		return s.narrowTable.play(s.narrowTable.dealAll(next), next, stopped)
	}
	return s.wideTable.play(s.wideTable.dealAll(next), next, stopped)
}

// handOver finishes game i on the wide board, if it has outgrown the 64-bit one.
func (s *seat) handOver(i int, stopped func() error) (finished bool, err error) {
	from, to := s.narrowTable, s.wideTable
	b := from.batch.Steps()[i].Board
	if !grid.Outgrown(b) {
		return false, nil
	}
	to.batch.ResetTo(0, from.batch.Seed(i), grid.From(b))
	to.rounds[0], to.seeds[0] = from.rounds[i], from.seeds[i]
	return true, to.play(1, dealer(nil), stopped)
}

// table is the games that a seat has in progress on one kind of board.
type table[B board.Either[B]] struct {
	seat      *seat
	newPolicy func() agent.PolicyOf[B]
	policy    agent.PolicyOf[B] // made on the goroutine that uses it
	handOver  func(i int, stopped func() error) (finished bool, err error)

	batch  *env.BatchOf[B]
	rounds []round // nil where no game is left to play
	seeds  []uint64
	worths []agent.Worths
}

func newTable[B board.Either[B]](s *seat, size int, newPolicy func() agent.PolicyOf[B]) (*table[B], error) {
	var wrappers []env.WrapperOf[B]
	if s.queue.options.UntilWin {
		wrappers = append(wrappers, env.StopAtOf[B](s.Rules.Goal))
	}
	batch, err := env.NewBatchOf(size, s.Rules, wrappers...)
	return &table[B]{
		seat: s, newPolicy: newPolicy, batch: batch,
		rounds: make([]round, size), seeds: make([]uint64, size), worths: make([]agent.Worths, size),
	}, err
}

// play plays the live games, and after each of them that of the next round.
func (t *table[B]) play(live int, next func() round, stopped func() error) error {
	const reportEvery = 1024
	s := t.seat
	if t.policy == nil {
		t.policy = t.newPolicy()
	}
	for live > 0 {
		t.policy.Rate(t.batch.Positions(), t.seeds, t.worths)
		// A search that was stopped leaves worths that must not decide a game.
		if err := stopped(); err != nil {
			return err
		}
		if s.moves += int64(live); s.moves-s.reported >= reportEvery {
			s.queue.moves.Add(s.moves - s.reported)
			s.reported = s.moves
		}
		for i, r := range t.rounds {
			if r == nil {
				continue
			}
			if finished, err := t.move(i, stopped); err != nil {
				return err
			} else if finished {
				live += t.deal(i, next()) - 1
			}
		}
	}
	return nil
}

// move makes the best move in game i, and has the game counted if that ends it.
func (t *table[B]) move(i int, stopped func() error) (finished bool, err error) {
	s, move := t.seat, agent.Best(&t.worths[i])
	game := &t.rounds[i][s.index]
	if s.Forfeits && math.IsInf(float64(t.worths[i][move]), -1) {
		game.Forfeited = true
		return true, t.count(i)
	}
	step := t.batch.StepOne(i, move)
	if step.Illegal {
		return false, fault.Asf(ErrIllegalMove, "%s chose an illegal move in game %d: it rates up, right, down and left as %v, "+
			"but a legal move needs a finite number and an illegal one minus infinity", s.Name, game.Number, t.worths[i])
	}
	game.Score, game.Moves = game.Score+int64(step.Points), game.Moves+1
	if s.queue.options.KeepMoves {
		game.Played = append(game.Played, move)
	}
	if !step.Terminated && !step.Truncated && game.Moves < s.queue.moveLimit {
		// The score is a cheap test: no tile is made without its points.
		if game.Score < board.LargestTile || t.handOver == nil {
			return false, nil
		}
		return t.handOver(i, stopped)
	}
	game.Truncated, game.Overflow = !step.Terminated, step.Overflow
	return true, t.count(i)
}

// count has game i counted, which has ended.
func (t *table[B]) count(i int) error {
	s, last := t.seat, t.batch.Steps()[i].Board
	game := &t.rounds[i][s.index]
	if game.Largest, game.Won = last.Largest(), last.Reached(s.Rules.Goal); !s.last {
		return nil
	}
	return s.queue.finish(t.rounds[i])
}

// dealAll fills the table, and returns how many games it started.
func (t *table[B]) dealAll(next func() round) (live int) {
	for i := range t.rounds {
		live += t.deal(i, next())
	}
	return live
}

// deal starts a round's game in place i, or for nil leaves an empty board there. It returns how many games it started.
func (t *table[B]) deal(i int, r round) int {
	if t.rounds[i] = r; r == nil {
		t.batch.ResetTo(i, 0, *new(B))
		return 0
	}
	seed := r[t.seat.index].Seed
	t.batch.Reset(i, seed)
	t.seeds[i] = rng.Seed(seed, rng.Choices, 0)
	return 1
}
