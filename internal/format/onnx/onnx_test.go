package onnx_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	pb "github.com/advancedclimatesystems/gonnx/onnx"
	"google.golang.org/protobuf/proto"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/onnx"
	"github.com/rl2048/rl2048/internal/neural/neuraltest"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

// specimen is a model file and its translation.
type specimen struct {
	name   string
	source *model.File
	input  onnx.Input
	path   string
}

// specimens returns models with random weights, which between them use every feature of a model file.
func specimens(t *testing.T) (all []specimen) {
	folder := t.TempDir()
	add := func(name string, m *model.Contents, dtype model.DType, size int64, input onnx.Input) {
		path := filepath.Join(folder, name)
		must(t, models.FromContents("", m).SaveWithin(t.Context(), path+model.Extension, dtype, size))
		source, err := model.Open(path + model.Extension)
		must(t, err)
		t.Cleanup(source.Close)
		if source.Pruned() != (size != math.MaxInt64) {
			t.Fatalf("%s is to be pruned just if its size is bounded", name)
		}
		must(t, onnx.Write(source, input, path+".onnx"))
		all = append(all, specimen{name, source, input, path + ".onnx"})
	}
	rules := func(rows, columns, goal int) board.Rules {
		return board.Rules{Rows: rows, Columns: columns, Goal: goal, FourChance: 0.1}
	}
	shaped := func(spec reward.Spec, by string, from int) reward.Spec {
		later := spec.Terms[0]
		later.Milestone, later.Discount, later.Potential = 0.5, 0.9, reward.Potential{Smoothness: 0.01, Monotonicity: 0.02, Empty: 0.03, Corner: 0.4}
		spec.Goal, spec.Phases, spec.Terms = 256, board.Phases{By: by, From: []int{from}}, append(spec.Terms, later)
		return spec
	}
	surviving, downgrading, gapped := reward.Score(), reward.Score(), reward.Score()
	surviving.Terms[0].Survival = 3
	downgrading.Downgrade, gapped.Downgrade, gapped.DowngradeGap = 2048, 256, 32
	pairs := [][]int{{0, 1}, {5, 1, 4}}
	views := ntuple.Shape{
		Tuples: [][]int{{0, 1, 2, 3}, {4, 5, 6, 7, 8, 9, 10, 15}, {1, 5}, {2, 3, 7}}, Symmetric: true,
		Views:  []ntuple.View{ntuple.Between(2, 1024), {2, 32}, ntuple.Between(512, 1<<20), ntuple.Between(2, 1024)},
		Stages: board.Phases{By: board.ByTile, From: []int{64, 4096}},
	}
	const whole = math.MaxInt64
	for _, c := range []struct {
		name  string
		rules board.Rules
		shape ntuple.Shape
		spec  reward.Spec
		dtype model.DType
		size  int64
	}{
		{"views", rules(4, 4, 64), views, reward.Risk(), model.I8, whole},
		{"after-goal", rules(4, 4, 64), ntuple.Shape{Tuples: append(pairs, []int{2, 3}), Symmetric: true, Radix: 12, AfterGoal: ntuple.AfterGoal{Goal: 32, First: 2}}, reward.Risk(), model.I8, whole},
		{"pruned", rules(3, 3, 64), ntuple.Shape{Tuples: [][]int{{0, 1, 2, 4}, {5, 6, 9, 10}, {0}}, Symmetric: true, Radix: 12}, reward.Risk(), model.I16, 14_000},
		{"pruned-stages", rules(2, 3, 64), ntuple.Shape{Tuples: pairs, Radix: 16, Stages: board.Phases{By: board.BySum, From: []int{30}}}, reward.Score(), model.I8, 4_000},
		{"downgrading", rules(4, 4, 2048), ntuple.Shape{Tuples: pairs, Symmetric: true, Radix: 16}, downgrading, model.I16, whole},
		{"gap", rules(5, 5, 2048), ntuple.Shape{Tuples: pairs, Symmetric: true, Radix: 12}, gapped, model.F32, whole},
		{"shaped-risk", rules(4, 3, 32), ntuple.Shape{Tuples: pairs, Symmetric: true, Radix: 9}, shaped(reward.Risk(), board.ByDistinct, 96), model.F32, whole},
		{"shaped-score", rules(2, 7, 2048), ntuple.Shape{Tuples: pairs, Symmetric: true, Radix: 9}, shaped(surviving, board.BySum, 101), model.I8, whole},
		{"large-stages", rules(4, 4, 2048), ntuple.Shape{Tuples: pairs, Radix: 16, Stages: board.Phases{By: board.ByLarge, From: []int{16, 24, 64, 96}}}, reward.Score(), model.I8, whole},
		{"2x2", rules(2, 2, 16), ntuple.Shape{Tuples: pairs, Radix: 6}, reward.Risk(), model.I8, whole},
		{"8x8", rules(8, 8, board.MaxTile), ntuple.Shape{Tuples: [][]int{{0, 63}, {9, 18}}, Symmetric: true, Radix: 31}, reward.Risk(), model.I8, whole},
	} {
		network, err := ntuple.New(c.shape, c.rules)
		must(t, err)
		t.Cleanup(network.Close)
		stream := rng.Stream(1)
		for table := range c.shape.Stages.Len() * len(c.shape.Tuples) {
			weights := network.Table(table/len(c.shape.Tuples), table%len(c.shape.Tuples))
			for i := range weights {
				weights[i] = float32(8*stream.Float() - 4)
			}
		}
		objective, err := reward.New(c.spec, c.rules)
		must(t, err)
		add(c.name, &model.Contents{Rules: c.rules, Objective: objective, Network: model.NTuple{Network: network}}, c.dtype, c.size, onnx.Every)
	}
	for name, network := range neuraltest.Nets(t) {
		spec := reward.Score()
		if network.Shape().Scale == 1 {
			spec = shaped(reward.Risk(), board.ByTile, 64)
		}
		objective, err := reward.New(spec, network.Rules())
		must(t, err)
		m := &model.Contents{Rules: network.Rules(), Objective: objective, Network: model.Neural{Network: network}}
		add("net-"+name, m, model.F32, whole, onnx.Every)
		if name == "3x3" {
			add("net-board", m, model.I8, whole, onnx.Board)
			add("net-tiles", m, model.I16, whole, onnx.Tiles)
		}
	}
	return all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// job is some boards for the runtime, and the rows of outputs that it should give.
type job struct {
	Path   string
	Input  onnx.Input
	Boards [][]int
	want   [][]float32
	scale  float64 // errors are relative to this at least, since a sum near 0 is inexact
}

// randomBoard draws from few tiles or many, small or large, so that there are merges, wins, gaps and losses.
func randomBoard(rules board.Rules, stream *rng.Stream) (g grid.Grid, tiles []int) {
	kinds, emptiness := 1+stream.Below(12), stream.Below(4)
	lowest := 1 + stream.Below(board.MaxExponent+1-kinds)>>stream.Below(4)
	if goal := bits.TrailingZeros(uint(rules.Goal)); stream.Below(4) == 0 {
		kinds = min(kinds, goal-1)
		lowest = goal - kinds
	}
	for cell := range rules.Cells() {
		if rules.Contains(cell) {
			if stream.Below(5) >= emptiness {
				g = g.With(cell, lowest+stream.Below(kinds))
			}
			tiles = append(tiles, 1<<g.Exponent(cell)&^1)
		}
	}
	return g, tiles
}

func boardJob(t *testing.T, path string, m *model.Contents) job {
	engine, err := grid.NewEngine(m.Rules)
	must(t, err)
	policy := search.NewOf[grid.Grid](model.ValueFunctionOf[grid.Grid](m.Network), reward.On[grid.Grid](m.Objective), engine, search.Options{})
	j, stream := job{Path: path, Input: onnx.Board, scale: 1}, rng.Stream(3)
	if output := m.Objective.Output(); output.Logistic && output.High == 0 {
		j.scale = 0 // the smallest risks matter, and so does their gap to a win
	}
	for range 400 {
		g, tiles := randomBoard(m.Rules, &stream)
		positions, worths := make([]grid.Position, 1), make([]agent.Worths, 1)
		engine.Look(g, &positions[0])
		policy.Rate(positions, nil, worths)
		if m.Objective.Output().Logistic || max(positions[0].Points[board.Up], positions[0].Points[board.Left]) < math.MaxUint32 { // our count of points stops there
			j.Boards, j.want = append(j.Boards, tiles), append(j.want, worths[0][:])
		}
	}
	for _, notTile := range []int{1, 3, -2, math.MaxInt32} {
		j.Boards = append(j.Boards, append([]int{notTile}, j.Boards[0][1:]...))
		j.want = append(j.want, slices.Repeat([]float32{float32(math.NaN())}, board.Moves))
	}
	return j
}

func tilesJob(path string, m *model.Contents) job {
	j, boards := job{Path: path, Input: onnx.Tiles, scale: 1}, neuraltest.Boards(m.Rules, 1000)
	outputs := make([]float32, len(boards))
	m.Network.ValueFunction().Values(boards, outputs)
	for i, b := range boards {
		tiles := b.Tiles()
		j.Boards, j.want = append(j.Boards, tiles[:]), append(j.want, []float32{m.Objective.Output().Value(outputs[i]), outputs[i]})
	}
	return j
}

func TestRuntimeGivesOurValues(t *testing.T) {
	python := testenv.Python(t, "onnxruntime")
	var jobs []job
	for _, s := range specimens(t) {
		m, err := s.source.Load()
		must(t, err)
		if s.input != onnx.Tiles {
			jobs = append(jobs, boardJob(t, s.path, m))
		}
		if s.input != onnx.Board && s.source.Kind() == model.KindNeural {
			jobs = append(jobs, tilesJob(s.path, m))
		}
		m.Close()
	}
	input, err := json.Marshal(jobs)
	must(t, err)
	cmd := exec.CommandContext(t.Context(), python, "testdata/run.py")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	printed, err := cmd.Output()
	must(t, err)
	var results [][][]uint32
	must(t, json.Unmarshal(printed, &results))
	for i, j := range jobs {
		for b, want := range j.want {
			var got []float32
			for _, word := range results[i][b] {
				got = append(got, math.Float32frombits(word))
			}
			if !slices.EqualFunc(got, want, j.near) {
				t.Errorf("%s, %s %v: ONNX Runtime gives %v, and we give %v", filepath.Base(j.Path), j.Input, j.Boards[b], got, want)
				break
			}
		}
	}
}

func (j job) near(got, want float32) bool {
	a, b := float64(got), float64(want)
	if math.IsInf(b, 0) || math.IsNaN(b) {
		return a == b || math.IsNaN(a) && math.IsNaN(b)
	}
	return math.Abs(a-b) <= 1e-4*max(j.scale, math.Abs(b))
}

// portable lists operators that both the smallest mobile build of ONNX Runtime
// (mobile_package.required_operators.config) and Unity's inference engine 2.4 (supported-operators.md) support.
var portable = strings.Fields(`Abs Add And Cast Clip Concat CumSum Div Equal Exp Gather Greater GreaterOrEqual Identity Less Log
	MatMul Max Min Mul Neg Pad Range ReduceMax ReduceSum Relu Reshape Round Squeeze Sub Unsqueeze Where`)

func TestGraphsArePortableAndSmall(t *testing.T) {
	types := []pb.TensorProto_DataType{pb.TensorProto_FLOAT, pb.TensorProto_INT8, pb.TensorProto_UINT8, pb.TensorProto_INT32, pb.TensorProto_INT64}
	for _, s := range specimens(t) {
		data, err := os.ReadFile(s.path)
		must(t, err)
		var file pb.ModelProto
		must(t, proto.Unmarshal(data, &file))
		for _, node := range file.Graph.Node {
			if !slices.Contains(portable, node.OpType) {
				t.Errorf("%s uses %s", s.name, node.OpType)
			}
		}
		for _, tensor := range file.Graph.Initializer {
			if !slices.Contains(types, pb.TensorProto_DataType(tensor.DataType)) {
				t.Errorf("%s has a tensor of type %d", s.name, tensor.DataType)
			}
			// Unity and the web cannot feed an input that has a default.
			if len(file.Graph.Input) == 1 && tensor.Name == file.Graph.Input[0].Name {
				t.Errorf("the only input of %s has a default", s.name)
			}
		}
		if bothInputs := s.input == onnx.Every && s.source.Kind() == model.KindNeural; bothInputs != (len(file.Graph.Input) == 2) {
			t.Errorf("%s has %d inputs", s.name, len(file.Graph.Input))
		}
		if most := s.source.Size*21/20 + 32_000; int64(len(data)) > most {
			t.Errorf("%s has %d bytes, and its source %d", s.name, len(data), s.source.Size)
		}
		var rules board.Rules
		if must(t, json.Unmarshal([]byte(file.MetadataProps[0].Value), &rules)); rules != s.source.Header.Rules || !bytes.HasPrefix(data[2:], []byte("\x12\x06rl2048")) {
			t.Errorf("%s says that it is for %v, or is not known as ours", s.name, rules)
		}
	}
}
