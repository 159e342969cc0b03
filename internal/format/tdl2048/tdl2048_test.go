package tdl2048

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/ntuple"
)

func readBytes(data []byte, options Options) (*model.Contents, error) {
	return Read(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), options)
}

func read(t *testing.T, data []byte) *model.Contents {
	t.Helper()
	m, err := readBytes(data, Options{Sharing: Shared})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

func written(t *testing.T, m *model.Contents) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func reference(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Reference(t, "tdl2048-5x4patt.w"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// oneTable is a file with a table of the given name, whose 256 weights count up from 0, and extra blocks of sums.
func oneTable(name string, extras int) []byte {
	const weights = 256
	values := make([]float32, weights)
	for i := range values {
		values[i] = float32(i)
	}
	block := append(binary.LittleEndian.AppendUint64([]byte{4, 0}, weights), safetensors.Bytes(values)...)
	return slices.Concat([]byte{0, 1, 0, 0, 0, tableCode}, []byte(name), bytes.Repeat(block, 1+extras), []byte{0, 0})
}

const cells0and1 = "\x01\x00\x00\x00\x02\x00\x00\x00"

// TDL2048+ measures 36,593 and 75.29% over 20,000 games. The margins are four standard errors.
func TestReferenceNetworkPlaysAsItDoesThere(t *testing.T) {
	m := must(readBytes(reference(t), Options{Sharing: Auto}))
	defer m.Close()
	tally, err := eval.Play(context.Background(), eval.Player{
		Rules: m.Rules, Batch: 4, NewPolicy: func() agent.Policy { return agent.NewGreedy(m.Network.ValueFunction(), m.Objective) },
	}, eval.Options{Seed: 1, Games: 3000})
	if err != nil {
		t.Fatal(err)
	}
	if got := eval.Summarise("", tally); math.Abs(got.MeanScore-36593) > 1500 || math.Abs(got.WinRate-0.7529) > 0.034 {
		t.Errorf("it scores %.0f and wins %.4f", got.MeanScore, got.WinRate)
	}
}

func TestReferenceNetworkIsWrittenBackUnchanged(t *testing.T) {
	if data := reference(t); !bytes.Equal(written(t, read(t, data)), data) {
		t.Error("the bytes differ")
	}
}

func TestFirstCellIsTheLowestDigit(t *testing.T) {
	var value [1]float32
	// A 2 in cell 1 is the second cell of one of the eight placements, and an 8 in cell 15 the first of two.
	b := board.Board(0).With(1, 1).With(15, 3)
	if read(t, oneTable(cells0and1, 0)).Network.ValueFunction().Values([]board.Board{b}, value[:]); value[0] != 0x10+2*3 {
		t.Errorf("the value is %v, want 22", value[0])
	}
}

func TestCompressionAndCoherenceSumsChangeNothing(t *testing.T) {
	want, withSums := read(t, oneTable(cells0and1, 0)).WeightsSHA256(), oneTable(cells0and1, 2)
	var gzipped, xzipped bytes.Buffer
	xzWriter, err := xz.NewWriter(&xzipped)
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range []io.WriteCloser{gzip.NewWriter(&gzipped), xzWriter} {
		if _, err := w.Write(withSums); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
	}
	for name, data := range map[string][]byte{"plain": withSums, "gzip": gzipped.Bytes(), "xz": xzipped.Bytes()} {
		if read(t, data).WeightsSHA256() != want {
			t.Errorf("%s: the weights differ", name)
		}
	}
}

func TestWrongFilesAreNamed(t *testing.T) {
	whole := oneTable(cells0and1, 0)
	withNaN := slices.Clone(whole)
	copy(withNaN[len(whole)-6:], []byte{0, 0, 0xc0, 0x7f})
	for want, data := range map[string][]byte{
		"cut short":      whole[:500],
		"goes on after":  append(slices.Clone(whole), 0),
		"not a TDL2048+": []byte("<!DOCTYPE html>"),
		"NaN":            withNaN,
		"not a pattern":  oneTable("\x00\x00\x00\xfe\x08\x00\x00\x00", 0),
		"cell 1 twice":   oneTable("\x11\x00\x00\x00\x02\x00\x00\x00", 0),
	} {
		if _, err := readBytes(data, Options{Sharing: Auto}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func randomModel(t *testing.T, change func(*ntuple.Shape, *board.Rules, *reward.Spec)) *model.Contents {
	t.Helper()
	shape, rules, spec := ntuple.Shape{Tuples: [][]int{{0, 1, 4}, {5}}, Symmetric: true, Radix: 12}, board.Standard(), reward.Score()
	change(&shape, &rules, &spec)
	network, err := ntuple.New(shape, rules)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(network.Close)
	objective, err := reward.New(spec, rules)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for tuple := range shape.Tuples {
		for i := range network.Table(0, tuple) {
			network.Table(0, tuple)[i] = random.Float32()
		}
	}
	return &model.Contents{Rules: rules, Objective: objective, Network: model.NTuple{Network: network}}
}

func TestSmallerRadixKeepsItsValues(t *testing.T) {
	source := randomModel(t, func(*ntuple.Shape, *board.Rules, *reward.Spec) {})
	random, boards := rand.New(rand.NewPCG(2, 2)), make([]board.Board, 500)
	for i := range boards {
		boards[i] = board.Board(random.Uint64())
	}
	want, got := make([]float32, len(boards)), make([]float32, len(boards))
	source.Network.ValueFunction().Values(boards, want)
	if read(t, written(t, source)).Network.ValueFunction().Values(boards, got); !slices.Equal(got, want) {
		t.Error("the values differ")
	}
}

func TestWhatTheFormatCannotExpressIsRefusedByName(t *testing.T) {
	for want, change := range map[string]func(*ntuple.Shape, *board.Rules, *reward.Spec){
		"rules.rows":        func(_ *ntuple.Shape, r *board.Rules, _ *reward.Spec) { r.Rows = 3 },
		"rules.four_chance": func(_ *ntuple.Shape, r *board.Rules, _ *reward.Spec) { r.FourChance = 0 },
		"objective.kind":    func(_ *ntuple.Shape, _ *board.Rules, s *reward.Spec) { *s = reward.Risk() },
		"objective.goal":    func(_ *ntuple.Shape, _ *board.Rules, s *reward.Spec) { s.Goal = 2048 },
		"shaping":           func(_ *ntuple.Shape, _ *board.Rules, s *reward.Spec) { s.Terms[0].Potential.Empty = 1 },
		"network.symmetric": func(s *ntuple.Shape, _ *board.Rules, _ *reward.Spec) { s.Symmetric = false },
		"same tuple twice":  func(s *ntuple.Shape, _ *board.Rules, _ *reward.Spec) { s.Tuples = append(s.Tuples, []int{5}) },
		"network.by_phase": func(s *ntuple.Shape, _ *board.Rules, _ *reward.Spec) {
			s.Stages = board.Phases{By: board.ByTile, From: []int{512}}
		},
	} {
		path := filepath.Join(t.TempDir(), "out.w")
		if err := Save(randomModel(t, change), path); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an input error with %q", err, want)
		}
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s: a file was written", want)
		}
	}
}
