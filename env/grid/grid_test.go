package grid_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sizes(largest int) (all []board.Rules) {
	for rows := 2; rows <= largest; rows++ {
		for columns := 2; columns <= largest; columns++ {
			rules := board.Rules{Rows: rows, Columns: columns, Goal: 2048, FourChance: 0.1}
			all = append(all, rules, rules.WithSpawns(board.Spawns{0.6, 0, 0.3, 0.1}))
		}
	}
	return all
}

// naiveMove is the rules as plainly as they can be written.
func naiveMove(rules board.Rules, g grid.Grid, move board.Move) (after grid.Grid, points uint32) {
	lines := make([][]int, board.MaxSide)
	for row := range rules.Rows {
		for column := range rules.Columns {
			line := map[bool]int{true: column, false: row}[move == board.Up || move == board.Down]
			lines[line] = append(lines[line], row*rules.Stride()+column)
		}
	}
	for _, cells := range lines {
		if move == board.Right || move == board.Down {
			slices.Reverse(cells)
		}
		var tiles []uint8
		for _, cell := range cells {
			if g[cell] != 0 {
				tiles = append(tiles, g[cell])
			}
		}
		for i := 0; i < len(tiles); i++ {
			if i+1 < len(tiles) && tiles[i] == tiles[i+1] {
				tiles[i]++
				points += 1 << tiles[i]
				tiles = slices.Delete(tiles, i+1, i+2)
			}
			after[cells[i]] = tiles[i]
		}
	}
	return after, points
}

func TestEverySizeAgreesWithTheNaiveRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range sizes(board.MaxSide) {
		engine := must(grid.NewEngine(rules))
		for range 100 {
			var g grid.Grid
			lowest, sum, empty := random.IntN(22), 0, 0
			for cell := range g {
				if rules.Contains(cell) && random.IntN(4) > 0 {
					g[cell] = uint8(lowest + 1 + random.IntN(3))
					sum += 1 << g[cell]
				} else if rules.Contains(cell) {
					empty++
				}
			}
			var p grid.Position
			engine.Look(g, &p)
			for m := range board.Move(board.Moves) {
				if after, points := naiveMove(rules, g, m); p.After[m] != after || p.Points[m] != points || p.Legal.Has(m) != (after != g) {
					t.Fatalf("%s on\n%s\ngives %d points and\n%s", m, board.Draw(rules, g), p.Points[m], board.Draw(rules, p.After[m]))
				}
			}
			largest := 1 << slices.Max(g[:]) &^ 1
			if g.Sum() != sum || g.Largest() != largest || engine.CountEmpty(g) != empty || largest > 0 && (!g.Reached(largest) || g.Reached(2*largest)) {
				t.Fatalf("the measures are wrong on\n%s", board.Draw(rules, g))
			}
			var read grid.Grid
			if err := json.Unmarshal(must(json.Marshal(g)), &read); err != nil || read != g {
				t.Fatalf("%v comes back from JSON as %v: %v", g, read, err)
			}
		}
	}
}

// noise gives every board its own value, the same on both kinds.
type noise[B board.Either[B]] struct{}

func (noise[B]) Values(afterstates []B, out []float32) {
	for i, b := range afterstates {
		out[i] = float32(b.Key() * 0x9e3779b97f4a7c15 >> 56)
	}
}

func playOut[B board.Either[B]](rules board.Rules, widen func(B) grid.Grid) (boards []grid.Grid, numbers []float32) {
	spec := reward.Score()
	spec.Terms[0].Potential = reward.Potential{Smoothness: 1, Monotonicity: 2, Empty: 3, Corner: 4}
	objective := reward.On[B](must(reward.New(spec, rules)))
	game := must(env.NewOf(rules, env.RewardsOf(objective), env.StepLimitOf[B](60)))
	policy, worths := search.NewOf[B](noise[B]{}, objective, must(env.NewEngine[B](rules)), search.Options{Depth: 2}), make([]agent.Worths, 1)
	for step := game.Reset(7); !step.Done(); {
		policy.Rate([]board.PositionOf[B]{game.Position()}, nil, worths)
		step = game.Step(agent.Best(&worths[0]))
		boards, numbers = append(boards, widen(step.Board)), append(append(numbers, step.Reward), worths[0][:]...)
	}
	return boards, numbers
}

func TestASeedGivesTheSameGameOnBothBoards(t *testing.T) {
	for _, rules := range sizes(board.Side) {
		narrow, narrowNumbers := playOut(rules, grid.From)
		wide, wideNumbers := playOut(rules, func(g grid.Grid) grid.Grid { return g })
		if len(narrow) == 0 || !slices.Equal(narrow, wide) || !slices.Equal(narrowNumbers, wideNumbers) {
			t.Errorf("the games, rewards or worths differ under %+v", rules)
		}
	}
}

func TestNewTilesFollowTheirTable(t *testing.T) {
	const draws = 50_000
	spawns := board.Spawns{0.6, 0, 0.3, 0.1}
	engine, random := must(grid.NewEngine(board.Rules{Rows: 8, Columns: 8, Goal: 2048}.WithSpawns(spawns))), rand.New(rand.NewPCG(3, 4))
	var tiles board.Spawns
	var cells [board.MaxCells]float64
	for range draws {
		g := engine.Spawn(grid.Grid{}, random.Uint64())
		cell := slices.IndexFunc(g[:], func(exponent uint8) bool { return exponent != 0 })
		cells[cell]++
		tiles[g[cell]-1] += 1.0 / draws
	}
	for i := range tiles {
		if math.Abs(tiles[i]-spawns[i]) > 0.01 {
			t.Errorf("the shares are %v, want %v", tiles, spawns)
		}
	}
	if slices.Min(cells[:]) < 650 || slices.Max(cells[:]) > 910 {
		t.Errorf("the cells were drawn %v times", cells)
	}
}

func TestTilesGrowPast32768UntilTheLargest(t *testing.T) {
	game := must(env.NewOf[grid.Grid](board.Standard()))
	game.ResetTo(1, grid.Grid{15, 15})
	if step := game.Step(board.Left); step.Done() || step.Afterstate != (grid.Grid{16}) || step.Score != 65536 {
		t.Errorf("two 32768s give %+v", step)
	}
	game.ResetTo(1, grid.Grid{30, 30})
	if step := game.Step(board.Left); !step.Overflow || !step.Truncated {
		t.Errorf("two of the largest tiles give %+v", step)
	}
}
