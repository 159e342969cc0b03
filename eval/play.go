// Package eval plays seeded games with agents, sums them up and compares them.
// docs/evaluation.md describes the figures.
package eval

import (
	"context"
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// Player is an agent as an evaluation needs it.
type Player struct {
	Name  string
	Rules board.Rules
	// NewPolicy returns a policy for one goroutine.
	NewPolicy func() agent.Policy
	// Batch is how many games are best played at once: several for a policy that waits for memory.
	Batch int
	// Depth is the depth of its search, for reports.
	Depth string
}

// Options say which games to play. Results do not depend on Workers.
type Options struct {
	Seed    uint64
	Purpose rng.Purpose
	// First is the number of the first game, and Games is how many follow from it.
	First, Games int64
	// Workers is the number of goroutines; 0 is one for each core.
	Workers int
	// UntilWin ends each game at the goal tile.
	UntilWin bool
	// KeepMoves fills in Game.Played.
	KeepMoves bool
	// Each, if set, is called for every game, one at a time, in order of their
	// numbers and then of the players. It must copy a game to keep it.
	Each func(*Game) error
}

// Game is the outcome of one game.
type Game struct {
	// Player is the index of the player.
	Player       int
	Number       int64
	Seed         uint64
	Score, Moves int
	Board        board.Board
	Won          bool
	Overflow     bool
	Played       []board.Move
}

// Play is [Compare] for one player.
func Play(ctx context.Context, player Player, options Options) (*Tally, error) {
	result, err := Compare(ctx, []Player{player}, options)
	return result.Entries[0].Tally, err
}

// Compare has each of at least one player play the same games. If ctx ends
// first, it returns the cause with the result of the games before the first that
// any player has not finished: counting every finished game would favour the short ones.
func Compare(ctx context.Context, players []Player, options Options) (*Result, error) {
	count := options.Workers
	if count == 0 {
		count = runtime.GOMAXPROCS(0)
	}
	count = int(max(1, min(int64(count), options.Games)))
	queue := newQueue(players, options)
	workers := make([]*worker, count)
	for i := range workers {
		var err error
		if workers[i], err = newWorker(players, queue, max(1, options.Games/int64(count))); err != nil {
			return queue.result, err
		}
	}

	began := time.Now()
	group, failed := errgroup.WithContext(ctx)
	// A search that watches ctx may see its end before the group does.
	stopped := func() error {
		if ctx.Err() == nil && failed.Err() == nil {
			return nil
		} else if cause := context.Cause(ctx); cause != nil {
			return cause
		}
		return errors.New("another worker failed")
	}
	for _, w := range workers {
		group.Go(func() error { return w.work(stopped) })
	}
	err := group.Wait()
	shareTime(queue.result, workers, time.Since(began))
	return queue.result, err
}

// shareTime divides the time on the clock among the players by the time that
// the workers gave each, less the part that went into games that are not counted.
func shareTime(result *Result, workers []*worker, clock time.Duration) {
	spent, moves := make([]time.Duration, len(result.Entries)), make([]int64, len(result.Entries))
	var all time.Duration
	for _, w := range workers {
		for i, s := range w.seats {
			spent[i], moves[i], all = spent[i]+s.spent, moves[i]+s.moves, all+s.spent
		}
	}
	for i, entry := range result.Entries {
		t := entry.Tally
		t.WorkerSeconds = spent[i].Seconds() * float64(t.Moves) / float64(max(1, moves[i]))
		t.Seconds = t.WorkerSeconds * float64(clock) / float64(max(1, all))
	}
}
