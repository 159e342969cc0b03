package ntuple_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/ntuple"
)

func newNetwork(t *testing.T, shape ntuple.Shape) *ntuple.Network {
	t.Helper()
	network, err := ntuple.New(shape, board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(network.Close)
	return network
}

func valueOf(network *ntuple.Network, b board.Board) float32 {
	var value [1]float32
	network.Evaluator().Values([]board.Board{b}, value[:])
	return value[0]
}

// Whole weights add up exactly in any order.
func randomTables(network *ntuple.Network, random *rand.Rand) (tables [][]float32) {
	shape := network.Shape()
	for stage := range shape.Stages.Len() {
		for tuple := range shape.Tuples {
			table := make([]float32, shape.TableSize(tuple))
			for i := range table {
				table[i] = float32(random.IntN(10000))
			}
			network.Order(tuple).Write(network.Table(stage, tuple), 0, table)
			tables = append(tables, table)
		}
	}
	return tables
}

func naiveValue[B board.Either[B]](shape ntuple.Shape, images [][]int, tables [][]float32, b B) (value float32) {
	for tuple, cells := range shape.Tuples {
		if after := shape.AfterGoal; after.Goal != 0 && (b.Largest() >= after.Goal) != (tuple >= after.First) {
			continue
		}
		for _, image := range images {
			index := 0
			for _, cell := range slices.Backward(cells) {
				if exponent := b.Exponent(image[cell]); shape.Views == nil {
					index = index*shape.Radix + min(exponent, shape.Radix-1)
				} else {
					view := shape.Views[tuple]
					index = index*(len(view)+1) + len(slices.DeleteFunc(slices.Clone(view), func(tile int) bool { return tile > 1<<exponent }))
				}
			}
			value += tables[board.PhaseOf(&shape.Stages, b)*len(shape.Tuples)+tuple][index]
		}
	}
	return value
}

func TestValueIsTheSumOfTheIndexedWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for radix := 2; radix <= 16; radix++ {
		shape := ntuple.Shape{
			Tuples: [][]int{{7}, {3, 2}, {0, 1, 4, 5}}, Radix: radix, Symmetric: radix%2 == 0,
			Stages: board.Phases{By: board.ByTile, From: []int{32768}},
		}
		if radix <= 6 {
			shape.Tuples = append(shape.Tuples, []int{15, 0, 1, 2, 4, 5, 9})
		}
		network := newNetwork(t, shape)
		tables := randomTables(network, random)
		symmetries := board.Standard().Images()
		if !shape.Symmetric {
			symmetries = symmetries[:1]
		}
		boards, want := make([]board.Board, 100), make([]float32, 100)
		for i := range boards {
			boards[i] = board.Board(random.Uint64())
			want[i] = naiveValue(shape, symmetries, tables, boards[i])
		}
		got := make([]float32, len(boards))
		if network.Evaluator().Values(boards, got); !slices.Equal(got, want) {
			t.Errorf("radix %d: values are %v, want %v", radix, got, want)
		}
	}
}

func TestTuplesReadThroughTheirViewsOnBothBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20 {
		shape := ntuple.Shape{Symmetric: true}
		for range 1 + random.IntN(5) {
			cells := random.Perm(board.Cells)[:1+random.IntN(8)]
			exponents := random.Perm(17)[:1+random.IntN([]int{0, 17, 17, 17, 11, 7, 5, 3, 3}[len(cells)])]
			var view ntuple.View
			for _, exponent := range slices.Sorted(slices.Values(exponents)) {
				view = append(view, 2<<exponent)
			}
			shape.Tuples, shape.Views = append(shape.Tuples, cells), append(shape.Views, view)
		}
		network := newNetwork(t, shape)
		tables := randomTables(network, random)
		for range 30 {
			b, onGrid := board.Board(random.Uint64()), []float32{0}
			ntuple.NewEvaluator[grid.Grid](network).Values([]grid.Grid{grid.From(b)}, onGrid)
			if want := naiveValue(shape, board.Standard().Images(), tables, b); valueOf(network, b) != want || onGrid[0] != want {
				t.Fatalf("%+v: the value is %v and on a grid %v, want %v", shape, valueOf(network, b), onGrid[0], want)
			}
		}
	}
}

func TestLargestTileIsWhereTheViewsFirstLeaveAGap(t *testing.T) {
	for want, views := range map[int][]ntuple.View{
		1: {{4}, {8}}, 128: {ntuple.Between(2, 128), ntuple.Between(512, 32768)}, 32768: {ntuple.Between(2, 256), ntuple.Between(512, 32768)},
	} {
		if shape := (ntuple.Shape{Tuples: [][]int{{0}, {1}}, Views: views}); shape.LargestTile() != want {
			t.Errorf("%v tell tiles apart up to %d, want %d", views, shape.LargestTile(), want)
		}
	}
}

func TestOrderReadsAnyStretchThatItWrote(t *testing.T) {
	network := newNetwork(t, ntuple.Shape{Tuples: [][]int{{0, 1, 2, 3}}, Radix: 12})
	table := randomTables(network, rand.New(rand.NewPCG(2, 2)))[0]
	got := make([]float32, 5000)
	if network.Order(0).Read(network.Table(0, 0), 777, got); !slices.Equal(got, table[777:5777]) {
		t.Error("the stretch differs from what was written")
	}
}

func TestFitMovesTheValueByRateTimesTheError(t *testing.T) {
	network := newNetwork(t, ntuple.Shape{Tuples: [][]int{{0, 1, 2}, {4, 5}}, Radix: 16, Symmetric: true})
	network.Fill(16)
	const b board.Board = 0xfedcba9876543210 // no two placements read the same weight
	learner := network.Learner(reward.Output{})
	learner.Prepare([]board.Board{b})
	miss, output := learner.Fit(0, 80, 0.25)
	if miss != 64 || output != 32 || valueOf(network, b) != 32 || valueOf(network, 0) != 16 {
		t.Errorf("miss %v, output %v, value %v: want 64, 32 and 32, and other boards unchanged", miss, output, valueOf(network, b))
	}
}

func TestCoherenceSlowsAWeightWhoseChangesDisagree(t *testing.T) {
	network := newNetwork(t, ntuple.Shape{Tuples: [][]int{{0, 1}}, Radix: 16})
	if err := network.SetCoherence(true); err != nil {
		t.Fatal(err)
	}
	learner := network.Learner(reward.Output{})
	learner.Prepare([]board.Board{0x65})
	// The errors are 3, -1 and 4. Before the last they sum to 2, and their sizes to 4.
	for _, step := range []struct{ target, want float32 }{{3, 3}, {2, 2}, {6, 4}} {
		if _, output := learner.Fit(0, step.target, 1); output != step.want {
			t.Errorf("toward %v the output became %v, want %v", step.target, output, step.want)
		}
	}
	sums := make([]float32, 2)
	if network.Order(0).Read(network.Coherence(0, 0), 2*0x65, sums); !slices.Equal(sums, []float32{6, 8}) {
		t.Errorf("the sums are %v, want 6 and 8", sums)
	}
}

func TestBoostGrowsTheStepAsRiskFalls(t *testing.T) {
	output := reward.Output{Logistic: true, Low: -1}
	for _, c := range []struct{ logit, factor float32 }{{-30, 1}, {0, math.Sqrt2}, {30, 50}} {
		var changes [2]float32
		for i, boost := range []float32{1, 50} {
			network := newNetwork(t, ntuple.Shape{Tuples: [][]int{{0}}, Radix: 16})
			network.Fill(c.logit)
			learner := network.Learner(output)
			learner.SetBoost(boost)
			learner.Prepare([]board.Board{1})
			_, after := learner.Fit(0, -0.25, 0.5)
			changes[i] = after - c.logit
		}
		if got := changes[1] / changes[0]; math.Abs(float64(got/c.factor-1)) > 0.001 {
			t.Errorf("at logit %v the step grew %v times, want %v", c.logit, got, c.factor)
		}
	}
}

func TestFitReportsDivergence(t *testing.T) {
	network := newNetwork(t, ntuple.Shape{Tuples: [][]int{{0}}, Radix: 16})
	network.Fill(1e20)
	learner := network.Learner(reward.Output{})
	learner.Prepare([]board.Board{1})
	if miss, _ := learner.Fit(0, 0, 0.1); !math.IsNaN(float64(miss)) {
		t.Errorf("miss is %v, want NaN", miss)
	}
}

func TestWrongShapesAreNamed(t *testing.T) {
	for want, shape := range map[string]ntuple.Shape{
		"radix is 32":               {Tuples: [][]int{{0}}, Radix: 32},
		"0 tuples":                  {Radix: 16},
		"has 9 cells":               {Tuples: [][]int{{0, 1, 2, 3, 4, 5, 6, 7, 8}}, Radix: 4},
		"must rise":                 {Tuples: [][]int{{0}}, Views: []ntuple.View{{8, 4}}},
		"tuple 2 has 8 cells of 16": {Tuples: [][]int{{0}, {0, 1, 2, 3, 4, 5, 6, 7}}, Radix: 16},
		"cell 16 is not":            {Tuples: [][]int{{16}}, Radix: 16},
		"has cell 1 twice":          {Tuples: [][]int{{1, 1}}, Radix: 16},
		"the limit is":              {Tuples: slices.Repeat([][]int{{0, 1, 2, 3, 4, 5, 6}}, 9), Radix: 16},
	} {
		if _, err := ntuple.New(shape, board.Standard()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestWideValueIsTheSumOfTheIndexedWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, c := range []struct{ rows, columns, radix int }{{3, 3, 16}, {4, 4, 18}, {5, 5, 20}, {2, 7, 31}, {6, 5, 17}, {8, 8, 24}} {
		rules := board.Rules{Rows: c.rows, Columns: c.columns, Goal: 1 << 16}
		below := rules.Stride()
		shape := ntuple.Shape{
			Tuples: [][]int{{0, 1, below + 2}, {below, 1}}, Radix: c.radix, Symmetric: true,
			Stages: board.Phases{By: board.ByTile, From: []int{1 << 30}},
		}
		network, err := ntuple.New(shape, rules)
		if err != nil {
			t.Fatal(err)
		}
		defer network.Close()
		tables := randomTables(network, random)
		grids, want, got := make([]grid.Grid, 100), make([]float32, 100), make([]float32, 100)
		for i := range grids {
			for cell := range board.MaxCells {
				if rules.Contains(cell) {
					grids[i][cell] = uint8(random.IntN(board.MaxExponent + 1))
				}
			}
			want[i] = naiveValue(shape, rules.Images(), tables, grids[i])
		}
		if ntuple.NewEvaluator[grid.Grid](network).Values(grids, got); !slices.Equal(got, want) {
			t.Errorf("%+v: values are %v, want %v", c, got, want)
		}
	}
}

func TestBothBoardsLearnTheSameWeights(t *testing.T) {
	shape := ntuple.Shape{Tuples: [][]int{{0, 1, 2}, {4, 5}}, Radix: 18, Symmetric: true}
	narrow, wide := newNetwork(t, shape), newNetwork(t, shape)
	onBoards, onGrids := narrow.Learner(reward.Output{}), ntuple.NewLearner[grid.Grid](wide, reward.Output{})
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		b := board.Board(random.Uint64())
		onBoards.Prepare([]board.Board{b})
		onBoards.Fit(0, 1, 0.5)
		onGrids.Prepare([]grid.Grid{grid.From(b)})
		onGrids.Fit(0, 1, 0.5)
	}
	if table := narrow.Table(0, 0); slices.Max(table) == 0 || !slices.Equal(table, wide.Table(0, 0)) {
		t.Error("the weights differ, or nothing was learned")
	}
}

func checkQuantised[L int8 | int16](t *testing.T) {
	shape := ntuple.Shape{
		Tuples: [][]int{{0, 1, 2}, {4}, {5, 6, 9, 10}}, Radix: 12, Symmetric: true,
		Stages: board.Phases{By: board.ByTile, From: []int{32768}},
	}
	stored, err := ntuple.NewQuantised[L](shape, board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	defer stored.Close()
	widened, random := newNetwork(t, shape), rand.New(rand.NewPCG(5, 5))
	for stage := range shape.Stages.Len() {
		for tuple := range shape.Tuples {
			levels, scales := stored.Table(stage, tuple)
			for i := range scales {
				scales[i] = random.Float32()
			}
			weights := make([]float32, len(levels))
			for i := range levels {
				levels[i] = L(random.Uint32())
				weights[i] = float32(levels[i]) * scales[i/128]
			}
			widened.Order(tuple).Write(widened.Table(stage, tuple), 0, weights)
		}
	}
	boards, grids := make([]board.Board, 150), make([]grid.Grid, 150)
	for i := range boards {
		boards[i] = board.Board(random.Uint64())
		grids[i] = grid.From(boards[i])
	}
	want, got, wide := make([]float32, 150), make([]float32, 150), make([]float32, 150)
	widened.Evaluator().Values(boards, want)
	ntuple.NewQuantisedEvaluator[board.Board](stored).Values(boards, got)
	ntuple.NewQuantisedEvaluator[grid.Grid](stored).Values(grids, wide)
	if !slices.Equal(got, want) || !slices.Equal(wide, want) {
		t.Errorf("values are %v, and %v of grids: want %v", got, wide, want)
	}
}

func TestQuantisedValuesAreThoseOfTheWidenedWeights(t *testing.T) {
	t.Run("int8", checkQuantised[int8])
	t.Run("int16", checkQuantised[int16])
}
