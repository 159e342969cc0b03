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

func readCase(t *testing.T, name string) *model.Model {
	return read(t, must(os.ReadFile(filepath.Join("testdata", name))))
}

// weightOf is the weight at an index of the table that a seed stands for.
func weightOf(seed, index int) float32 {
	return float32(rand.NewPCG(uint64(seed), uint64(index)).Uint64() % 1000)
}

// fileOf has a table for each name, whose last cells are its pattern. Twins all have the same weights.
func fileOf(names string, cells int, twins bool) []byte {
	order := binary.LittleEndian
	file := order.AppendUint32([]byte{0}, uint32(len(strings.Fields(names))))
	for seed, name := range strings.Fields(names) {
		if twins {
			seed = 0
		}
		weights := make([]float32, 1<<(4*cells))
		for i := range weights {
			weights[i] = weightOf(seed, i)
		}
		file = order.AppendUint32(order.AppendUint32(append(file, tableCode), uint32(must(strconv.ParseUint(name, 16, 32)))), uint32(len(name)))
		file = slices.Concat(order.AppendUint64(append(file, 4, 0), uint64(len(weights))), safetensors.Bytes(weights), []byte{0, 0})
	}
	return file
}

func valueOf(m *model.Model, b board.Board) float32 {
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

func TestTablesAreSharedOrNotAsTheyWereTrained(t *testing.T) {
	const edges, everyImage = "0123 cdef 048c 37bf", "012 37b fed c84 321 fb7 cde 048"
	for _, c := range []struct {
		names   string
		twins   bool
		sharing Sharing
		want    string // u or s for each table
	}{
		{everyImage, false, Auto, "uuuuuuuu"},
		{"0123 4567 89ab cdef 048c 159d 26ae 37bf", false, Auto, "uuuuuuuu"},
		{"0145 1256 2367 4589 569a 67ab 89cd 9ade abef", false, Auto, "uuuuuuuuu"},
		{"0123 4567 0145 1256 569a", false, Auto, "sssss"},
		{"569a", false, Auto, "s"},
		{"0123 4567 89ab cdef", false, Auto, "ssss"},
		{"569a 65a9 9a56 a965 596a 95a6 6a59 a695", true, Auto, "uuuuuuuu"},
		{edges, true, Auto, "ssss"},
		{"014 " + everyImage + " 456", false, Auto, "suuuuuuuus"},
		{edges, false, Shared, "ssss"},
		{"0123", false, Unshared, "u"},
	} {
		names := strings.Fields(c.names)
		m := must(readBytes(fileOf(c.names, len(names[0]), c.twins), Options{Sharing: c.sharing}))
		const b = board.Board(0x1a2b_3c4d_5e6f_7089)
		var want float32
		for seed, name := range names {
			placements := imagesOf(cellsOf(name))
			if c.want[seed] == 'u' {
				placements = placements[:1]
			}
			if c.twins {
				seed = 0
			}
			want += sumOf(seed, b, placements...)
		}
		if got := valueOf(m, b); got != want {
			t.Errorf("%+v: the value is %v, want %v", c, got, want)
		}
		m.Close()
	}
}

// TDL2048+ trained it with -n '012!', and scores about 6,650 with it. Read as shared, it scores 1,746.
func TestAnUnsharedNetworkPlaysAsItDoesThere(t *testing.T) {
	m := readCase(t, "tdl-unshared.w.xz")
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
	file := fileOf("00000001 00000045 10000001 10000045", 2, false)
	for threshold, firsts := range map[int]map[board.Board]int{
		16384: {0x00d0_0021: 0, 0x00e0_0021: 2},
		49152: {0xddf0_0021: 0, 0x0ef0_0021: 2},
	} {
		m := must(readBytes(file, Options{Sharing: Auto, Stages: []int{threshold}}))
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
	if _, err := readBytes(fileOf("00000001 10000045", 2, false), Options{Stages: []int{512}}); err == nil || !strings.Contains(err.Error(), "other patterns") {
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
	b := must(board.FromTiles([board.Cells]int{256, 64, 8, 2, 32, 16, 0, 4, 4, 0, 2, 0, 0, 2, 0, 0}))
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
