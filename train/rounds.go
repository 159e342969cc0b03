package train

import (
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rl2048/rl2048/agent/td"
)

const (
	// shortestRound is the fewest moves that a worker makes between merges.
	shortestRound = 2000
	// lagsInARun keeps early rounds short: the lag of a merge fits this often into the moves so far.
	lagsInARun = 25
)

// playRounds has each worker learn in its own copy of the tables, and merges the
// copies after each round. Within a round the workers share nothing, and rounds end
// by counts of moves, so that the run does not depend on which worker is faster.
func (s *session) playRounds() error {
	for s.replicas.refresh(); ; {
		rounds := s.beginRound(len(s.workers))
		if rounds == nil {
			return nil
		}
		var group errgroup.Group
		for i, w := range s.workers {
			group.Go(func() error { return w.Run(rounds[i]) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
		s.replicas.merge()
		s.endRound(rounds)
	}
}

// workerRound is one worker's td.Supervisor for one round.
type workerRound struct {
	run            *supervisor // its counts stand still during the round
	place, workers int64
	learningRate   float32
	turns          int64     // how many more moves each of the worker's episodes may get
	deadline       time.Time // of a budget in time

	begun, episodes, moves int64
	results                []td.Result
	_                      [64]byte // keeps the next worker's off this one's cache lines
}

// beginRound returns each worker's part of a round, or nil if they are to stop.
func (r *supervisor) beginRound(workers int) (rounds []*workerRound) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	step := r.step()
	if r.halting || r.spent() >= step.Until {
		return nil
	}
	// A merge takes about one round for each worker to have its full effect.
	moves := min(step.Train.MergeEvery, max(shortestRound, r.Moves/int64(lagsInARun*workers*workers)))
	var deadline time.Time
	if end := r.stepEnd(); !math.IsInf(end, 1) {
		deadline = r.clock.Add(time.Duration((end - r.Seconds) * float64(time.Second)))
	}
	for place := range workers {
		rounds = append(rounds, &workerRound{
			run: r, place: int64(place), workers: int64(workers), learningRate: float32(r.learningRate()),
			turns: max(1, moves/int64(step.Train.Interleave)), deadline: deadline,
		})
	}
	return rounds
}

func (r *supervisor) endRound(rounds []*workerRound) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tick()
	var most, moves int64
	for _, s := range rounds {
		most, moves = max(most, s.begun), moves+s.moves
	}
	// The episodes come all at once, so they are spread over the time that they took.
	perMove := (r.Seconds - r.countedAt) / float64(max(1, moves))
	for _, s := range rounds {
		for i := range s.results {
			r.add(&s.results[i], min(r.Seconds, r.countedAt+perMove*float64(s.results[i].Moves)))
		}
	}
	r.NextGame += uint64(most) * uint64(len(rounds))
}

func (s *workerRound) LearningRate() float32 { return s.learningRate }

func (s *workerRound) NextEpisode() uint64 {
	s.begun++
	return s.run.NextGame + uint64((s.begun-1)*s.workers+s.place)
}

// Count takes episodes for as long as the step's budget would last if every worker did the same.
func (s *workerRound) Count(episode td.Result) bool {
	r := s.run
	if r.recipe.Train.Spent(r.Episodes+s.episodes*s.workers+s.place, r.Moves+s.moves*s.workers, 0) >= r.step().Until {
		return false
	}
	if s.moves += int64(episode.Moves); !episode.Continues {
		s.episodes++
	}
	s.results = append(s.results, episode)
	return true
}

func (s *workerRound) Interrupted() bool {
	const clockEvery = 64
	s.turns--
	return s.turns < 0 || s.turns%clockEvery == 0 && !s.deadline.IsZero() && time.Now().After(s.deadline)
}
