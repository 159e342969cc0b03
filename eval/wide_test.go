package eval

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

// cornering prefers up, then left, then right, and takes a merge up or left first. It plays alike on both boards.
type cornering[B board.Either[B]] struct{}

func (cornering[B]) Rate(positions []board.PositionOf[B], _ []uint64, worths []agent.Worths) {
	for i, p := range positions {
		worths[i] = agent.Worths{board.Up: float32(p.Points[board.Up]) + 1, board.Left: float32(p.Points[board.Left]), board.Right: -1, board.Down: -2}
		for m := range board.Move(board.Moves) {
			if !p.Legal.Has(m) {
				worths[i][m] = float32(math.Inf(-1))
			}
		}
	}
}

func corneringOn(rules board.Rules, narrow, wide bool) Player {
	p := Player{Name: "cornering", Rules: rules, Batch: 3}
	if narrow {
		p.NewPolicy = func() agent.Policy { return cornering[board.Board]{} }
	}
	if wide {
		p.NewWidePolicy = func() agent.PolicyOf[grid.Grid] { return cornering[grid.Grid]{} }
	}
	return p
}

func TestAGameThatOutgrowsThe64BitBoardGoesOnAsTheSameGame(t *testing.T) {
	rules := board.Standard().WithSpawns(board.Spawns{7: 1})
	games := make([][]Game, 3)
	result := compare(t, []Player{corneringOn(rules, true, true), corneringOn(rules, false, true), corneringOn(rules, true, false)}, Options{
		Games: 200, KeepMoves: true, Each: func(g *Game) error {
			kept := *g
			kept.Player = 0
			games[g.Player] = append(games[g.Player], kept)
			return nil
		},
	})
	both, narrow := result.Entries[0].Tally, result.Entries[2].Tally
	if !reflect.DeepEqual(games[0], games[1]) {
		t.Error("the games that changed boards differ from those on the wide board alone")
	}
	if grown := between(both.Largest, 65536, math.MaxInt); grown == 0 || both.Overflows != 0 || narrow.Overflows != grown {
		t.Errorf("%d games reach 65536 with %d overflows, and without a wide policy %d overflow", grown, both.Overflows, narrow.Overflows)
	}
}

func TestAGameThatIsCutShortIsNotLost(t *testing.T) {
	// On 8x8, 300 moves make a 64 but no 2048, and lose no game.
	for goal, want := range map[int]int64{64: 0, 2048: 5} {
		report := compare(t, []Player{corneringOn(oracle.Small(8, 8, goal), false, true)}, Options{Games: 5, MoveLimit: 300}).Report()
		s := report.Agents[0]
		if s.Moves != 1500 || s.Truncated != 5 || s.Undecided != want || s.Wins != 5-want || s.LossesPer100k != 0 {
			t.Errorf("goal %d gives %+v", goal, s)
		}
		for phase, lost := range s.LostAt {
			if lost != 0 {
				t.Errorf("%d games are lost at %s", lost, phase)
			}
		}
		var table strings.Builder
		if err := report.WriteTable(&table); err != nil || !strings.Contains(table.String(), "5 of the games were cut short at 300 moves") {
			t.Errorf("the table is\n%s", table.String())
		}
	}
}

func TestProgressShowsAndAnInterruptionEndsAGameWithoutEnd(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tally, err := Play(ctx, corneringOn(oracle.Small(8, 8, 2048), false, true), Options{
		Games: 1000, Workers: 1, MoveLimit: math.MaxInt64, Progress: func(games, moves int64) {
			if games == 0 && moves > 0 {
				cancel()
			}
		},
	})
	if !errors.Is(err, context.Canceled) || tally.Games != 0 {
		t.Errorf("got %d games and %v", tally.Games, err)
	}
}

func TestWideRulesNeedAWidePolicy(t *testing.T) {
	_, err := Play(t.Context(), corneringOn(oracle.Small(5, 5, 2048), true, false), Options{Games: 1})
	if !errors.Is(err, ErrOptions) || !errors.Is(err, board.ErrWide) {
		t.Errorf("got %v", err)
	}
}

func TestMeanScoresWithOtherSpawnsAreTheExactOnes(t *testing.T) {
	rules := oracle.Small(2, 2, 32).WithSpawns(board.Spawns{0.5, 0.2, 0.3})
	score, wins := oracle.New(t, rules, reward.Score()).Play(cornering[board.Board]{})
	for _, wide := range []bool{false, true} {
		s := compare(t, []Player{corneringOn(rules, !wide, wide)}, Options{Games: 20_000}).Report().Agents[0]
		// Twice the 95% interval is four standard errors.
		if math.Abs(s.MeanScore-score) > s.MeanScoreCI95[1]-s.MeanScoreCI95[0] || math.Abs(s.WinRate-wins) > s.WinRateCI95[1]-s.WinRateCI95[0] {
			t.Errorf("wide %t: the mean score is %v and the win rate %v, want %v and %v", wide, s.MeanScore, s.WinRate, score, wins)
		}
	}
}

func TestEveryAgentMakesTheMergeThatSavesALargeGame(t *testing.T) {
	// Only the two 32768s can merge.
	b, err := grid.FromTiles(board.Standard(), []int{32768, 32768, 65536, 2, 4, 8, 16, 32, 8, 16, 32, 64, 16, 32, 64, 128})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(heuristic.Names(), "tiny", "neural") {
		a, err := Open(name)
		if err != nil {
			t.Fatal(err)
		}
		defer a.Close()
		p, err := a.Player(board.Standard(), search.Options{})
		if err != nil {
			t.Fatal(err)
		}
		policy, err := p.GridPolicy()
		if err != nil {
			t.Fatal(err)
		}
		engine, _ := grid.NewEngine(p.Rules)
		positions, worths := make([]grid.Position, 1), make([]agent.Worths, 1)
		engine.Look(b, &positions[0])
		policy.Rate(positions, []uint64{1}, worths)
		if move := agent.Best(&worths[0]); positions[0].Points[move] != 65536 || worths[0][move]-worths[0][move] != 0 {
			t.Errorf("%s rates the moves as %v", name, worths[0])
		}
	}
}
