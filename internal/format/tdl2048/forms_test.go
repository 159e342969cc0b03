package tdl2048

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/safetensors"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readCase(t *testing.T, name string) *model.Contents {
	return read(t, must(os.ReadFile(filepath.Join("testdata", name))))
}

// weightOf is the weight at an index of the table that a seed stands for.
func weightOf(seed, index int) float32 {
	return float32(rand.NewPCG(uint64(seed), uint64(index)).Uint64() % 1000)
}

// fileOf has a table for each name, whose last cells are its pattern.
func fileOf(names string, cells int) []byte {
	var tables [][]float32
	for seed := range strings.Fields(names) {
		weights := make([]float32, 1<<(4*cells))
		for i := range weights {
			weights[i] = weightOf(seed, i)
		}
		tables = append(tables, weights)
	}
	return fileWith(names, tables)
}

func fileWith(names string, tables [][]float32) []byte {
	order := binary.LittleEndian
	file := order.AppendUint32([]byte{0}, uint32(len(tables)))
	for i, name := range strings.Fields(names) {
		weights := tables[i]
		file = order.AppendUint32(order.AppendUint32(append(file, tableCode), uint32(must(strconv.ParseUint(name, 16, 32)))), uint32(len(name)))
		file = slices.Concat(order.AppendUint64(append(file, 4, 0), uint64(len(weights))), safetensors.Bytes(weights), []byte{0, 0})
	}
	return file
}

func valueOf(m *model.Contents, b board.Board) float32 {
	var value [1]float32
	m.Network.ValueFunction().Values([]board.Board{b}, value[:])
	return value[0]
}

// sumOf adds a table's weights at the given placements.
func sumOf(seed int, b board.Board, placements ...[]int) (sum float32) {
	for _, cells := range placements {
		index := 0
		for i, cell := range cells {
			index |= b.Exponent(cell) << (4 * i)
		}
		sum += weightOf(seed, index)
	}
	return sum
}

func TestTablesAreReadSharedOrNotAsAsked(t *testing.T) {
	const b = board.Board(0x1a2b_3c4d_5e6f_7089)
	for sharing, images := range map[Sharing]int{Shared: 8, Unshared: 1} {
		m := must(readBytes(fileOf("012 456", 3), Options{Sharing: sharing}))
		defer m.Close()
		want := sumOf(0, b, imagesOf(cellsOf("012"))[:images]...) + sumOf(1, b, imagesOf(cellsOf("456"))[:images]...)
		if got := valueOf(m, b); got != want {
			t.Errorf("%s: the value is %v, want %v", sharing, got, want)
		}
	}
}

func TestASharedTableBesideUnsharedOnesIsCopiedForEachImage(t *testing.T) {
	const names = "012 37b fed c84 321 fb7 cde 048 456 159"
	patterns, alone := trained(names, "uuuuuuuuss", 300)
	var tables [][]float32
	for _, p := range patterns {
		tables = append(tables, p.weights)
	}
	m := must(readBytes(fileWith(names, tables), Options{Sharing: Auto}))
	defer m.Close()
	const b = board.Board(0x0001_0012_0123_2345)
	var want float32
	for _, p := range newReading(patterns, alone).placements {
		want += p.weights[p.index(b)]
	}
	if got := valueOf(m, b); math.Abs(float64(got/want-1)) > 1e-5 {
		t.Errorf("the value is %v, want %v", got, want)
	}
}

// TDL2048+ trained it with -n '012!', and scores about 6,650 with it. Read as shared, it scores 1,746.
func TestAnUnsharedNetworkPlaysAsItDoesThere(t *testing.T) {
	m := must(Load("testdata/tdl-unshared.w.xz", Options{Sharing: Auto}))
	defer m.Close()
	tally := must(eval.Play(t.Context(), eval.Player{
		Rules: m.Rules, Batch: 4, NewPolicy: func() agent.Policy { return agent.NewGreedy(m.Network.ValueFunction(), m.Objective) },
	}, eval.Options{Seed: 1, Games: 2000}))
	if got := eval.Summarise("", tally).MeanScore; math.Abs(got-6650) > 300 {
		t.Errorf("it scores %.0f", got)
	}
	if err := Save(m, filepath.Join(t.TempDir(), "back.w")); err == nil || !strings.Contains(err.Error(), "without symmetry") {
		t.Errorf("writing it back gave %v", err)
	}
}

func TestStagesBeginWhereTheyAreSaidTo(t *testing.T) {
	file := fileOf("00000001 00000045 10000001 10000045", 2)
	for threshold, firsts := range map[int]map[board.Board]int{
		16384: {0x00d0_0021: 0, 0x00e0_0021: 2},
		49152: {0xddf0_0021: 0, 0x0ef0_0021: 2, 0x0ff0_0021: 2},
		768:   {0x0779_0021: 0, 0x0089_0021: 2, 0x0099_0021: 2, 0x000a_0021: 2},
	} {
		m := must(readBytes(file, Options{Sharing: Shared, Stages: []int{threshold}}))
		defer m.Close()
		for b, first := range firsts {
			if got, want := valueOf(m, b), sumOf(first, b, imagesOf([]int{0, 1})...)+sumOf(first+1, b, imagesOf([]int{4, 5})...); got != want {
				t.Errorf("%x: the value is %v, want %v", uint64(b), got, want)
			}
		}
	}
	for want, stages := range map[string][]int{"give --stages": nil, "describes 3 stages": {512, 1024}, "rising order": {-2}} {
		if _, err := readBytes(file, Options{Stages: stages}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := readBytes(fileOf("00000001 10000045", 2), Options{Stages: []int{512}}); err == nil || !strings.Contains(err.Error(), "other patterns") {
		t.Errorf("unlike stages gave %v", err)
	}
}

// archives returns a tar and a zip of the files.
func archives(names []string, content []byte) [][]byte {
	files := fstest.MapFS{"train.x": {Data: []byte("a log")}}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: content}
	}
	var tarred, zipped bytes.Buffer
	tarWriter, zipWriter := tar.NewWriter(&tarred), zip.NewWriter(&zipped)
	must(0, tarWriter.AddFS(files))
	must(0, zipWriter.AddFS(files))
	for _, w := range []io.Closer{tarWriter, zipWriter} {
		must(0, w.Close())
	}
	return [][]byte{tarred.Bytes(), zipped.Bytes()}
}

func TestEveryFormOfAFileHasTheSameWeights(t *testing.T) {
	plain := oneTable(cells0and1, 0)
	want := read(t, plain).WeightsSHA256()
	for _, data := range append(archives([]string{"nets/a.w", "nets/._a.w"}, plain), append([]byte("w"), plain...)) {
		if read(t, data).WeightsSHA256() != want {
			t.Errorf("%.4q: the weights differ", data)
		}
	}
}

func TestADemoFileAndABackupGiveTheirKnownValues(t *testing.T) {
	positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
	b := must(board.Standard().Parse("256 64 8 2 / 32 16 0 4 / 4 0 2 0 / 0 2 0 0"))
	must(board.NewEngine(board.Standard())).Look(b, &positions[0])
	for _, name := range []string{"demo-format.bin", "tdl-snapshot.tar.xz"} {
		m := readCase(t, name)
		if agent.NewGreedy(m.Network.ValueFunction(), m.Objective).Rate(positions, nil, worths); worths[0] != (agent.Worths{19, 16, 19, 17}) {
			t.Errorf("%s gives %v", name, worths[0])
		}
	}
}

func TestAnArchiveMustHoldOneWeightFile(t *testing.T) {
	for want, names := range map[string][]string{"archive without a weight file": nil, `"a.w" and "b.w"`: {"a.w", "b.w"}} {
		for _, data := range archives(names, oneTable(cells0and1, 0)) {
			if _, err := readBytes(data, Options{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
	}
}

func TestADemoFileCutAnywhereIsRefused(t *testing.T) {
	whole := must(os.ReadFile("testdata/demo-format.bin"))
	for length := 12; length < len(whole); length += 7 {
		if _, err := readBytes(whole[:length], Options{}); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%d bytes gave %v", length, err)
		}
	}
}
