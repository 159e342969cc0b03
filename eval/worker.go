package eval

import (
	"math"
	"time"
)

// A worker takes a few rounds at a time, and has the players play them one
// after another. More rounds keep batches full and caches warm; fewer keep the
// players level, so that an interruption loses little.
const (
	mostRounds = 512
	lapTime    = 200 * time.Millisecond
)

// A player whose batch is this large pays mostly for each call, so a lap fills its batch however long that takes.
const largeBatch = 32

type worker struct {
	queue   *queue
	runners []*runner // one for each player
	games   int64     // its share
}

func newWorker(players []Player, queue *queue, games int64) (*worker, error) {
	w := &worker{queue: queue, games: games}
	for i, player := range players {
		s := &runner{Player: player, index: i, last: i == len(players)-1, queue: queue}
		if err := s.setBatches(int(max(1, min(int64(player.Batch), games)))); err != nil {
			return nil, err
		}
		w.runners = append(w.runners, s)
	}
	return w, nil
}

func (w *worker) work(stopped func() error) error {
	if len(w.runners) == 1 {
		return w.runners[0].play(w.queue.next, stopped)
	}
	var lap []round
	least := 1
	for _, s := range w.runners {
		if s.Batch >= largeBatch {
			least = max(least, int(min(int64(s.Batch), w.games)))
		}
	}
	for size := least; ; {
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
		for _, s := range w.runners {
			if err := s.play(dealer(lap), stopped); err != nil {
				return err
			}
		}
		fitting := float64(size) * float64(lapTime) / float64(max(1, time.Since(began)))
		size = max(least, int(math.Ceil(min(fitting, float64(2*size), mostRounds))))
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
