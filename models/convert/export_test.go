package convert

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/ntuple"
)

var (
	shapedRisk = reward.Spec{
		Kind: reward.KindRisk, Goal: 128, Phases: board.Phases{By: board.ByTile, From: []int{16, 64}},
		Terms: []reward.Terms{
			{LossPenalty: 1, Discount: 0.99, Potential: reward.Potential{Smoothness: 0.003, Monotonicity: 0.007, Empty: 0.02, Corner: 0.1}},
			{LossPenalty: 1.5, Discount: 0.97, Milestone: 0.1},
			{LossPenalty: 3, Discount: 1, Milestone: 0.3, Potential: reward.Potential{Empty: 0.04}},
		},
	}
	staged = ntuple.Shape{Tuples: [][]int{{0, 1, 2, 4}, {5, 1, 6}}, Symmetric: true, Radix: 7, Stages: board.Phases{By: board.BySum, From: []int{100}}}
)

// source writes a checkpoint with random weights, alone in its folder.
func source(t *testing.T, rules board.Rules, spec reward.Spec, shape ntuple.Shape) *model.File {
	network := model.NTuple{Network: must(ntuple.New(shape, rules))}
	defer network.Close()
	random := rand.New(rand.NewPCG(1, 2))
	for _, tensor := range network.Tensors() {
		for i := range tensor.Values {
			tensor.Values[i] = float32(random.NormFloat64())
		}
	}
	m := &model.Contents{Rules: rules, Objective: must(reward.New(spec, rules)), Network: network}
	path := filepath.Join(t.TempDir(), "source.safetensors")
	if err := m.SaveCheckpoint(atomicfile.At(path), model.Resume{Progress: []byte("{}")}); err != nil {
		t.Fatal(err)
	}
	file := must(model.Open(path))
	t.Cleanup(file.Close)
	return file
}

type target struct {
	Path string
	ExportOptions
}

func into(t *testing.T, dtype model.DType) target {
	folder := t.TempDir()
	return target{filepath.Join(folder, "out.safetensors"), ExportOptions{DType: dtype, Vectors: filepath.Join(folder, "vectors.jsonl")}}
}

func run(ctx context.Context, source *model.File, to target) (Report, error) {
	return Export(ctx, source.Name, to.Path, to.ExportOptions)
}

func TestAQuantisedModelKeepsItsTypeAndItsPruning(t *testing.T) {
	viewed := ntuple.Shape{Tuples: [][]int{{0, 1, 2, 3, 4}}, Symmetric: true, Views: []ntuple.View{ntuple.Between(2, 64)}}
	floats := source(t, board.Standard(), reward.Score(), viewed)
	for dtype, size := range map[model.DType]int64{model.I8: 0, model.I16: 12_000} {
		first, again := into(t, dtype), into(t, "")
		first.MaxSize = size
		must(run(t.Context(), floats, first))
		report := must(Export(t.Context(), first.Path, again.Path, again.ExportOptions))
		written := must(model.Open(again.Path))
		defer written.Close()
		if !bytes.Equal(must(written.Bytes()), must(os.ReadFile(first.Path))) || report.DType != dtype || written.Pruned() != (size != 0) || written.Version != 3 {
			t.Errorf("%s in %d bytes becomes %+v, of version %d", dtype, size, report, written.Version)
		}
	}
}

func TestExportsKeepTheModelWithinTheirPrecision(t *testing.T) {
	file := source(t, board.Standard(), shapedRisk, staged)
	original := must(file.Load())
	defer original.Close()
	var sizes []int64
	for _, c := range []struct {
		dtype       model.DType
		levels      float64 // the fewest up to the largest weight: an i8 scale may be a quarter above the least
		least, most float64 // of the rate of different moves
	}{{model.I8, 127 / 1.25, 0.0005, 0.05}, {model.I16, 32767, 0, 0.002}, {model.F32, math.Inf(1), 0, 0}} {
		options := into(t, c.dtype)
		report := must(run(t.Context(), file, options))
		written := must(model.Open(options.Path))
		exported := must(written.Load())
		if written.Resumable() || report.Bytes != written.Size || exported.DType != c.dtype ||
			!slices.Equal(exported.Objective.Spec().Terms, shapedRisk.Terms) {
			t.Errorf("%s: the report is %+v, and the model %+v", c.dtype, report, exported)
		}
		if report.Rate < c.least || report.Rate > c.most || report.Positions < sampleSize*9/10 {
			t.Errorf("%s: %+v", c.dtype, report.Comparison)
		}
		for n, tensor := range original.Network.Tensors() {
			halfStep := float64(max(slices.Max(tensor.Values), -slices.Min(tensor.Values))) / c.levels / 2
			for i, got := range exported.Network.Tensors()[n].Values {
				if math.Abs(float64(got-tensor.Values[i])) > 1.01*halfStep {
					t.Fatalf("%s: %s holds %v for %v", c.dtype, tensor.Name, got, tensor.Values[i])
				}
			}
		}
		exported.Close()
		written.Close()
		sizes = append(sizes, report.Bytes)
	}
	if !slices.IsSorted(sizes) {
		t.Errorf("i8, i16 and f32 take %v bytes", sizes)
	}
}

func TestTheReportCountsDifferentMoves(t *testing.T) {
	over := float32(math.Inf(-1))
	positions := []grid.Position{{Legal: 15}, {Legal: 15}, {Legal: 3}, {Legal: 3}, {}}
	ours := &sample{board.Standard(), positions, [][4]float32{{1, 2, 3, 4}, {1, 2, 3, 4}, {1, 1, over, over}, {2, 1, over, over}, {over, over, over, over}}}
	theirs := &sample{board.Standard(), positions, [][4]float32{{3, 2, 1, 9}, {1, 2, 5, 4}, {1, 1, over, over}, {2, 1, over, over}, {over, over, over, over}}}
	if got, want := *ours.compare(theirs), (Comparison{Positions: 4, Different: 1, Rate: 0.25}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestVectorsHoldLostBoardsAndIllegalMoves(t *testing.T) {
	options := into(t, model.I8)
	must(run(t.Context(), source(t, board.Standard(), reward.Score(), staged), options))
	var lines, lost, partly int
	for line := range bytes.Lines(must(os.ReadFile(options.Vectors))) {
		var v vector
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatal(err)
		}
		lines++
		if v.Move == nil {
			lost++
		} else if slices.Contains(v.Values[:], nil) {
			partly++
		}
	}
	if lines != vectorCount || lost < 20 || partly < 20 {
		t.Errorf("of %d vectors, %d are lost and %d have an illegal move", lines, lost, partly)
	}
}

func TestAPythonClientFollowsTheFormat(t *testing.T) {
	python := testenv.Python(t, "numpy", "safetensors")
	check := func(t *testing.T, path, vectors string) {
		output, err := exec.Command(python, filepath.Join("testdata", "client.py"), path, vectors).CombinedOutput()
		if err != nil || strings.TrimSpace(string(output)) != "1000" {
			t.Errorf("%v: %s", err, output)
		}
	}
	t.Run("version 2", func(t *testing.T) {
		options, shape := into(t, model.I8), ntuple.Shape{Tuples: [][]int{{0, 1}, {7, 14}}, Symmetric: true, Radix: 17}
		must(run(t.Context(), source(t, board.Rules{Rows: 5, Columns: 3, Goal: 64}, shapedRisk, shape), options))
		check(t, options.Path, options.Vectors)
	})
	paid := reward.Spec{Kind: reward.KindScore, Terms: []reward.Terms{{Score: 0.3, Survival: 0.7, Discount: 0.9, Potential: reward.Potential{Corner: 1.1}}}}
	for dtype, file := range map[model.DType]*model.File{
		model.I8:  source(t, board.Standard(), shapedRisk, staged),
		model.I16: source(t, board.Rules{Rows: 2, Columns: 3, Goal: 64}, shapedRisk, staged),
		model.F32: source(t, board.Standard(), paid, ntuple.Shape{Tuples: [][]int{{0, 1}, {15}, {3, 6, 9}, {4, 8}, {7, 11, 14, 2, 5}}, Radix: 6}),
	} {
		t.Run(string(dtype), func(t *testing.T) {
			options := into(t, dtype)
			must(run(t.Context(), file, options))
			check(t, options.Path, options.Vectors)
			if dtype == model.F32 {
				check(t, file.Name, options.Vectors) // a checkpoint plays as its export does
			}
		})
	}
}

func TestExportNeverOverwritesWhatCannotBeMadeAgain(t *testing.T) {
	file, other := source(t, board.Standard(), reward.Score(), staged), source(t, board.Standard(), reward.Score(), staged)
	before, folder := must(os.ReadFile(file.Name)), t.TempDir()
	link, fresh := filepath.Join(folder, "link.safetensors"), filepath.Join(folder, "fresh.safetensors")
	if err := os.Link(file.Name, link); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ path, vectors, want string }{
		{file.Name, "", "is the model that is being read"},
		{link, "", "is the model that is being read"},
		{fresh, file.Name, "is the model that is being read"},
		{other.Name, "", "is a checkpoint"},
		{fresh, folder + "/./fresh.safetensors", "cannot both be"},
		{filepath.Join(folder, "missing", "a.safetensors"), "", "there is no folder"},
		{fresh, folder, "is a folder"},
	} {
		_, err := run(t.Context(), file, target{c.path, ExportOptions{Vectors: c.vectors}})
		if !fault.IsInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	if !bytes.Equal(must(os.ReadFile(file.Name)), before) || len(must(os.ReadDir(folder))) != 1 {
		t.Error("a refused export wrote something")
	}
}

func TestAStoppedExportWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	options := into(t, model.I8)
	_, err := run(ctx, source(t, board.Standard(), reward.Score(), staged), options)
	if left := must(os.ReadDir(filepath.Dir(options.Path))); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, and the files %v", err, left)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
