package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/ntuple"
)

// sampleModel has stages, shaping, and random weights in tables that do not fill their last block.
func sampleModel(t testing.TB, radix int) *Contents {
	t.Helper()
	rules := board.Rules{Rows: 3, Columns: 4, Goal: 512, FourChance: 0.25}
	spec := reward.Spec{Kind: reward.KindRisk, Goal: 1024, Phases: board.Phases{By: board.ByTile, From: []int{64}}, Terms: []reward.Terms{
		{LossPenalty: 1, Discount: 0.9}, {LossPenalty: 2, Milestone: 0.5, Discount: 0.99, Potential: reward.Potential{Empty: 0.01}},
	}}
	objective, err := reward.New(spec, rules)
	if err != nil {
		t.Fatal(err)
	}
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1, 4}, {5}}, Symmetric: true, Radix: radix, Stages: spec.Phases}, rules)
	if err != nil {
		t.Fatal(err)
	}
	m := &Contents{Rules: rules, Objective: objective, Network: NTuple{Network: network}, Config: "name: café\n", DType: F32,
		Training: Training{Episodes: 12, Moves: 3456, Seconds: 1.5, Validation: &Validation{Games: 10, WinRate: 0.5, MeanScore: 99}}}
	t.Cleanup(m.Close)
	random := rand.New(rand.NewPCG(1, 2))
	for _, tensor := range m.Network.Tensors()[1:] { // the first stays zero, as unvisited weights do
		for i := range tensor.Values {
			tensor.Values[i] = 2*random.Float32() - 1
		}
	}
	return m
}

func savedBytes(t testing.TB, m *Contents, dtype DType) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.safetensors")
	if err := m.Save(path, dtype); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func loadBytes(data []byte) (*Contents, error) {
	file, err := OpenBytes("my.safetensors", data)
	if err != nil {
		return nil, err
	}
	return file.Load()
}

// withChecksum makes a changed file pass its checksum, computed as the format describes it.
func withChecksum(data []byte) []byte {
	const at = 8 + len(`{"__metadata__":{"crc32":"`)
	if data = bytes.Clone(data); len(data) >= at+8 {
		copy(data[at:], "00000000")
		copy(data[at:], fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)))
	}
	return data
}

// editHeader replaces text in a file's header, and leaves the file sound otherwise.
func editHeader(t *testing.T, data []byte, old, replacement string) []byte {
	t.Helper()
	if !bytes.Contains(data, []byte(old)) {
		t.Fatalf("the header has no %s", old)
	}
	data = bytes.Replace(data, []byte(old), []byte(replacement), 1)
	binary.LittleEndian.PutUint64(data, binary.LittleEndian.Uint64(data)+uint64(len(replacement)-len(old)))
	return withChecksum(data)
}

func TestASavedModelLoadsWithAllThatPlayingNeeds(t *testing.T) {
	m := sampleModel(t, 7)
	for dtype, tolerance := range map[DType]float64{F32: 0, I16: 1e-4, I8: 1e-2} {
		got, err := loadBytes(savedBytes(t, m, dtype))
		if err != nil {
			t.Fatal(err)
		}
		defer got.Close()
		if got.Rules != m.Rules || got.Config != m.Config || got.DType != dtype || got.Network.Summary() != m.Network.Summary() ||
			!reflect.DeepEqual(got.Training, m.Training) || !reflect.DeepEqual(got.Objective.Spec(), m.Objective.Spec()) {
			t.Errorf("%s: got %+v, want %+v", dtype, got, m)
		}
		if same := got.WeightsSHA256() == m.WeightsSHA256(); same != (dtype == F32) || got.Weights() != 2*(343+7) {
			t.Errorf("%s: %d weights, with the same hash: %t", dtype, got.Weights(), same)
		}
		for i, tensor := range got.Network.Tensors() {
			if !slices.EqualFunc(tensor.Values, m.Network.Tensors()[i].Values, func(a, b float32) bool { return math.Abs(float64(a-b)) <= tolerance }) {
				t.Errorf("%s: %s is off by more than %g", dtype, tensor.Name, tolerance)
			}
		}
	}
}

func TestWeightsThatAreNotFiniteNeverReplaceAFile(t *testing.T) {
	m, path := sampleModel(t, 3), filepath.Join(t.TempDir(), "latest.safetensors")
	if err := m.SaveCheckpoint(atomicfile.At(path), Resume{Progress: []byte("good")}); err != nil {
		t.Fatal(err)
	}
	stateErr := m.SaveCheckpoint(atomicfile.At(path), Resume{Tensors: []Tensor{{Name: "sums", Values: []float32{float32(math.Inf(1))}}}})
	m.Network.Tensors()[1].Values[2] = float32(math.NaN())
	if weightErr := m.Save(path, I8); !errors.Is(stateErr, ErrNotFinite) || !errors.Is(weightErr, ErrNotFinite) {
		t.Errorf("got %v and %v", stateErr, weightErr)
	}
	file, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if progress, err := file.Progress(); string(progress) != "good" || !file.Resumable() {
		t.Errorf("the checkpoint holds %q (%v)", progress, err)
	}
}

func checkRefused(t *testing.T, name string, data []byte, want string) {
	t.Helper()
	if _, err := loadBytes(data); !fault.IsInput(err) || !strings.HasPrefix(err.Error(), "my.safetensors: ") || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want an error with %q", name, err, want)
	}
}

func TestAFileCutAnywhereSaysSo(t *testing.T) {
	data := savedBytes(t, sampleModel(t, 2), I8)
	for size := 1; size < len(data) && !t.Failed(); size++ {
		checkRefused(t, fmt.Sprint(size, " bytes"), data[:size], "cut short")
	}
}

func TestAFlippedBitAnywhereSaysSo(t *testing.T) {
	data := savedBytes(t, sampleModel(t, 2), I8)
	for bit := 0; bit < 8*len(data) && !t.Failed(); bit += 1 + 2*min(1, bit/400) {
		flipped := bytes.Clone(data)
		flipped[bit/8] ^= 1 << (bit % 8)
		checkRefused(t, fmt.Sprintf("bit %d of byte %d", bit%8, bit/8), flipped, "damaged")
	}
}

func TestOtherFaultsAreNamed(t *testing.T) {
	good := savedBytes(t, sampleModel(t, 3), F32)
	withNaN := append(bytes.Clone(good[:len(good)-4]), 0, 0, 0xc0, 0x7f)
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "the file is empty"},
		{[]byte("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"), "Git LFS pointer"},
		{[]byte("\n\n<!DOCTYPE html>\n<html>"), "HTML page"},
		{[]byte("PK\x03\x04 and what follows"), "compressed"},
		{[]byte("\x00\x04\x00\x00\x00\x04\x45\x23\x01\x00"), "rl2048 import"},
		{[]byte("train:\n  alpha: 0.1\n"), "not a safetensors file"},
		{[]byte("\x02\x00\x00\x00\x00\x00\x00\x00{}"), "not one that rl2048 wrote"},
		{append(bytes.Clone(good), '\n'), "damaged"},
		{withNaN, `tensor "stage1.tuple1" holds NaN`},
		{withChecksum(withNaN), `tensor "stage1.tuple1" holds NaN or infinity at index 2`},
		{editHeader(t, good, `"format_version":"1"`, `"format_version":"9"`), "format version 9 is newer"},
		{editHeader(t, good, `"kind":"ntuple"`, `"kind":"forest"`), `"forest" is not a kind of network`},
		{editHeader(t, good, `\"rows\":3`, `\"rows\":9`), "9x4 board is not supported"},
		{editHeader(t, good, `"stage1.tuple1"`, `"another"`), `tensor "stage1.tuple1" is missing`},
		{editHeader(t, good, `[5]],\"symmetric\":true,\"radix\":3`, `[0,1,2,3,4,5,6]],\"symmetric\":true,\"radix\":16`), "needs 2147516416 bytes"},
	} {
		checkRefused(t, fmt.Sprintf("%.20q", c.data), c.data, c.want)
	}
}

// checkLoadsOrIsRefused plays whatever loads, which must have cost no more memory than its size warrants.
func checkLoadsOrIsRefused(t *testing.T, data []byte) {
	m, err := loadBytes(data)
	if err != nil {
		if !fault.IsInput(err) {
			t.Errorf("%v is not marked as caused by input", err)
		}
		return
	}
	defer m.Close()
	if m.Weights() > len(data) {
		t.Errorf("%d bytes gave %d weights", len(data), m.Weights())
	}
	engine, err := board.NewEngine(m.Rules)
	if err != nil {
		t.Fatal(err)
	}
	positions := make([]board.Position, 2)
	engine.Look(0x1, &positions[0])
	engine.Look(0xff_00ff, &positions[1])
	agent.NewGreedy(m.Network.ValueFunction(), m.Objective).Rate(positions, nil, make([]agent.Worths, 2))
}

func TestNoValueInAHeaderCausesAPanic(t *testing.T) {
	value := regexp.MustCompile(`\b[0-9][0-9.]*|\[[0-9,]*\]`)
	for _, data := range fixtures(t) {
		length := binary.LittleEndian.Uint64(data)
		end := 8 + int(length)
		config := regexp.MustCompile(`"config":"(\\.|[^"])*"`).FindIndex(data)
		for _, at := range value.FindAllIndex(data[:end], -1) {
			if at[0] < config[1] { // the length, the checksum, and text that loading does not read
				continue
			}
			for _, odd := range []string{"0", "-1", "17", "3e38", "9223372036854775807", "null", "[]"} {
				changed := slices.Concat(data[:at[0]], []byte(odd), data[at[1]:])
				binary.LittleEndian.PutUint64(changed, length+uint64(len(changed)-len(data)))
				checkLoadsOrIsRefused(t, withChecksum(changed))
			}
		}
	}
}

// fixtures returns small files of each kind of network.
func fixtures(t testing.TB) (files [][]byte) {
	for _, name := range []string{"i8.safetensors", "neural/best.safetensors"} {
		data, err := os.ReadFile(filepath.Join(testenv.Root(), "cmd", "rl2048", "testdata", "format1", name))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func FuzzLoad(f *testing.F) {
	for _, dtype := range []DType{F32, I16, I8} {
		f.Add(savedBytes(f, sampleModel(f, 2), dtype))
	}
	for _, data := range fixtures(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		checkLoadsOrIsRefused(t, data)
		checkLoadsOrIsRefused(t, withChecksum(data))
	})
}
