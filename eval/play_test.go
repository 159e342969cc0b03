package eval

import (
	"bytes"
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

// small has short games, of which random play wins some.
var small = oracle.Small(3, 3, 64)

type policyFunc func([]board.Position, []uint64, []agent.Worths)

func (f policyFunc) Rate(p []board.Position, seeds []uint64, w []agent.Worths) { f(p, seeds, w) }

func greedy(positions []board.Position, _ []uint64, worths []agent.Worths) {
	for i, p := range positions {
		for m := range board.Move(board.Moves) {
			if worths[i][m] = float32(p.Points[m]); !p.Legal.Has(m) {
				worths[i][m] = float32(math.Inf(-1))
			}
		}
	}
}

func playerOf(name string, policy policyFunc, batch int) Player {
	return Player{Name: name, Rules: small, Batch: batch, NewPolicy: func() agent.Policy { return policy }}
}

func twoPlayers(batch int) []Player {
	return []Player{playerOf("random", rateAtRandom, batch), playerOf("greedy", greedy, batch)}
}

func compare(t testing.TB, players []Player, options Options) *Result {
	t.Helper()
	result, err := Compare(context.Background(), players, options)
	if err != nil {
		t.Fatal(err)
	}
	return untimed(result)
}

func untimed(r *Result) *Result {
	r.Stopped = nil
	for _, entry := range r.Entries {
		entry.Tally.Seconds, entry.Tally.WorkerSeconds = 0, 0
	}
	return r
}

func collect(games *[]Game) func(*Game) error {
	return func(game *Game) error {
		*games = append(*games, *game)
		return nil
	}
}

func TestResultsDoNotDependOnWorkersBatchesOrCompany(t *testing.T) {
	var want []Game
	options := Options{Seed: 5, First: 10, Games: 700, Workers: 1, KeepMoves: true, Each: collect(&want)}
	result := compare(t, twoPlayers(1), options)
	for i, game := range want {
		if game.Number != 10+int64(i/2) || game.Player != i%2 || game.Seed != want[i&^1].Seed {
			t.Fatalf("call %d is for game %d of player %d", i, game.Number, game.Player)
		}
	}
	for _, workers := range []int{0, 3, 16, 1000} {
		var got []Game
		options.Workers, options.Each = workers, collect(&got)
		if other := compare(t, twoPlayers(8), options); !reflect.DeepEqual(other, result) || !reflect.DeepEqual(got, want) {
			t.Errorf("%d workers give other games", workers)
		}
		for i, player := range twoPlayers(8) {
			if alone := compare(t, []Player{player}, options); !reflect.DeepEqual(alone.Entries[0], result.Entries[i]) {
				t.Errorf("on %d workers, %s plays otherwise alone", workers, player.Name)
			}
		}
	}
	options.Seed++
	if reflect.DeepEqual(compare(t, twoPlayers(1), options).Entries, result.Entries) {
		t.Error("another seed gives the same games")
	}
}

func TestGamesAreThoseOfTheEnvironment(t *testing.T) {
	for _, untilWin := range []bool{false, true} {
		var games []Game
		result := compare(t, twoPlayers(4), Options{Games: 100, UntilWin: untilWin, KeepMoves: true, Each: collect(&games)})
		e, _ := env.New(small)
		for _, game := range games {
			step := e.Reset(game.Seed)
			for _, move := range game.Played {
				step = e.Step(move)
			}
			ended := step.Terminated
			if untilWin && game.Won {
				ended = !step.Before.Reached(small.Goal)
			}
			if !ended || int64(step.Score) != game.Score || int64(step.Moves) != game.Moves || step.Board.Largest() != game.Largest || game.Won != (step.Board.Largest() >= small.Goal) {
				t.Fatalf("the game is %+v, and its moves make %+v", game, step)
			}
		}
		if wins := result.Entries[0].Tally.Wins; wins == 0 || wins == 100 {
			t.Errorf("random play wins %d of 100", wins)
		}
	}
}

func TestAnInterruptionKeepsTheFirstGamesAndNoOthers(t *testing.T) {
	stop := errors.New("stop")
	for _, count := range []int{1, 2} {
		// One worker is held up in game 40, as by a long game, while the others go on.
		ctx, cancel := context.WithCancelCause(t.Context())
		held := rng.Seed(rng.Seed(0, rng.Test, 40), rng.Choices, 0)
		var counted, later atomic.Int64
		var holding atomic.Bool
		players := twoPlayers(1)[:count]
		players[0] = playerOf("random", func(positions []board.Position, seeds []uint64, worths []agent.Worths) {
			if seeds[0] == held {
				holding.Store(true)
				<-ctx.Done()
				clear(worths) // as a stopped search may leave them
				return
			}
			// With two players, the games of the worker's lap before game 40 wait for it too.
			if holding.Load() && (count == 2 || counted.Load() == 40) && later.Add(1) == 20_000 {
				cancel(stop)
			}
			rateAtRandom(positions, seeds, worths)
		}, 1)
		result, err := Compare(ctx, players, Options{Games: MaxGames, Workers: 3, Each: func(*Game) error {
			counted.Add(1)
			return nil
		}})
		if games := result.Games(); !errors.Is(err, stop) || result.Report().StopReason != "stop" || games > 40 || count == 1 && games != 40 {
			t.Fatalf("%d players: %d games are counted, with the error %v", count, games, err)
		}
		if want := compare(t, twoPlayers(1)[:count], Options{Games: result.Games()}); !reflect.DeepEqual(untimed(result), want) {
			t.Errorf("%d players: the result is not that of the first %d games", count, result.Games())
		}
		cancel(nil)
	}
}

func TestFailuresEndTheEvaluation(t *testing.T) {
	full, calls := errors.New("the disk is full"), 0
	_, err := Compare(t.Context(), twoPlayers(2), Options{Games: MaxGames, Workers: 4, Each: func(*Game) error {
		if calls++; calls >= 101 {
			return full
		}
		return nil
	}})
	if !errors.Is(err, full) || calls != 101 {
		t.Errorf("after %d calls the error is %v", calls, err)
	}

	broken := playerOf("broken", func(_ []board.Position, _ []uint64, worths []agent.Worths) {
		nan := float32(math.NaN())
		worths[0] = agent.Worths{nan, nan, nan, nan}
	}, 1)
	if _, err := Play(t.Context(), broken, Options{Games: MaxGames, Workers: 4}); !fault.IsInput(err) || !errors.Is(err, ErrIllegalMove) || !strings.Contains(err.Error(), "broken chose an illegal move") {
		t.Errorf("values that are not numbers give %v", err)
	}
}

func TestMemoryDoesNotGrowWithTheGames(t *testing.T) {
	const few, many = 5_000, 100_000
	players := twoPlayers(8)
	for i := range players {
		players[i].Rules = oracle.Small(2, 2, 16)
	}
	var allocated []uint64
	compare(t, players, Options{Games: many, Workers: 1, Each: func(game *Game) error {
		if game.Player == 0 && slices.Contains([]int64{few, many - few}, game.Number) {
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			allocated = append(allocated, stats.TotalAlloc)
		}
		return nil
	}})
	if grown := allocated[1] - allocated[0]; grown > 4*many {
		t.Errorf("%d bytes were allocated for %d games", grown, many-2*few)
	}
}

func TestTimeIsSharedAmongThePlayers(t *testing.T) {
	result := newResult(twoPlayers(1), Options{})
	result.Entries[0].Tally.Moves, result.Entries[1].Tally.Moves = 200, 100
	// Half of the second player's moves were in games that are not counted.
	w := &worker{runners: []*runner{{spent: 1e9, moves: 100}, {spent: 3e9, moves: 100}}}
	shareTime(result, []*worker{w, w}, 4e9)
	agents := result.Report().Agents
	got := [...]float64{agents[0].SecondsPerMove, agents[0].MovesPerSecond, agents[1].SecondsPerMove, agents[1].MovesPerSecond}
	if want := [...]float64{0.01, 200, 0.03, 200. / 3}; got != want {
		t.Errorf("the speeds are %v, want %v", got, want)
	}
}

func rateAtRandom(positions []board.Position, seeds []uint64, worths []agent.Worths) {
	randomPolicy().Rate(positions, seeds, worths)
}

var randomPolicy = sync.OnceValue(func() agent.Policy {
	baseline, _ := heuristic.Find("random")
	policy, _ := baseline.Policy(board.Standard()) // it keeps no state
	return policy
})

func TestAGameIsRecordedForAnalysis(t *testing.T) {
	player := playerOf("random", rateAtRandom, 1)
	for _, keep := range []bool{true, false} {
		var file bytes.Buffer
		tally, err := Play(t.Context(), player, Options{Games: 1, KeepMoves: keep, Each: func(g *Game) error { return g.Record(&file, player) }})
		if errors.Is(err, ErrOptions) == keep {
			t.Fatalf("with KeepMoves %t: %v", keep, err)
		}
		if replays, err := ReadReplays("file", &file); keep && (err != nil || int64(len(replays[0].Turns)) != tally.Moves) {
			t.Errorf("got %v, %v", replays, err)
		}
	}
}
