package agent_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
)

// forgetful prefers points, and forgets that some moves are illegal.
type forgetful struct{}

func (forgetful) Rate(positions []board.Position, _ []uint64, worths []agent.Worths) {
	for i, p := range positions {
		for m, points := range p.Points {
			worths[i][m] = float32(points)
		}
	}
}

func ExampleCheckPolicy() {
	err := agent.CheckPolicy(forgetful{}, board.Standard())
	fault, _, _ := strings.Cut(err.Error(), ", for\n") // the board follows
	fmt.Println(errors.Is(err, agent.ErrContract), fault)
	// Output: true it breaks the contract: Rate gives the illegal move down a worth of 0, not minus infinity
}

type filler[B any] func(afterstates []B, out []float32)

func (f filler[B]) Values(afterstates []B, out []float32) { f(afterstates, out) }

func TestTheCheckerNamesEachFault(t *testing.T) {
	calls := 0
	for want, function := range map[string]filler[board.Board]{
		"does not set":      func([]board.Board, []float32) {},
		"not a finite":      func(_ []board.Board, out []float32) { out[0] = float32(math.NaN()) },
		"changes its input": func(boards []board.Board, out []float32) { clear(boards); clear(out) },
		"batch of 0 boards": func(_ []board.Board, out []float32) { out[0] = 1 },
		"in another": func(_ []board.Board, out []float32) {
			for i := range out {
				calls++
				out[i] = float32(calls)
			}
		},
	} {
		if err := agent.CheckValueFunction(function, board.Standard()); !errors.Is(err, agent.ErrContract) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTheCheckerPassesSoundAgents(t *testing.T) {
	rules := board.Rules{Rows: 5, Columns: 6, Goal: 2048}
	function := filler[grid.Grid](func(afterstates []grid.Grid, out []float32) {
		for i, g := range afterstates {
			out[i] = float32(g[0])
		}
	})
	objective, err := reward.New(reward.Score(), rules)
	if err != nil {
		t.Fatal(err)
	}
	greedy := agent.NewGreedyOf(function, reward.On[grid.Grid](objective))
	if err := errors.Join(agent.CheckValueFunction(function, rules), agent.CheckPolicy(greedy, rules)); err != nil {
		t.Error(err)
	}
}
