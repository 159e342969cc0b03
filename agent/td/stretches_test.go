package td_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
)

// lossesBy counts the episodes of each stretch, and those that were lost.
func lossesBy(results []td.Result) (episodes, losses map[int]float64) {
	episodes, losses = map[int]float64{}, map[int]float64{}
	for _, r := range results {
		if episodes[r.Stretch]++; r.Lost {
			losses[r.Stretch]++
		}
	}
	return episodes, losses
}

// fixed learns nothing, so that every episode has the same player.
type fixed struct{}

func (fixed) Values(_ []board.Board, out []float32)            { clear(out) }
func (fixed) Prepare([]board.Board)                            {}
func (fixed) Fit(int, float32, float32) (miss, output float32) { return 0, 0 }

func runFixed(t *testing.T, settings td.Settings, episodes int) ([]td.Result, *td.Worker[board.Board]) {
	t.Helper()
	worker, err := td.NewWorker[board.Board](fixed{}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return collect(t, worker, episodes), worker
}

func TestLossesByStretchGiveTheLengthOfWholeGames(t *testing.T) {
	settings := riskSettings(t, board.Standard())
	games, _ := runFixed(t, settings, 1500)
	var wholeMoves float64
	for _, game := range games {
		wholeMoves += float64(game.Moves) / float64(len(games))
	}

	settings.Stretches = td.Stretches{Share: 1, Size: 64}
	results, _ := runFixed(t, settings, 30000)
	episodes, losses := lossesBy(results)
	moves := map[int]float64{}
	for _, r := range results {
		if moves[r.Stretch] += float64(r.Moves); r.Moves > 48 || r.Ordinary || r.Stretch == 0 {
			t.Fatalf("an episode ended as %+v", r)
		}
	}
	expected, reach := 0.0, 1.0
	for sum := 64; episodes[sum] > 0; sum += 64 {
		expected += reach * moves[sum] / episodes[sum]
		reach *= 1 - losses[sum]/episodes[sum]
	}
	if math.Abs(expected/wholeMoves-1) > 0.12 { // three standard deviations over seeds
		t.Errorf("stretches add up to %.0f moves a game, and whole games have %.0f", expected, wholeMoves)
	}
	if episodes[512] < 2*episodes[64] {
		t.Errorf("the safe first stretch had %v episodes, and a risky one %v", episodes[64], episodes[512])
	}
}

func TestAPhaseWeighsItsStretches(t *testing.T) {
	settings := riskSettings(t, board.Standard())
	settings.Stretches = td.Stretches{Share: 1, Size: 64}
	first := func(weight float32) float64 {
		settings.Practice = td.Practice{Phases: board.Phases{By: board.ByTile, From: []int{8}}, StretchWeights: []float32{weight, 1}}
		results, _ := runFixed(t, settings, 3000)
		episodes, _ := lossesBy(results)
		return episodes[64]
	}
	if plain, weighted := first(1), first(10); weighted < 3*plain {
		t.Errorf("the first stretch had %v episodes, and %v with ten times the weight", plain, weighted)
	}
}

func TestASteadyRiskIsNoSurprise(t *testing.T) {
	for surprise, wanted := range map[bool]bool{false: true, true: false} {
		settings := riskSettings(t, board.Standard())
		settings.Drills = td.Drills{Share: 0.5, Moves: 5, Pool: 10, Focus: 1, Surprise: surprise}
		_, worker := runFixed(t, settings, 20)
		saved, _ := worker.Snapshot()
		var pool []board.Board
		if err := json.Unmarshal(saved.Drills, &pool); err != nil || (len(pool) > 0) != wanted {
			t.Errorf("with surprise %v, the pool has %d boards: %v", surprise, len(pool), err)
		}
	}
}
