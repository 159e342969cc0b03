package js_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

const boardCount = 10_000

var thorough = flag.Bool("thorough", false, "compare 2-ply and auto on all boards too")

// run is a search, and how many of the boards it is compared on.
type run struct {
	depth  string
	boards int
	// other, if it is set, plays under other rules than the agent's own.
	other func(*board.Rules)
}

func onlyTwos(r *board.Rules)  { r.FourChance, r.Spawns = 0, board.Spawns{} }
func lowerGoal(r *board.Rules) { r.Goal = 64 }
func threeTiles(r *board.Rules) {
	*r = r.WithSpawns(board.Spawns{0.7, 0.2, 3: 0.1})
}

var usualRuns = []run{
	{"1", boardCount, nil}, {"2", 1000, nil}, {"3", 30, nil}, {"auto", 300, nil}, {"2", 100, onlyTwos},
	{"1", 1000, lowerGoal}, {"2", 200, lowerGoal}, {"auto", 50, lowerGoal}, {"3", 5, threeTiles},
}

func TestParityOfShippedModels(t *testing.T) {
	for _, name := range models.Names() {
		t.Run(name, func(t *testing.T) {
			m := must(must(model.Find(name, models.FS())).LoadToPlay())
			defer m.Close()
			runs := usualRuns
			if m.Network.Kind() != model.KindNTuple { // these take a hundred times as long for a board
				runs = []run{{"1", 2000, nil}, {"2", 30, nil}}
			} else if m.Rules.Wide() {
				runs = wideRuns
			}
			compare(t, filepath.Join(testenv.Root(), "models", name+".safetensors"), playedBoards(m), runs)
		})
	}
}

func TestParityWithPhasesAndShaping(t *testing.T) {
	potential := reward.Potential{Smoothness: 0.0003, Monotonicity: 0.0007, Empty: 0.002, Corner: 0.01}
	risk := reward.Spec{
		Kind: reward.KindRisk, Goal: 2048, Phases: board.Phases{By: board.ByTile, From: []int{128, 1024}},
		Terms: []reward.Terms{
			{LossPenalty: 1, Discount: 0.99, Potential: potential},
			{LossPenalty: 1.5, Discount: 0.97, Milestone: 0.01},
			{LossPenalty: 3, Discount: 1, Milestone: 0.03, Potential: reward.Potential{Empty: 0.004}},
		},
	}
	score := reward.Spec{
		Kind: reward.KindScore, Goal: 512, Phases: board.Phases{By: board.BySum, From: []int{300}},
		Terms: []reward.Terms{
			{Score: 0.013, Survival: 0.7, Discount: 1, Potential: reward.Potential{Smoothness: 0.3, Monotonicity: 0.11, Corner: 1.7}},
			{Score: 0.002, LossPenalty: 5, Discount: 0.95, Milestone: 2.5, Potential: reward.Potential{Empty: 0.9}},
		},
	}
	for name, m := range map[string]*model.Contents{
		"risk": randomModel(t, board.Standard(), risk, 1, ntuple.Shape{
			Tuples: [][]int{{0, 1, 2, 3}, {5, 4, 9}}, Symmetric: true, Radix: 12, Stages: board.Phases{By: board.BySum, From: []int{200, 3000}},
		}),
		// Its values are mostly negative, which search must not take for worse than losing.
		"score": randomModel(t, board.Standard(), score, -8, ntuple.Shape{
			Tuples: [][]int{{0, 1, 4, 5}, {15}, {3, 6, 9}, {10, 11}, {12, 13, 14}}, Radix: 16, Stages: board.Phases{By: board.ByTile, From: []int{256}},
		}),
	} {
		for _, dtype := range []model.DType{model.F32, model.I16, model.I8} {
			t.Run(name+"/"+string(dtype), func(t *testing.T) { compare(t, save(t, m, dtype), randomBoards(m.Rules), usualRuns) })
		}
	}
}

func TestParityOfViews(t *testing.T) {
	m := randomModel(t, board.Standard(), reward.Risk(), 1, ntuple.Shape{
		Tuples: [][]int{{0, 1, 2, 3}, {0, 1, 2, 3, 4, 5, 6, 7}, {5, 4, 9}, {1, 2}}, Symmetric: true,
		Views: []ntuple.View{ntuple.Between(2, 1024), {2, 16, 512}, ntuple.Between(512, 32768), ntuple.Between(2, 1024)},
	})
	compare(t, save(t, m, model.I8), randomBoards(m.Rules), []run{{"1", 2000, nil}, {"auto", 30, nil}})
}

func TestParityOfPrunedModelsThatDowngrade(t *testing.T) {
	spec := reward.Score()
	spec.Downgrade = 512
	m := randomModel(t, board.Standard(), spec, 0, ntuple.Shape{
		Tuples: [][]int{{0, 1, 2, 3}, {5, 4, 9}}, Symmetric: true, Radix: 11, Stages: board.PhasesByPresence([]int{64, 96}),
	})
	for _, dtype := range []model.DType{model.I16, model.I8} {
		path := filepath.Join(t.TempDir(), "pruned.safetensors")
		if err := models.FromContents("", m).SaveWithin(t.Context(), path, dtype, 15_000); err != nil {
			t.Fatal(err)
		}
		compare(t, path, randomBoards(m.Rules), []run{{"1", 3000, nil}, {"2", 200, nil}, {"auto", 30, nil}})
	}
}

func TestParityOfTheGapThatEndsDowngrading(t *testing.T) {
	for tile, gap := range map[int]int{256: 64, 4096: 0} {
		spec := reward.Score()
		spec.Downgrade, spec.DowngradeGap = tile, gap
		m := randomModel(t, board.Standard(), spec, 0, ntuple.Shape{Tuples: [][]int{{0, 1, 2}}, Symmetric: true, Radix: 14})
		compare(t, save(t, m, model.F32), randomBoards(m.Rules), []run{{"1", 3000, nil}})
	}
}

func TestParityOnSmallBoards(t *testing.T) {
	shaped := reward.Score()
	shaped.Terms[0].Potential = reward.Potential{Smoothness: 0.3, Monotonicity: 0.11, Empty: 0.9, Corner: 1.7}
	for _, m := range []*model.Contents{
		randomModel(t, board.Rules{Rows: 3, Columns: 3, Goal: 512, FourChance: 0.1}, reward.Risk(), 1,
			ntuple.Shape{Tuples: [][]int{{0, 1, 2, 4, 5, 6, 8}}, Symmetric: true, Radix: 5}),
		randomModel(t, board.Rules{Rows: 2, Columns: 4, Goal: 64, FourChance: 0.5}, shaped, 0,
			ntuple.Shape{Tuples: [][]int{{0, 1, 5}}, Symmetric: true, Radix: 9}),
		randomModel(t, board.Rules{Rows: 3, Columns: 2, Goal: 64, FourChance: 1}, shaped, 0,
			ntuple.Shape{Tuples: [][]int{{0, 4, 9}}, Symmetric: true, Radix: 9}),
	} {
		t.Run(strconv.Itoa(m.Rules.Rows)+"x"+strconv.Itoa(m.Rules.Columns), func(t *testing.T) {
			compare(t, save(t, m, model.I8), randomBoards(m.Rules), []run{{"1", 2000, nil}, {"auto", 200, nil}})
		})
	}
}

func TestParityOfHandingOver(t *testing.T) {
	rules, halving, ending := board.Rules{Rows: 3, Columns: 4, Goal: 256, FourChance: 0.1}, reward.Score(), reward.Score()
	halving.Downgrade, ending.Goal = 256, 256
	shape := ntuple.Shape{Tuples: [][]int{{0, 1}, {2, 6}}, Views: []ntuple.View{ntuple.Between(2, 16), {4, 32, 64, 128, 512}}}
	for _, spec := range []reward.Spec{reward.Risk(), reward.Score(), halving, ending} {
		compare(t, save(t, randomModel(t, rules, spec, -4, shape), model.F32), randomBoards(rules), []run{{"1", 2000, nil}, {"2", 100, nil}})
	}
}

func TestParityOfTheBaseline(t *testing.T) {
	compare(t, "expectimax", randomBoards(board.Standard()), usualRuns)
	wide := board.Rules{Rows: 5, Columns: 6, Goal: 2048, FourChance: 0.1}
	compareOn(t, "expectimax", wide, randomBoards(wide), wideRuns)
}

var wideRuns = []run{{"1", 500, nil}, {"2", 20, nil}, {"2", 10, threeTiles}, {"2", 10, lowerGoal}, {"auto", 3, nil}}

func TestParityOnLargeBoards(t *testing.T) {
	shaped := reward.Risk()
	shaped.Terms[0].Potential = reward.Potential{Smoothness: 0.0003, Monotonicity: 0.0007, Empty: 0.002, Corner: 0.01}
	for _, m := range []*model.Contents{
		randomModel(t, board.Rules{Rows: 5, Columns: 5, Goal: 1 << 17, FourChance: 0.1}, shaped, 0, ntuple.Shape{
			Tuples: [][]int{{0, 1, 5}, {24, 12}}, Symmetric: true, Radix: 20, Stages: board.Phases{By: board.ByTile, From: []int{1 << 16}},
		}),
		randomModel(t, board.Rules{Rows: 8, Columns: 3, Goal: 4096}.WithSpawns(board.Spawns{0.5, 2: 0.5}), reward.Score(), 0,
			ntuple.Shape{Tuples: [][]int{{2, 23}, {4, 7}}, Symmetric: true, Radix: 31}),
	} {
		t.Run(strconv.Itoa(m.Rules.Rows)+"x"+strconv.Itoa(m.Rules.Columns), func(t *testing.T) {
			compare(t, save(t, m, model.I8), randomBoards(m.Rules), wideRuns)
		})
	}
}

// In deep searches the cutoff bites, and values depend on what the transposition table has kept.
func TestParityOfDeepSearch(t *testing.T) {
	rules := board.Rules{Rows: 3, Columns: 3, Goal: 512, FourChance: 0.1}
	m := randomModel(t, rules, reward.Score(), 0, ntuple.Shape{Tuples: [][]int{{0, 1, 5}, {2, 6, 9, 10}}, Radix: 9})
	compare(t, save(t, m, model.F32), []grid.Grid{grid.From(must(rules.Parse("64 8 4 / 2 16 0 / 0 2 0")))}, []run{{"7", 1, nil}})
}

// compare requires the same move, afterstates, rewards and float32 values of both languages.
func compare(t *testing.T, path string, boards []grid.Grid, runs []run) {
	compareOn(t, path, board.Rules{}, boards, runs)
}

// compareOn is compare under the given rules, which only a baseline needs.
func compareOn(t *testing.T, path string, own board.Rules, boards []grid.Grid, runs []run) {
	node := testenv.Program(t, "node")
	goAgent := must(eval.Open(path))
	defer goAgent.Close()
	own = cmp.Or(own, goAgent.Rules())
	var requests []map[string]any
	var want [][]player.Advice
	for _, r := range runs {
		rules := own
		options := map[string]any{"depth": r.depth}
		if r.other != nil {
			r.other(&rules)
			options["goal"], options["fourChance"] = rules.Goal, rules.FourChance
			if rules.Spawns != (board.Spawns{}) {
				options["spawns"] = rules.Spawns
			}
		} else if *thorough && r.boards >= 300 {
			r.boards = boardCount
		}
		adviser := must(player.NewAdviser(goAgent, rules, search.Options{Depth: must(search.ParseDepth(r.depth)), Cutoff: search.DefaultCutoff}))
		// Only where no model is shipped, and the board is too large to solve, do both hand over to the same agent.
		if options["handOver"] = own.Rows*own.Columns == 12; options["handOver"] == false {
			adviser = adviser.Alone()
		}
		var tiles [][]int
		var answers []player.Advice
		for i := range r.boards {
			b := boards[i*len(boards)/r.boards]
			tiles, answers = append(tiles, b.Tiles(rules)), append(answers, must(adviser.Advise(b, 1)))
		}
		requests, want = append(requests, map[string]any{"boards": tiles, "options": options}), append(want, answers)
	}

	command := exec.Command(node, filepath.Join("test", "advise.js"))
	command.Stdin, command.Stderr = bytes.NewReader(must(json.Marshal(map[string]any{"model": path, "size": map[string]int{"rows": own.Rows, "columns": own.Columns}, "runs": requests}))), t.Output()
	var got [][]player.Advice
	if output, err := command.Output(); err != nil || json.Unmarshal(output, &got) != nil {
		t.Fatalf("node failed: %v", err)
	}
	for n, r := range runs {
		for i := range want[n] {
			want[n][i].Note = "" // only the program makes notes
			if !reflect.DeepEqual(got[n][i], want[n][i]) {
				t.Errorf("%+v on\n%v\nJavaScript: %s\nGo:         %s", r, boards[i*len(boards)/len(want[n])],
					must(json.Marshal(got[n][i])), must(json.Marshal(want[n][i])))
				break
			}
		}
	}
}

// randomModel gives a board an output of about base, plus one for each empty cell.
func randomModel(t *testing.T, rules board.Rules, spec reward.Spec, base float32, shape ntuple.Shape) *model.Contents {
	network := model.NTuple{Network: must(ntuple.New(shape, rules))}
	t.Cleanup(network.Close)
	network.Fill(1)
	random := rand.New(rand.NewPCG(1, 2))
	for n, tensor := range network.Tensors() {
		cells, radix := len(shape.Tuples[n%len(shape.Tuples)]), shape.View(n%len(shape.Tuples)).Symbols()
		for i := range tensor.Values {
			output := base + 2*float32(random.NormFloat64())
			for digits, digit := i, 0; digit < cells; digits, digit = digits/radix, digit+1 {
				if digits%radix == 0 {
					output += board.Cells / float32(cells)
				}
			}
			tensor.Values[i] *= output
		}
	}
	return &model.Contents{Rules: rules, Objective: must(reward.New(spec, rules)), Network: network}
}

func save(t *testing.T, m *model.Contents, dtype model.DType) string {
	path := filepath.Join(t.TempDir(), "model.safetensors")
	if err := m.Save(path, dtype); err != nil {
		t.Fatal(err)
	}
	return path
}

// randomBoards range from open to lost, and up to the largest tile.
func randomBoards(rules board.Rules) []grid.Grid {
	random := rand.New(rand.NewPCG(3, 4))
	boards, largestExponent := make([]grid.Grid, boardCount), 17
	if rules.Wide() {
		largestExponent = 25
	}
	for i := range boards {
		empty, largest := max(0, 0.7*random.Float64()-0.15), 2+random.IntN(largestExponent-1)
		for cell := range board.MaxCells {
			if rules.Contains(cell) && random.Float64() >= empty {
				boards[i] = boards[i].With(cell, 1+random.IntN(largest))
			}
		}
	}
	return boards
}

// playedBoards come from a model's own games.
func playedBoards(m *model.Contents) []grid.Grid {
	game, policy := must(env.NewOf[grid.Grid](m.Rules)), agent.NewGreedyOf(model.ValueFunctionOf[grid.Grid](m.Network), reward.On[grid.Grid](m.Objective))
	var boards []grid.Grid
	var worths [1]agent.Worths
	for seed := uint64(1); len(boards) < boardCount; seed++ {
		for step := game.Reset(seed); !step.Done(); boards = append(boards, step.Board) {
			policy.Rate([]grid.Position{game.Position()}, nil, worths[:])
			step = game.Step(agent.Best(&worths[0]))
		}
	}
	return boards
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
