package td_test

import (
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
)

func TestTargetsAreNStepReturns(t *testing.T) {
	const value = 500
	for _, n := range []int{1, 5} {
		settings := scoreSettings(t, board.Standard(), 0, 1)
		settings.NStep, settings.MoveLimit = n, 100
		learner := newTable(value)
		run(t, newWorker(t, learner, settings), &supervisor{limit: 1})
		steps := firstGame(t, learner, settings, env.StepLimit(100))
		for i := 10; i < len(steps)-1; i++ {
			want := float32(value)
			for _, step := range steps[i+1 : min(i+1+n, len(steps))] {
				want += step.Reward
			}
			if got := learner.targets[steps[i].Afterstate]; math.Abs(float64(got-want)) > 0.01 {
				t.Fatalf("%d steps: the target of move %d is %g, want %g", n, i+1, got, want)
			}
		}
	}
}

func TestARestartLiesPartOfTheWayToALoss(t *testing.T) {
	starts := td.Starts{Restart: 0.25, Back: 3}
	if at, found := starts.Pick(200, nil, true); at != 50 || !found {
		t.Errorf("got move %d, %t; want 50", at, found)
	}
	_, short := starts.Pick(9, nil, true)
	if _, notLost := starts.Pick(200, nil, false); short || notLost {
		t.Errorf("restarted a short episode (%t), or one that was not lost (%t)", short, notLost)
	}
}

// beginnings notes the first afterstate of each episode, which λ-returns fit last.
type beginnings struct {
	*table
	*supervisor
	firsts  []board.Board
	largest int
}

func (b *beginnings) Count(game td.Result) bool {
	if len(b.prepared) > 0 {
		b.firsts = append(b.firsts, b.prepared[len(b.prepared)-1])
	}
	b.largest = max(b.largest, game.Largest)
	return b.supervisor.Count(game)
}

func watch(t *testing.T, settings td.Settings) *beginnings {
	t.Helper()
	b := &beginnings{table: newTable(0), supervisor: &supervisor{limit: 200}}
	if err := newWorker(t, b, settings).Run(b); err != nil {
		t.Fatal(err)
	}
	return b
}

func TestStartsCycleThroughTheStages(t *testing.T) {
	settings := scoreSettings(t, board.Standard(), 0.5, 1)
	settings.Starts = td.Starts{Share: 1, Cycle: 64}
	var stages []int
	for _, first := range watch(t, settings).firsts {
		stages = append(stages, first.Sum()/64)
	}
	at := 100 + slices.Index(stages[100:], 0)
	if got := stages[at : at+4]; !slices.Equal(got, []int{0, 1, 2, 3}) {
		t.Errorf("games begin at stages %v", stages[at:])
	}
}

func TestDowngradingKeepsGamesBelowItsTile(t *testing.T) {
	spec := reward.Score()
	spec.Downgrade = 128
	settings := scoreSettings(t, board.Standard(), 0.5, 1)
	plain := watch(t, settings)
	settings.Objective, _ = reward.New(spec, settings.Rules)
	downgraded := watch(t, settings)
	met := func(b *beginnings, tile int) (count int) {
		for after := range b.targets {
			if after.Reached(tile) {
				count++
			}
		}
		return count
	}
	if met(downgraded, 128) == 0 || 3*met(downgraded, 128) > met(plain, 128) || downgraded.largest < 128 {
		t.Errorf("%d afterstates hold a 128, against %d without downgrading; the largest tile is %d", met(downgraded, 128), met(plain, 128), downgraded.largest)
	}
}

func TestDrillsBeginWhereDowngradingEnds(t *testing.T) {
	spec := reward.Score()
	spec.Downgrade, spec.DowngradeGap = 128, 32
	settings := scoreSettings(t, board.Standard(), 0.5, 1)
	settings.Objective, _ = reward.New(spec, settings.Rules)
	settings.Drills = td.Drills{Share: 0.5, Moves: 10, Pool: 50}
	drills := func() (count int) {
		for _, first := range watch(t, settings).firsts {
			if first.DistinctSum()&^31 == 128+64+32 {
				count++
			}
		}
		return count
	}
	if got := drills(); got < 70 || got > 120 {
		t.Errorf("%d of 200 episodes begin with 128, 64 and 32, want about half", got)
	}
	settings.Starts = td.Starts{Share: 1, Recorded: []grid.Grid{{1}}}
	if got := drills(); got > 0 {
		t.Errorf("%d drills took the place of late starts", got)
	}
}
