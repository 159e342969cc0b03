// Package eval plays seeded games with agents, sums them up and compares them.
//
// A [Player] is any policy under a name. [Open] and [OpenAll] find the models and
// baselines that the program knows, and make players of them. [Compare] has players
// play the games of `rl2048 eval`, and [Result.Report] gives that command's figures,
// which docs/evaluation.md describes.
package eval

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/rng"
)

// The limits of an evaluation.
const (
	MaxGames   = 1e12
	MaxPlayers = 100
)

// DefaultSeed picks the games that the program plays unless it is given --seed.
const DefaultSeed = player.DefaultSeed

// DefaultMoveLimit returns the moves after which a game is cut short unless the options say otherwise: a
// million, or twice what the goal takes if that is more. Only games on boards larger than 4x4 last so long.
func DefaultMoveLimit(rules board.Rules) int64 { return max(1_000_000, int64(rules.Goal)) }

// Options say which games to play. Results do not depend on Workers.
type Options struct {
	Seed uint64
	// First is the number of the first game, and Games is how many follow from it.
	First, Games int64
	// Validation picks the seed's validation games in place of its test games.
	// Choose among agents on those, and report on these.
	Validation bool
	// Workers is the number of goroutines; 0 is one for each core.
	Workers int
	// UntilWin ends each game at the goal tile.
	UntilWin bool
	// MoveLimit cuts a game short after that many moves. 0 is [DefaultMoveLimit].
	MoveLimit int64
	// KeepMoves fills in Game.Played.
	KeepMoves bool
	// Each, if set, is called for every game, one at a time, in order of their
	// numbers and then of the players. It must copy a game to keep it.
	Each func(*Game) error
	// Progress, if set, is called several times a second, on the goroutine that called [Compare],
	// with the games that every player has finished and about how many moves have been made in all.
	Progress func(games, moves int64)
}

// seedOf returns the seed of a numbered game.
func (o *Options) seedOf(number int64) uint64 {
	if o.Validation {
		return rng.Seed(o.Seed, rng.Validation, uint64(number))
	}
	return rng.Seed(o.Seed, rng.Test, uint64(number))
}

// Game is the outcome of one game.
type Game struct {
	// Player is the index of the player.
	Player int
	Number int64
	// Seed is what the environment was reset with.
	Seed         uint64
	Score, Moves int64
	// Largest is the largest tile at the end.
	Largest int
	Won     bool
	// Truncated tells that the game was cut short, and so was not lost. Overflow tells that
	// a tile which the board cannot hold did that, and not the limit on moves.
	Truncated, Overflow bool
	// Forfeited tells that the player gave the game up. It is won only if it had reached the goal by then.
	Forfeited bool
	Played    []board.Move
}

// Record writes the game as a line of a recording, for `rl2048 analyze` and the play page. It needs [Options.KeepMoves].
func (g *Game) Record(w io.Writer, player Player) error {
	if int64(len(g.Played)) != g.Moves {
		return fault.Asf(ErrOptions, "a game can be recorded only under Options.KeepMoves")
	}
	recorded, err := record.Replay(player.Rules, g.Seed, g.Played)
	if err != nil {
		return err
	}
	recorded.Agent, recorded.Number = player.Name, g.Number
	return record.Write(w, recorded)
}

// Play is [Compare] for one player.
func Play(ctx context.Context, player Player, options Options) (*Tally, error) {
	result, err := Compare(ctx, []Player{player}, options)
	if result == nil {
		return nil, err
	}
	return result.Entries[0].Tally, err
}

// Compare has each player play the same games. If ctx ends or a game fails, it returns
// the cause along with the result of the games before the first that any player has not
// finished: counting every finished game would favour the short ones. The result is nil
// only with [ErrOptions].
func Compare(ctx context.Context, players []Player, options Options) (*Result, error) {
	if err := check(players, options); err != nil {
		return nil, fault.As(ErrOptions, err)
	}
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
	err := queue.watch(group.Wait)
	shareTime(queue.result, workers, time.Since(began))
	if queue.result.Games() < options.Games {
		queue.result.Stopped = err
	}
	return queue.result, err
}

func check(players []Player, options Options) error {
	switch {
	case len(players) < 1 || len(players) > MaxPlayers:
		return fmt.Errorf("there are %d players: there must be from 1 to %d", len(players), MaxPlayers)
	case options.Games < 0 || options.Games > MaxGames:
		return fmt.Errorf("there are %d games: there must be from 0 to %d", options.Games, int64(MaxGames))
	case options.First < 0 || options.Workers < 0 || options.MoveLimit < 0:
		return errors.New("neither First nor Workers nor MoveLimit may be negative")
	}
	for _, player := range players {
		if err := player.Check(); err != nil {
			return err
		} else if first := players[0]; player.Rules != first.Rules {
			return fmt.Errorf("the players must have the same Rules, but %q has a %s and %q a %s",
				first.Name, human.Rules(first.Rules), player.Name, human.Rules(player.Rules))
		}
	}
	return nil
}

// shareTime divides the time on the clock among the players by the time that
// the workers gave each, less the part that went into games that are not counted.
func shareTime(result *Result, workers []*worker, clock time.Duration) {
	spent, moves := make([]time.Duration, len(result.Entries)), make([]int64, len(result.Entries))
	var all time.Duration
	for _, w := range workers {
		for i, s := range w.runners {
			spent[i], moves[i], all = spent[i]+s.spent, moves[i]+s.moves, all+s.spent
		}
	}
	for i, entry := range result.Entries {
		t := entry.Tally
		t.WorkerSeconds = spent[i].Seconds() * float64(t.Moves) / float64(max(1, moves[i]))
		t.Seconds = t.WorkerSeconds * float64(clock) / float64(max(1, all))
	}
}
