package model

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/ntuple"
)

// evenModel has weights of about the same size, so that only play can tell which of them matter.
func evenModel(t *testing.T, seed uint64) *Model {
	t.Helper()
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1, 2, 3}, {4, 5, 6}}, Symmetric: true, Radix: 15}, board.Standard())
	check(t, err)
	t.Cleanup(network.Close)
	random := rand.New(rand.NewPCG(seed, 2))
	for _, table := range (NTuple{network}).Tensors() {
		for i := range table.Values {
			table.Values[i] = 1 + random.Float32()
		}
	}
	objective, err := reward.New(reward.Score(), board.Standard())
	check(t, err)
	return &Model{Rules: board.Standard(), Objective: objective, Network: NTuple{network}}
}

func openPruned(t *testing.T, m *Model, dtype DType, size int64) *File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pruned.safetensors")
	check(t, m.SaveWithin(t.Context(), path, dtype, size))
	file, err := Open(path)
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

func TestMasksThatDoNotFitAreRefused(t *testing.T) {
	metadata, err := evenModel(t, 1).metadata(I8)
	check(t, err)
	metadata[layoutKey], metadata["network"] = layoutPruned, `{"tuples": [[0, 1]], "radix": 7}`
	for want, kept := range map[string]ntuple.Kept{
		"reaches past":        {Groups: []uint32{0b10}, Masks: []uint32{1 << 17}},
		"name 2 groups":       {Groups: []uint32{0b11}, Masks: []uint32{1}},
		"the network needs 2": {Groups: []uint32{1}, Masks: []uint32{0b101}},
	} {
		path := filepath.Join(t.TempDir(), "bad.safetensors")
		check(t, safetensors.Write(atomicfile.At(path), metadata, I8.encodePruned("stage0.tuple0", kept, []float32{1})))
		file, err := Open(path)
		check(t, err)
		defer file.Close()
		for _, load := range []func() (*Model, error){file.Load, file.LoadToPlay} {
			if _, err := load(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestAnAverageIsTheMeanOfEachWeight(t *testing.T) {
	var files []*File
	var want float32
	for seed := range uint64(3) {
		m := evenModel(t, seed)
		file, err := OpenBytes("sample", savedBytes(t, m, F32))
		check(t, err)
		files, want = append(files, file), want+valuesOf(m)[1]/3
	}
	mean, err := Average(files)
	check(t, err)
	defer mean.Close()
	if got := valuesOf(mean)[1]; got < want-1e-4 || got > want+1e-4 {
		t.Errorf("a board is worth %v, want %v", got, want)
	}
}
