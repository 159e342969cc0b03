package eval

import (
	"math"
	"time"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/rng"
)

// A worker takes a few rounds at a time, and has the players play them one
// after another. More rounds keep batches full and caches warm; fewer keep the
// players level, so that an interruption loses little.
const (
	mostRounds = 512
	lapTime    = 200 * time.Millisecond
)

type worker struct {
	queue *queue
	seats []*seat // one for each player
}

func newWorker(players []Player, queue *queue, games int64) (*worker, error) {
	w := &worker{queue: queue}
	for i, player := range players {
		var wrappers []env.Wrapper
		if queue.options.UntilWin {
			wrappers = append(wrappers, env.StopAt(player.Rules.Goal))
		}
		size := int(max(1, min(int64(player.Batch), games)))
		batch, err := env.NewBatch(size, player.Rules, wrappers...)
		if err != nil {
			return nil, err
		}
		w.seats = append(w.seats, &seat{
			Player: player, index: i, last: i == len(players)-1, queue: queue, batch: batch,
			rounds: make([]round, size), seeds: make([]uint64, size), worths: make([]agent.Worths, size),
		})
	}
	return w, nil
}

func (w *worker) work(stopped func() error) error {
	for _, s := range w.seats {
		s.policy = s.NewPolicy()
	}
	if len(w.seats) == 1 {
		return w.seats[0].play(w.queue.next, stopped)
	}
	var lap []round
	for size := 1; ; {
		for lap = lap[:0]; len(lap) < size; {
			r := w.queue.next()
			if r == nil {
				break
			}
			lap = append(lap, r)
		}
		if len(lap) == 0 {
			return nil
		}
		began := time.Now()
		for _, s := range w.seats {
			if err := s.play(dealer(lap), stopped); err != nil {
				return err
			}
		}
		fitting := float64(size) * float64(lapTime) / float64(max(1, time.Since(began)))
		size = int(math.Ceil(min(fitting, float64(2*size), mostRounds)))
	}
}

// dealer returns a function that gives the rounds one by one, and then nil.
func dealer(rounds []round) func() round {
	return func() (r round) {
		if len(rounds) > 0 {
			r, rounds = rounds[0], rounds[1:]
		}
		return r
	}
}

// seat is the games that one player has in progress on one worker.
type seat struct {
	Player
	index  int
	last   bool // its game completes a round
	queue  *queue
	policy agent.Policy

	batch  *env.Batch
	rounds []round // nil where no game is left to play
	seeds  []uint64
	worths []agent.Worths

	spent time.Duration
	moves int64
}

// play plays the player's game of each round that next gives.
func (s *seat) play(next func() round, stopped func() error) error {
	began := time.Now()
	defer func() { s.spent += time.Since(began) }()
	live := 0
	for i := range s.rounds {
		live += s.deal(i, next())
	}
	for live > 0 {
		s.policy.Rate(s.batch.Positions(), s.seeds, s.worths)
		// A search that was stopped leaves worths that must not decide a game.
		if err := stopped(); err != nil {
			return err
		}
		s.moves += int64(live)
		for i, r := range s.rounds {
			if r == nil {
				continue
			}
			game, move := &r[s.index], agent.Best(&s.worths[i])
			step := s.batch.StepOne(i, move)
			if step.Illegal {
				return fault.Asf(ErrIllegalMove, "%s chose an illegal move in game %d: it rates up, right, down and left as %v, "+
					"but a legal move needs a finite number and an illegal one minus infinity", s.Name, game.Number, s.worths[i])
			}
			if s.queue.options.KeepMoves {
				game.Played = append(game.Played, move)
			}
			if !step.Done() {
				continue
			}
			game.Score, game.Moves, game.Largest = int64(step.Score), int64(step.Moves), step.Board.Largest()
			game.Won, game.Overflow = step.Board.Reached(s.Rules.Goal), step.Overflow
			if s.last {
				if err := s.queue.finish(r); err != nil {
					return err
				}
			}
			live += s.deal(i, next()) - 1
		}
	}
	return nil
}

// deal starts a round's game in place i, or for nil leaves an empty board there. It returns how many games it started.
func (s *seat) deal(i int, r round) int {
	if s.rounds[i] = r; r == nil {
		s.batch.ResetTo(i, 0, 0)
		return 0
	}
	seed := r[s.index].Seed
	s.batch.Reset(i, seed)
	s.seeds[i] = rng.Seed(seed, rng.Choices, 0)
	return 1
}
