package td_test

import (
	"errors"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
	"github.com/rl2048/rl2048/ntuple"
)

// table is a learner with a value of its own for each afterstate.
type table struct {
	initial  float32
	learned  map[board.Board]float32 // differences from initial
	targets  map[board.Board]float32 // the latest of each
	prepared []board.Board
}

func newTable(initial float32) *table {
	return &table{initial: initial, learned: map[board.Board]float32{}, targets: map[board.Board]float32{}}
}

func (s *table) Values(afterstates []board.Board, out []float32) {
	for i, after := range afterstates {
		out[i] = s.initial + s.learned[after]
	}
}

func (s *table) Prepare(afterstates []board.Board) {
	s.prepared = append(s.prepared[:0], afterstates...)
}

func (s *table) Fit(i int, target, rate float32) (tdError, output float32) {
	after := s.prepared[i]
	tdError = target - s.initial - s.learned[after]
	s.targets[after] = target
	s.learned[after] += rate * tdError
	return tdError, s.initial + s.learned[after]
}

// supervisor counts games up to a limit.
type supervisor struct {
	limit, games, moves, restarted int
	next                           uint64
	rate                           float32
}

func (r *supervisor) NextEpisode() uint64   { r.next++; return r.next - 1 }
func (r *supervisor) Interrupted() bool     { return false }
func (r *supervisor) LearningRate() float32 { return r.rate }

func (r *supervisor) Count(game td.Result) bool {
	if r.games == r.limit {
		return false
	}
	r.games, r.moves = r.games+1, r.moves+game.Moves
	if !game.Ordinary {
		r.restarted++
	}
	return true
}

func scoreSettings(t *testing.T, rules board.Rules, lambda float32, games int) td.Settings {
	t.Helper()
	objective, err := reward.New(reward.Score(), rules)
	if err != nil {
		t.Fatal(err)
	}
	return td.Settings{Seed: 1, Rules: rules, Objective: objective, Lambda: lambda, Interleave: games}
}

func newWorker(t *testing.T, learner td.Learner[board.Board], settings td.Settings) *td.Worker[board.Board] {
	t.Helper()
	worker, err := td.NewWorker(learner, settings)
	if err != nil {
		t.Fatal(err)
	}
	return worker
}

func run(t *testing.T, worker *td.Worker[board.Board], r *supervisor) {
	t.Helper()
	if err := worker.Run(r); err != nil {
		t.Fatal(err)
	}
}

// firstGame plays a worker's first game again, without learning.
func firstGame(t *testing.T, learner td.Learner[board.Board], settings td.Settings, wrappers ...env.Wrapper) (steps []env.Step) {
	t.Helper()
	game, err := env.New(settings.Rules, wrappers...)
	if err != nil {
		t.Fatal(err)
	}
	greedy, worths := agent.NewGreedy(learner, settings.Objective), make([]agent.Worths, 1)
	for step := game.Reset(rng.Seed(settings.Seed, rng.Training, 0)); !step.Done(); steps = append(steps, step) {
		greedy.Rate([]board.Position{game.Position()}, nil, worths)
		step = game.Step(agent.Best(&worths[0]))
	}
	return steps
}

// With a rate of 0 every value stays 500, and the targets can be worked out by hand.
func TestTargetsAreLambdaReturnsThatBootstrapAtAStepLimit(t *testing.T) {
	const value = 500
	for _, lambda := range []float32{0, 0.5, 1} {
		for _, limit := range []int{100, math.MaxInt} {
			settings := scoreSettings(t, board.Standard(), lambda, 1)
			settings.MoveLimit = limit
			learner := newTable(value)
			run(t, newWorker(t, learner, settings), &supervisor{limit: 1})

			steps := firstGame(t, learner, settings, env.StepLimit(limit))
			last := steps[len(steps)-1]
			target, fitted := learner.targets[last.Afterstate]
			if last.Truncated != (limit == 100) || fitted == last.Truncated || target != 0 {
				t.Fatalf("lambda %g: the last step is %+v; fitted %t, to %g", lambda, last, fitted, target)
			}
			want := map[bool]float32{true: value, false: 0}[last.Truncated]
			for i := len(steps) - 2; i >= 0; i-- {
				want = steps[i+1].Reward + lambda*want + (1-lambda)*value
				// Early afterstates recur in the next game, which has begun.
				if got := learner.targets[steps[i].Afterstate]; i > 10 && math.Abs(float64(got-want)) > 0.01 {
					t.Fatalf("lambda %g, limit %d: the target of move %d is %g, want %g", lambda, limit, i+1, got, want)
				}
			}
		}
	}
}

func TestLearningFindsTheBestPlayOn2x2(t *testing.T) {
	solver := oracle.New(t, oracle.Small(2, 2, 32), reward.Score())
	for _, lambda := range []float32{0, 0.5} {
		for _, games := range []int{1, 16} {
			learner := newTable(100)
			worker, r := newWorker(t, learner, scoreSettings(t, solver.Engine.Rules(), lambda, games)), &supervisor{}
			for _, r.rate = range []float32{0.1, 0.03, 0.01} {
				r.limit += 20_000
				run(t, worker, r)
			}
			if score, _ := solver.Play(agent.NewGreedy(learner, solver.Objective)); score < solver.Best()-0.1 {
				t.Errorf("lambda %g, %d games at once: the mean score is %.3f, and the best %.3f", lambda, games, score, solver.Best())
			}
			const start = board.Board(0x2)
			if got := float64(learner.initial + learner.learned[start]); math.Abs(got-solver.Value(start)) > 3 {
				t.Errorf("lambda %g, %d games at once: a lone 4 is worth %.1f, want %.1f", lambda, games, got, solver.Value(start))
			}
		}
	}
}

func TestARestoredWorkerLearnsTheSame(t *testing.T) {
	for _, lambda := range []float32{0, 0.5} {
		settings := scoreSettings(t, oracle.Small(3, 3, 256), lambda, 4)
		settings.MoveLimit, settings.Starts = 50, td.Starts{Share: 0.5, Back: 5}
		whole, pieced := newTable(0), newTable(0)
		unbroken := &supervisor{limit: 60, rate: 0.5}
		run(t, newWorker(t, whole, settings), unbroken)

		var saved td.Snapshot
		for r := (&supervisor{rate: 0.5}); r.limit <= 60; r.limit += 3 {
			worker := newWorker(t, pieced, settings)
			if err := worker.Restore(saved); err != nil {
				t.Fatal(err)
			}
			run(t, worker, r)
			saved, _ = worker.Snapshot()
		}
		if !maps.Equal(whole.learned, pieced.learned) || unbroken.restarted == 0 {
			t.Errorf("lambda %g: the values differ, or none of %+v began late", lambda, unbroken)
		}
	}
}

func TestASavedGameThatDoesNotReplayIsRefused(t *testing.T) {
	worker := newWorker(t, newTable(0), scoreSettings(t, board.Standard(), 0, 1))
	err := worker.Restore(td.Snapshot{Episodes: []byte(`[{"start":1,"moves":"AA=="}]`)})
	if err == nil || !strings.Contains(err.Error(), "move 1 is illegal") {
		t.Errorf("got %v", err)
	}
}

func TestStartsPickTheirPlace(t *testing.T) {
	game := []board.Board{0x1, 0x2, 0x12, 0x3, 0x13, 0x23}
	for _, c := range []struct {
		starts td.Starts
		lost   bool
		want   board.Board
	}{
		{td.Starts{Back: 1}, true, 0x13},
		{td.Starts{Back: 5}, true, 0x1},
		{td.Starts{Back: 6}, true, 0},
		{td.Starts{Back: 1}, false, 0},
		{td.Starts{Tile: 8}, false, 0x3},
		{td.Starts{Tile: 16}, true, 0},
	} {
		at, found := c.starts.Pick(len(game), func(i, tile int) bool { return game[i].Reached(tile) }, c.lost)
		if found != (c.want != 0) || found && game[at] != c.want {
			t.Errorf("%+v picked %d: %t", c, at, found)
		}
	}
}

func TestAShareOfGamesBeginsAtRecordedPlaces(t *testing.T) {
	settings := scoreSettings(t, oracle.Small(2, 2, 32), 0, 4)
	settings.Starts = td.Starts{Share: 0.3, Recorded: []grid.Grid{{10}}} // a 1024, which 2x2 play never makes
	learner, r := newTable(0), &supervisor{limit: 2000}
	run(t, newWorker(t, learner, settings), r)
	seen := false
	for after := range learner.targets {
		seen = seen || after.Reached(1024)
	}
	if !seen || r.restarted < 520 || r.restarted > 680 {
		t.Errorf("%d of 2000 games began late; the recorded tile was seen: %t", r.restarted, seen)
	}
}

func newLearner(t *testing.T, coherence bool) td.Learner[board.Board] {
	t.Helper()
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1, 2, 3}, {0, 1, 4, 5}}, Symmetric: true, Radix: 12}, board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(network.Close)
	if err := network.SetCoherence(coherence); err != nil {
		t.Fatal(err)
	}
	return network.Learner(reward.Output{})
}

func TestDivergenceStopsTheWorker(t *testing.T) {
	for _, lambda := range []float32{0, 0.5} {
		settings := scoreSettings(t, board.Standard(), lambda, 4)
		for _, learner := range []td.Learner[board.Board]{newLearner(t, false), newTable(float32(math.NaN()))} {
			if err := newWorker(t, learner, settings).Run(&supervisor{limit: 500, rate: 10}); !errors.Is(err, td.ErrDiverged) {
				t.Errorf("lambda %g, %T: got %v", lambda, learner, err)
			}
		}
	}
}

func TestTrainingAllocatesNothingPerMoveOrGame(t *testing.T) {
	for _, lambda := range []float32{0, 0.5} {
		settings := scoreSettings(t, board.Standard(), lambda, 4)
		settings.MoveLimit = 150 // so that the traces stop growing
		worker, r := newWorker(t, newLearner(t, lambda > 0), settings), &supervisor{rate: 0.1}
		count := testing.AllocsPerRun(3, func() {
			r.limit += 100
			run(t, worker, r)
		})
		if count != 0 || r.moves < 40_000 {
			t.Errorf("lambda %g: %g allocations in %d moves", lambda, count, r.moves/4)
		}
	}
}
