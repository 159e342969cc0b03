package model

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

const progressTensor = "resume.progress"

// Resume is what a checkpoint holds beyond the model.
type Resume struct {
	// Progress is the run's own record, which this package does not read.
	Progress []byte
	// Tensors is the state of the learner.
	Tensors []Tensor
}

// storedObjective spells out the output function, which clients would otherwise have to derive.
type storedObjective struct {
	reward.Spec
	Output reward.Output `json:"output"`
}

// formatVersion returns the lowest version that can hold the model. Readers of
// version 1 know boards up to 4x4, tiles up to 32768, only 2s and 4s as new tiles, phases by tile or sum, and no downgrading.
// Those of version 2 know no views, no tuples after the goal, no phases by large tiles, and tuples of up to 7 cells.
func (m *Contents) formatVersion() int {
	spec := m.Objective.Spec()
	tiles, phases := []int{m.Network.LargestTile(), spec.Goal}, []board.Phases{spec.Phases}
	if tables, ok := m.Network.(NTupleNetwork); ok {
		shape := tables.Shape()
		if len(shape.Views) > 0 || len(shape.Parts()) > 1 || slices.ContainsFunc(shape.Tuples, func(cells []int) bool { return len(cells) > 7 }) {
			return 3
		}
		phases = append(phases, shape.Stages)
	}
	if slices.ContainsFunc(phases, func(p board.Phases) bool { return p.By == board.ByLarge }) {
		return 3
	}
	for _, p := range phases {
		switch p.By {
		case board.ByTile:
			tiles = append(tiles, p.From...)
		case board.ByDistinct:
			return 2
		}
	}
	if m.Rules.Wide() || spec.Downgrade != 0 || m.Rules.Spawns != (board.Spawns{}) || slices.Max(tiles) > board.LargestTile {
		return 2
	}
	return 1
}

// Save writes what playing needs, atomically.
func (m *Contents) Save(path string, dtype DType) error { return m.SaveTo(atomicfile.At(path), dtype) }

// SaveTo is [Contents.Save] for any target.
func (m *Contents) SaveTo(target atomicfile.Target, dtype DType) error {
	return m.save(target, dtype, nil)
}

// SaveCheckpoint writes what playing and resuming need, atomically.
func (m *Contents) SaveCheckpoint(target atomicfile.Target, resume Resume) error {
	extra := []safetensors.Tensor{safetensors.Raw(progressTensor, safetensors.U8, resume.Progress)}
	for _, t := range resume.Tensors {
		if err := t.CheckFinite(); err != nil {
			return err
		}
		extra = append(extra, F32.encode(t)...)
	}
	return m.save(target, F32, extra)
}

func (m *Contents) save(target atomicfile.Target, dtype DType, extra []safetensors.Tensor) error {
	metadata, tensors, err := m.encode(dtype)
	if err != nil {
		return err
	}
	return safetensors.Write(target, metadata, append(tensors, extra...))
}

// encode returns all that a file holds.
func (m *Contents) encode(dtype DType) (metadata map[string]string, tensors []safetensors.Tensor, err error) {
	if s, ok := m.Network.(quantisedNetwork); ok && dtype == m.DType {
		if tensors, pruned := s.asStored(dtype); tensors != nil {
			metadata, err = m.metadata(dtype, pruned)
			return metadata, tensors, err
		}
	}
	for _, t := range m.Network.Tensors() {
		if err := t.CheckFinite(); err != nil {
			return nil, nil, err
		}
		tensors = append(tensors, dtype.encode(t)...)
	}
	metadata, err = m.metadata(dtype, false)
	return metadata, tensors, err
}

func (m *Contents) metadata(dtype DType, pruned bool) (map[string]string, error) {
	network, networkErr := m.Network.Describe()
	rules, rulesErr := json.Marshal(m.Rules)
	objective, objectiveErr := json.Marshal(storedObjective{m.Objective.Spec(), m.Objective.Output()})
	training, trainingErr := json.Marshal(m.Training)
	metadata := map[string]string{
		"format":         formatName,
		"format_version": strconv.Itoa(m.formatVersion()),
		"kind":           m.Network.Kind(),
		"dtype":          string(dtype),
		"rules":          string(rules),
		"objective":      string(objective),
		"network":        string(network),
		"training":       string(training),
		"config":         m.Config,
	}
	if pruned {
		metadata[layoutKey], metadata["format_version"] = layoutPruned, strconv.Itoa(max(2, m.formatVersion()))
	}
	return metadata, errors.Join(networkErr, rulesErr, objectiveErr, trainingErr)
}
