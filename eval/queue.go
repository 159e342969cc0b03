package eval

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"
)

// round is each player's game of one number.
type round []Game

// queue hands out rounds by number, and counts them in that order however they finish.
type queue struct {
	options   Options
	moveLimit int64
	moves     atomic.Int64 // of all runners, brought up to date now and then

	mutex          sync.Mutex
	dealt, counted int64
	waiting        map[int64]round // finished, but behind a round that is not
	spare          []round         // counted, and kept so that a long evaluation makes no garbage
	result         *Result
	failure        error // of options.Each, which is then not called again
}

func newQueue(players []Player, options Options) *queue {
	return &queue{
		options: options, moveLimit: cmp.Or(options.MoveLimit, DefaultMoveLimit(players[0].Rules)),
		waiting: map[int64]round{}, result: newResult(players, options),
	}
}

// watch reports the progress until wait returns.
func (q *queue) watch(wait func() error) error {
	const every = 100 * time.Millisecond
	if q.options.Progress == nil {
		return wait()
	}
	done, ticker := make(chan error), time.NewTicker(every)
	defer ticker.Stop()
	go func() { done <- wait() }()
	for {
		select {
		case err := <-done:
			return err
		case <-ticker.C:
			q.mutex.Lock()
			games := q.counted
			q.mutex.Unlock()
			q.options.Progress(games, q.moves.Load())
		}
	}
}

// next returns a round to play, or nil if none is left.
func (q *queue) next() round {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.dealt >= q.options.Games {
		return nil
	}
	number := q.options.First + q.dealt
	q.dealt++
	if len(q.spare) == 0 {
		q.spare = append(q.spare, make(round, len(q.result.Entries)))
	}
	r, seed := q.spare[len(q.spare)-1], q.options.seedOf(number)
	q.spare = q.spare[:len(q.spare)-1]
	for i := range r {
		r[i] = Game{Player: i, Number: number, Seed: seed}
	}
	return r
}

func (q *queue) finish(r round) error {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting[r[0].Number] = r
	for q.failure == nil {
		number := q.options.First + q.counted
		if r = q.waiting[number]; r == nil {
			break
		}
		delete(q.waiting, number)
		q.counted++
		q.result.add(r)
		for i := 0; i < len(r) && q.options.Each != nil && q.failure == nil; i++ {
			q.failure = q.options.Each(&r[i])
		}
		q.spare = append(q.spare, r)
	}
	return q.failure
}
