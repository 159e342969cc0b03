package onnx_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/onnx"
	"github.com/rl2048/rl2048/internal/neural/neuraltest"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

func TestRuntimeGivesOurValues(t *testing.T) {
	python := testenv.Python(t, "onnxruntime")
	for name, network := range neuraltest.Nets(t) {
		t.Run(name, func(t *testing.T) {
			spec := reward.Score()
			if network.Shape().Scale == 1 {
				spec = reward.Risk()
				spec.Terms[0].Potential.Empty = 0.25
			}
			objective, err := reward.New(spec, network.Rules())
			if err != nil {
				t.Fatal(err)
			}
			compare(t, python, &model.Model{Rules: network.Rules(), Objective: objective, Network: model.Neural{Network: network}})
		})
	}
	t.Run("shipped", func(t *testing.T) {
		m, err := model.Load(filepath.Join(testenv.Root(), "models", "neural.safetensors"))
		if err != nil {
			t.Fatal(err)
		}
		defer m.Close()
		compare(t, python, m)
	})
}

func compare(t *testing.T, python string, m *model.Model) {
	path := filepath.Join(t.TempDir(), "net.onnx")
	if err := onnx.Write(m, path); err != nil {
		t.Fatal(err)
	}
	boards := neuraltest.Boards(m.Rules, 3000)
	var tiles [][board.Cells]int
	for _, b := range boards {
		tiles = append(tiles, b.Tiles())
	}
	input, _ := json.Marshal(tiles)
	cmd := exec.Command(python, "testdata/run.py", path)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		Value, Output []float64
		Rules         board.Rules
	}
	if err := json.Unmarshal(printed, &got); err != nil || len(got.Value) != len(boards) || got.Rules != m.Rules {
		t.Fatalf("got %d values under %v: %v", len(got.Value), got.Rules, err)
	}
	outputs := make([]float32, len(boards))
	m.Network.ValueFunction().Values(boards, outputs)
	for i, output := range outputs {
		value := m.Objective.Output().Value(output)
		if !near(got.Output[i], output) || !near(got.Value[i], value) {
			t.Fatalf("%v: ONNX Runtime gives %v and %v, and we give %v and %v", tiles[i], got.Output[i], got.Value[i], output, value)
		}
	}
}

func near(got float64, want float32) bool {
	return math.Abs(got-float64(want)) <= 1e-4*max(1, math.Abs(got))
}
