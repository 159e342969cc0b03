package models

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func valuesOf(m *model.Contents) []float32 {
	boards := []board.Board{0, 0x0123_4560_0712, 0x1111_2222_3333, 0x0600_0021_5432}
	values := make([]float32, len(boards))
	m.Network.ValueFunction().Values(boards, values)
	return values
}

// evenModel has weights of about the same size, so that only play can tell which of them matter.
func evenModel(t *testing.T, seed uint64) *model.Contents {
	t.Helper()
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1, 2, 3}, {4, 5, 6}}, Symmetric: true, Radix: 15}, board.Standard())
	check(t, err)
	t.Cleanup(network.Close)
	random := rand.New(rand.NewPCG(seed, 2))
	for _, table := range (model.NTuple{Network: network}).Tensors() {
		for i := range table.Values {
			table.Values[i] = 1 + random.Float32()
		}
	}
	objective, err := reward.New(reward.Score(), board.Standard())
	check(t, err)
	return &model.Contents{Rules: board.Standard(), Objective: objective, Network: model.NTuple{Network: network}}
}

func openPruned(t *testing.T, m *model.Contents, dtype DType, size int64) *model.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pruned.safetensors")
	check(t, FromContents("even", m).SaveWithin(t.Context(), path, dtype, size))
	file, err := model.Open(path)
	check(t, err)
	t.Cleanup(file.Close)
	return file
}

func TestAPrunedFileFillsItsSizeWithTheWeightsThatPlayReads(t *testing.T) {
	m := evenModel(t, 1)
	for dtype, size := range map[DType]int64{I8: 12_000, I16: 20_000} {
		file := openPruned(t, m, dtype, size)
		if file.Size > size || file.Size < size*95/100 || !file.Pruned() || file.Version != 2 {
			t.Errorf("%s: %d bytes of version %d, want just below %d", dtype, file.Size, file.Version, size)
		}
		widened, err := file.Load()
		check(t, err)
		defer widened.Close()
		stored, err := file.LoadToPlay()
		check(t, err)
		defer stored.Close()
		if !slices.Equal(valuesOf(stored), valuesOf(widened)) || stored.WeightsSHA256() != widened.WeightsSHA256() {
			t.Errorf("%s as stored has the values %v, and widened %v", dtype, valuesOf(stored), valuesOf(widened))
		}
		kept, sources := 0, m.Network.Tensors()
		for i, table := range widened.Network.Tensors() {
			for at, weight := range table.Values {
				if source := sources[i].Values[at]; weight != 0 && (weight < source-0.01 || weight > source+0.01) {
					t.Fatalf("%s: weight %d of %s is %v, and was %v", dtype, at, table.Name, weight, source)
				} else if weight != 0 {
					kept++
				}
			}
		}
		common := []board.Board{0x0000_0010_0121_1234, 0x0001_0002_0113_2345}
		got, want := make([]float32, 2), make([]float32, 2)
		stored.Network.ValueFunction().Values(common, got)
		m.Network.ValueFunction().Values(common, want)
		if kept != file.Kept() || kept > file.Weights()/4 || got[0] < want[0]-0.2 || got[1] < want[1]-0.2 {
			t.Errorf("%s keeps %d weights and says %d; common boards are worth %v, and were %v", dtype, kept, file.Kept(), got, want)
		}
	}
}

func TestAnAverageIsTheMeanOfEachWeight(t *testing.T) {
	var paths []string
	var want float32
	for seed := range uint64(3) {
		m, path := evenModel(t, seed), filepath.Join(t.TempDir(), "even.safetensors")
		check(t, m.Save(path, F32))
		paths, want = append(paths, path), want+valuesOf(m)[1]/3
	}
	mean, err := Average(paths...)
	check(t, err)
	defer mean.Close()
	if got := valuesOf(mean.contents)[1]; math.Abs(float64(got-want)) > 1e-4 {
		t.Errorf("a board is worth %v, want %v", got, want)
	}
}
