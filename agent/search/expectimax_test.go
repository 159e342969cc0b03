package search

import (
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

// valueOf is an agent.ValueFunction.
type valueOf func(board.Board) float32

func (f valueOf) Values(afterstates []board.Board, out []float32) {
	for i, b := range afterstates {
		out[i] = f(b)
	}
}

func constant(x float32) valueOf { return func(board.Board) float32 { return x } }

// noise gives every board its own value from 0 to 10, so that no mix-up of boards goes unseen.
func noise(b board.Board) float32 {
	stream := rng.Stream(b)
	return float32(10 * stream.Float())
}

// game is the rules and the objective of a search.
type game struct{ *oracle.Solver }

func newGame(t *testing.T, rules board.Rules, spec reward.Spec) game {
	t.Helper()
	return game{oracle.New(t, rules, spec)}
}

func (g game) search(f agent.ValueFunction, options Options) agent.Policy {
	return New(f, g.Objective, g.Engine, options)
}

func (g game) position(t *testing.T, text string) (p board.Position) {
	t.Helper()
	b, err := g.Engine.Rules().Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	g.Engine.Look(b, &p)
	return p
}

// sample returns every tenth position of a random game, and its last ones, which are crowded or lost.
func (g game) sample(t *testing.T) (positions []board.Position) {
	t.Helper()
	e, err := env.New(g.Engine.Rules())
	if err != nil {
		t.Fatal(err)
	}
	stream := rng.Stream(1)
	var all []board.Position
	for step := e.Reset(3); !step.Done(); {
		if step = e.Step(board.Move(stream.Below(board.Moves))); !step.Illegal {
			all = append(all, e.Position())
		}
	}
	for i, p := range all {
		if i%10 == 0 || i >= len(all)-6 {
			positions = append(positions, p)
		}
	}
	return positions
}

// plain is expectimax as a textbook has it, without tables or batches.
func (g game) plain(f valueOf, p *board.Position, depth int, probability, cutoff float64) (worths [board.Moves]float64) {
	four := g.Engine.Rules().FourChance
	for m := range board.Move(board.Moves) {
		if worths[m] = math.Inf(-1); !p.Legal.Has(m) {
			continue
		}
		after := p.After[m]
		value := float64(g.Objective.Output().Value(f(after)))
		if depth > 1 && probability >= cutoff {
			var cells []int
			for cell := range board.Cells {
				if g.Engine.Rules().Contains(cell) && after.Exponent(cell) == 0 {
					cells = append(cells, cell)
				}
			}
			value = -float64(g.Objective.Owed(after))
			for _, cell := range cells {
				for i, chance := range []float64{1 - four, four} {
					var next board.Position
					g.Engine.Look(after.With(cell, i+1), &next)
					chance /= float64(len(cells))
					below := g.plain(f, &next, depth-1, probability*chance, cutoff)
					value += chance * max(slices.Max(below[:]), float64(g.Objective.Loss(after)))
				}
			}
		}
		gain, discount := g.Objective.Earn(p.Board, after, p.Points[m])
		worths[m] = float64(gain) + float64(discount)*value
	}
	return worths
}

func rateAll(policy agent.Policy, positions ...board.Position) []agent.Worths {
	worths := make([]agent.Worths, len(positions))
	policy.Rate(positions, make([]uint64, len(positions)), worths)
	return worths
}

func checkWorths(t *testing.T, b board.Board, got agent.Worths, want [board.Moves]float64) {
	t.Helper()
	for m, w := range want {
		if x := float64(got[m]); x != w && (math.IsInf(w, 0) || !(math.Abs(x-w) <= 1e-4*max(0.1, math.Abs(w)))) {
			t.Fatalf("the worths are %v, want %v, on\n%s", got, want, b)
		}
	}
}

// With values of 0 at its leaves, all that a search knows is its own work.
func TestSearchToTheEndSolves2x2(t *testing.T) {
	// The tiles sum to at most 60, and each move adds at least 2.
	const lateSum, movesLeft = 36, 13
	g, late := newGame(t, oracle.Small(2, 2, 32), reward.Score()), 0
	policy := g.search(constant(0), Options{Depth: movesLeft})
	for _, p := range g.Positions() {
		if p.Board.Sum() >= lateSum {
			late++
			checkWorths(t, p.Board, rateAll(policy, p)[0], g.Worths(&p))
		}
	}
	if late < 100 {
		t.Errorf("only %d positions were searched", late)
	}

	spec := reward.Risk()
	spec.Goal, spec.Terms[0].Discount = 16, 1
	g = newGame(t, oracle.Small(2, 2, spec.Goal), spec)
	policy = g.search(constant(0), Options{Depth: movesLeft})
	for _, p := range g.Positions() {
		checkWorths(t, p.Board, rateAll(policy, p)[0], g.Worths(&p))
	}
	if _, wins := g.Play(policy); math.Abs(wins-0.96251125375) > 1e-6 {
		t.Errorf("16 is reached with probability %v, want the published best of 0.96251125375", wins)
	}
}

func TestSearchKeepsExactValues(t *testing.T) {
	for _, spec := range []reward.Spec{reward.Score(), reward.Risk()} {
		g := newGame(t, oracle.Small(2, 2, 2048), spec) // out of reach, so that no move is a certain win
		for _, depth := range []int{1, 2, 3, 5, Auto} {
			positions := g.Positions()
			for i, worths := range rateAll(g.search(g, Options{Depth: depth, Cutoff: DefaultCutoff}), positions...) {
				best, want := agent.Best(&worths), g.Worths(&positions[i])
				if math.Abs(float64(worths[best])-slices.Max(want[:])) > 1e-3 || slices.Max(want[:])-want[best] > 1e-3 {
					t.Fatalf("%s at depth %d: the worths are %v, want %v", spec.Kind, depth, worths, want)
				}
			}
		}
	}
}

func TestSearchEqualsPlainRecursion(t *testing.T) {
	onlyTwos := oracle.Small(3, 4, 2048)
	onlyTwos.FourChance = 0
	toGoal := reward.Risk()
	toGoal.Goal = 32
	for _, rules := range []board.Rules{board.Standard(), onlyTwos} {
		for _, spec := range []reward.Spec{reward.Score(), reward.Risk(), toGoal} {
			g := newGame(t, rules, spec)
			positions := g.sample(t)
			for depth := 1; depth <= 3; depth++ {
				for i, worths := range rateAll(g.search(valueOf(noise), Options{Depth: depth, Cutoff: DefaultCutoff}), positions...) {
					checkWorths(t, positions[i].Board, worths, g.plain(noise, &positions[i], depth, 1, 0))
				}
			}
		}
	}
}

func TestDepthOneIsGreedyPlay(t *testing.T) {
	for _, spec := range []reward.Spec{reward.Score(), reward.Risk()} {
		g := newGame(t, board.Standard(), spec)
		positions := g.sample(t)
		want := rateAll(agent.NewGreedy(valueOf(noise), g.Objective), positions...)
		// A downgrade that is never due takes the path of the deeper searches.
		for _, options := range []Options{{Depth: 1}, {Depth: 1, Downgrade: board.LargestTile}} {
			if got := rateAll(g.search(valueOf(noise), options), positions...); !slices.Equal(got, want) {
				t.Errorf("%s with %+v: the worths are %v, want %v", spec.Kind, options, got, want)
			}
		}
	}
}

func TestAChoiceDependsOnItsBoardAlone(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Risk())
	positions := g.sample(t)
	for _, options := range []Options{{Depth: 4, Cutoff: 0.003}, {Depth: Auto, Cutoff: 0.003}} {
		for i, together := range rateAll(g.search(valueOf(noise), options), positions...) {
			if alone := rateAll(g.search(valueOf(noise), options), positions[i])[0]; alone != together {
				t.Errorf("depth %d: a board is worth %v alone and %v after others", options.Depth, alone, together)
			}
		}
	}
}

func TestNegativeValuesStillPreferLiving(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	for name, text := range map[string]string{
		"a small merge": "16 32 64 128 / 128 64 32 16 / 16 32 128 8 / 128 256 4 4",
		// The points lift the worths above 0, while the values are below it.
		"a large merge": "16 32 64 128 / 128 64 32 16 / 16 32 8 64 / 128 8 512 512",
	} {
		// After left, every new tile ends the game. After right, two 8s can merge.
		p := g.position(t, text)
		for _, value := range []float32{-0.01, -1, -100, -1000, -1e6} {
			for _, depth := range []int{2, Auto} {
				worths := rateAll(g.search(constant(value), Options{Depth: depth}), p)[0]
				if !(worths[board.Right] > worths[board.Left]) {
					t.Errorf("%s, values of %v, depth %d: living is worth %v and dying %v", name, value, depth, worths[board.Right], worths[board.Left])
				}
			}
		}
	}
}

func TestCutoffEndsUnlikelyLines(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	positions := g.sample(t)
	rate := func(options Options) (worths []agent.Worths, boards int) {
		counting := valueOf(func(b board.Board) float32 { boards++; return noise(b) })
		worths = rateAll(g.search(counting, options), positions...)
		return worths, boards
	}
	// At this cut-off a 2 is searched on, and a 4 only where the board is nearly full.
	const cutoff = 0.04
	whole, all := rate(Options{Depth: 3})
	cut, fewer := rate(Options{Depth: 3, Cutoff: cutoff})
	for i := range positions {
		checkWorths(t, positions[i].Board, cut[i], g.plain(noise, &positions[i], 3, 1, cutoff))
	}
	if slices.Equal(cut, whole) || fewer > all*3/4 {
		t.Errorf("the cut-off values %d boards of %d", fewer, all)
	}

	twoPlies, _ := rate(Options{Depth: 2})
	if got, _ := rate(Options{Depth: MaxDepth, Cutoff: 1}); !slices.Equal(got, twoPlies) {
		t.Errorf("with every line cut off the worths are %v, want those of two plies, %v", got, twoPlies)
	}
}

func TestStopEndsADeepSearch(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	boards := 0
	counting := valueOf(func(board.Board) float32 {
		if boards++; boards > 1e6 {
			t.Fatal("the search goes on after it was stopped")
		}
		return 0
	})
	rateAll(g.search(counting, Options{Depth: MaxDepth, Stop: func() bool { return boards > 1000 }}), g.sample(t)[2])
	if boards <= 1000 {
		t.Errorf("the search ended after %d boards, before it was stopped", boards)
	}
}

func TestDepthsAreReadAsTheyAreWritten(t *testing.T) {
	for _, depth := range []int{1, MaxDepth, Auto} {
		if got, err := ParseDepth(DepthName(depth)); got != depth || err != nil {
			t.Errorf("depth %d comes back as %d, %v", depth, got, err)
		}
	}
	for _, text := range []string{"", "0", "-1", "9", "2.5", "deep"} {
		if _, err := ParseDepth(text); err == nil {
			t.Errorf("%q is taken for a depth", text)
		}
	}
}
