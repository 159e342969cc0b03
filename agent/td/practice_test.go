package td_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

// collector keeps the results that a supervisor counts.
type collector struct {
	supervisor
	results []td.Result
}

func (c *collector) Count(r td.Result) bool {
	ok := c.supervisor.Count(r)
	if ok {
		c.results = append(c.results, r)
	}
	return ok
}

func collect[B board.Either[B]](t *testing.T, worker *td.Worker[B], episodes int) []td.Result {
	t.Helper()
	c := &collector{supervisor: supervisor{limit: episodes}}
	if err := worker.Run(c); err != nil {
		t.Fatal(err)
	}
	return c.results
}

func riskSettings(t *testing.T, rules board.Rules) td.Settings {
	t.Helper()
	objective, err := reward.New(reward.Risk(), rules)
	if err != nil {
		t.Fatal(err)
	}
	return td.Settings{Seed: 1, Rules: rules, Objective: objective}
}

func TestDrillsAreShortAndBeginBeforeTheWin(t *testing.T) {
	settings := riskSettings(t, oracle.Small(4, 4, 32))
	settings.Drills = td.Drills{Share: 0.8, Moves: 5, Back: 2, Pool: 300, Focus: 1}
	worker, drills := newWorker(t, newTable(0), settings), 0
	for _, r := range collect(t, worker, 1000) {
		if !r.Ordinary {
			drills++
		}
		if r.Ordinary != (r.Moves > 5) {
			t.Fatalf("an episode ended as %+v", r)
		}
	}
	saved, _ := worker.Snapshot()
	var pool []board.Board
	if err := json.Unmarshal(saved.Drills, &pool); err != nil || len(pool) != 300 || drills < 750 || drills > 850 {
		t.Fatalf("%d of 1000 episodes were drills, from a pool of %d: %v", drills, len(pool), err)
	}
	for _, b := range pool {
		if b.Reached(32) {
			t.Fatalf("the pool holds\n%s", b)
		}
	}
}

func TestHarderSpawnsKeepToTheirPhaseAndOutOfOrdinaryGames(t *testing.T) {
	settings := riskSettings(t, board.Rules{Rows: 2, Columns: 2, Goal: 2048})
	settings.Practice = td.Practice{Phases: board.Phases{By: board.ByTile, From: []int{8}}, Spawns: []board.Spawns{{}, {7: 1}}, Share: 0.5}
	harder := 0
	for _, r := range collect(t, newWorker(t, newTable(0), settings), 400) {
		// Only the harder table has a 256, and it applies as soon as an 8 is made.
		if r.Largest >= 256 {
			harder++
		}
		if r.Ordinary && r.Largest > 32 || !r.Ordinary && r.Largest >= 8 && r.Largest < 256 {
			t.Fatalf("an episode ended as %+v", r)
		}
	}
	if harder < 100 || harder > 220 {
		t.Errorf("%d of 400 games met the harder tiles", harder)
	}
}

func TestCrowdingLowersTheTargetsOfFullBoardsAlone(t *testing.T) {
	targets := func(crowding ...float32) map[board.Board]float32 {
		settings, learner := riskSettings(t, board.Standard()), newTable(0)
		settings.Practice.Crowding = crowding
		collect(t, newWorker(t, learner, settings), 1)
		return learner.targets
	}
	plain, crowded := targets(), targets(0.4)
	engine, _ := board.NewEngine(board.Standard())
	for after, target := range plain {
		chance := map[int]float32{1: 0.4, 2: 0.1, 3: 0.025, 4: 0.025 / 4, 5: 0.025 / 16}[engine.CountEmpty(after)]
		if gap := crowded[after] - ((1-chance)*target - chance); gap > 1e-6 || gap < -1e-6 {
			t.Errorf("the target is %g, and %g without the penalty, on\n%s", crowded[after], target, after)
		}
	}
	if maps.Equal(plain, crowded) {
		t.Error("no board was crowded")
	}
}

// indifferent values every grid alike, which keeps an 8x8 game going for millions of moves.
type indifferent struct{}

func (indifferent) Values(_ []grid.Grid, out []float32)          { clear(out) }
func (indifferent) Prepare([]grid.Grid)                          {}
func (indifferent) Fit(int, float32, float32) (float32, float32) { return 0, 0 }

func TestAVeryLongGameIsLearnedInPartsUpToItsLimit(t *testing.T) {
	settings := scoreSettings(t, board.Rules{Rows: 8, Columns: 8, Goal: 2048, FourChance: 0.1}, 0.5, 1)
	settings.MoveLimit = 70_000
	worker, err := td.NewWorker(indifferent{}, settings)
	if err != nil {
		t.Fatal(err)
	}
	parts := collect(t, worker, 2)
	first, last := parts[0], parts[1]
	if !first.Continues || first.Moves != 65_536 || last.Continues || !last.Truncated || !last.Ordinary || last.GameMoves != 70_000 || last.Score <= first.Score {
		t.Errorf("the parts are %+v", parts)
	}
}
