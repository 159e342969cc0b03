package model

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

type verdict struct {
	Name, Refused string
	Metadata      map[string]json.RawMessage
	Tensors       map[string]int
	Left          float64
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func worthsOn(t *testing.T, m *Contents, tiles [board.Cells]int) agent.Worths {
	t.Helper()
	b, err := grid.FromTiles(m.Rules, tiles[:])
	check(t, err)
	engine, err := grid.NewEngine(m.Rules)
	check(t, err)
	positions, worths := make([]grid.Position, 1), make([]agent.Worths, 1)
	engine.Look(b, &positions[0])
	agent.NewGreedyOf(ValueFunctionOf[grid.Grid](m.Network), reward.On[grid.Grid](m.Objective)).Rate(positions, nil, worths)
	return worths[0]
}

func (v verdict) write(t *testing.T, base verdict, path string) {
	members, metadata := maps.Clone(base.Metadata), map[string]string{}
	maps.Copy(members, v.Metadata)
	for key, member := range members {
		text := string(member)
		if _ = json.Unmarshal(member, &text); string(member) != "null" { // an object stays as it is written
			metadata[key] = text
		}
	}
	if v.Tensors == nil {
		v.Tensors = base.Tensors
	}
	var tensors []safetensors.Tensor
	for name, length := range v.Tensors {
		weights := make([]float32, length)
		for i := range weights {
			weights[i] = float32(i)
		}
		tensors = append(tensors, safetensors.Raw(name, safetensors.F32, safetensors.Bytes(weights)))
	}
	check(t, safetensors.Write(atomicfile.At(path), metadata, tensors))
}

// clients/js/test/verdicts.test.js holds the JavaScript client to the same table.
func TestVerdictsOnModelFiles(t *testing.T) {
	var table struct {
		verdict
		Files []string
		Board [board.Cells]int
		Cases []verdict
	}
	data, err := os.ReadFile("testdata/verdicts.json")
	check(t, err)
	check(t, json.Unmarshal(data, &table))
	for _, name := range table.Files {
		m, err := Load(filepath.Join("testdata", name))
		check(t, err)
		if got := worthsOn(t, m, table.Board); got != (agent.Worths{19, 16, 19, 17}) {
			t.Errorf("%s gives %v", name, got)
		}
		m.Close()
	}
	path := filepath.Join(t.TempDir(), "case.safetensors")
	for _, c := range table.Cases {
		c.write(t, table.verdict, path)
		m, err := Load(path)
		if (err != nil) != (c.Refused != "") || err != nil && !strings.Contains(err.Error(), c.Refused) {
			t.Errorf("%s: got %v, want %q", c.Name, err, c.Refused)
		}
		if err == nil {
			if got := worthsOn(t, m, [board.Cells]int{2, 2})[board.Left]; math.Abs(float64(got)-c.Left) > 1e-4 {
				t.Errorf("%s: left is worth %v, want %v", c.Name, got, c.Left)
			}
			m.Close()
		}
	}
}
