// Package tdl2048 reads and writes the .w weight files of TDL2048+, and reads
// those of TDL2048-Demo. Both are little-endian, and layout.go describes them.
package tdl2048

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/ntuple"
)

// Options say what TDL2048+ keeps on its command line, and not in the file.
type Options struct {
	Sharing Sharing
	// Stages holds the threshold of each stage after the first.
	Stages []int
}

// Load returns the model in a weight file, which may be compressed or in an archive.
func Load(path string, options Options) (*model.Contents, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Input(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, fault.Input(err)
	}
	if !info.Mode().IsRegular() {
		return nil, fault.Inputf("%s is not a regular file", path)
	}
	m, err := Read(io.NewSectionReader(file, 0, info.Size()), options)
	if err != nil {
		return nil, fault.Inputf("%s: %w", path, err)
	}
	return m, nil
}

// Read is [Load] for an open file. It reads the file twice, so that the network
// is not allocated until all of it is checked.
func Read(file *io.SectionReader, options Options) (*model.Contents, error) {
	stages, err := survey(file, options.Sharing == Auto)
	if err != nil {
		return nil, err
	}
	phases, err := phasesOf(len(stages), options.Stages)
	if err != nil {
		return nil, err
	}
	shape, copies := shapeOf(stages[0], options.Sharing.unshared(stages[0], phases))
	shape.Stages = phases
	rules := board.Standard()
	objective, err := reward.New(reward.Score(), rules)
	if err != nil {
		return nil, err
	}
	network, err := ntuple.New(shape, rules)
	if err != nil {
		return nil, err
	}
	m := &model.Contents{Rules: rules, Objective: objective, Network: model.NTuple{Network: network}, DType: model.F32}
	if err := fill(file, m.Network.Tensors(), slices.Concat(stages...), copies); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func eachTable(file *io.SectionReader, visit func(table) error) error {
	return unpack(file, func(r *bufio.Reader) error { return readTables(r, visit) })
}

// survey checks the whole file, and returns the patterns of each stage. To play, it keeps the first one's weights.
func survey(file *io.SectionReader, toPlay bool) (stages [][]pattern, err error) {
	var tuples [][]int
	var kept int64
	stage := -1
	err = eachTable(file, func(t table) error {
		if t.stage != stage {
			stages, tuples, stage = append(stages, nil), nil, t.stage
		}
		if hasTuple(tuples, t.cells) {
			return errors.New("the file has that pattern twice")
		}
		tuples = append(tuples, t.cells)
		if err := (&ntuple.Shape{Tuples: tuples, Radix: radix}).Validate(board.Standard()); err != nil {
			return err
		}
		p, keep := pattern{cells: t.cells}, toPlay && len(stages) == 1
		if keep {
			kept += 4 * int64(t.weights.count)
			if err := bigmem.Check(2 * kept); err != nil { // the network follows
				return fmt.Errorf("%w; or give --tables, which halves that", err)
			}
			p.weights = make([]float32, 0, t.weights.count)
		}
		err := t.weights.each(func(part []float32) {
			if keep {
				p.weights = append(p.weights, part...)
			}
		})
		stages[len(stages)-1] = append(stages[len(stages)-1], p)
		return err
	})
	for i, patterns := range stages {
		if err == nil && !slices.EqualFunc(patterns, stages[0], func(a, b pattern) bool { return slices.Equal(a.cells, b.cells) }) {
			err = fmt.Errorf("stage %d has other patterns than the first, and all stages must have the same", i+1)
		}
	}
	return stages, err
}

// shapeOf returns one stage's shape, and how many of its tuples each pattern has become.
// Beside unshared tables, a shared one is copied for each of its images.
func shapeOf(patterns []pattern, unshared []bool) (shape ntuple.Shape, copies []int) {
	shape = ntuple.Shape{Symmetric: !slices.Contains(unshared, true), Radix: radix}
	for i, p := range patterns {
		tuples := imagesOf(p.cells)
		if shape.Symmetric || unshared[i] {
			tuples = tuples[:1]
		}
		shape.Tuples, copies = append(shape.Tuples, tuples...), append(copies, len(tuples))
	}
	return shape, copies
}

func phasesOf(stages int, thresholds []int) (board.Phases, error) {
	switch {
	case stages > 1 && len(thresholds) == 0:
		return board.Phases{}, fmt.Errorf("it is a multi-stage network of %d stages, and does not say where they begin: "+
			"give --stages what TDL2048+ got as -@, such as 0,16384", stages)
	case len(thresholds) != stages-1:
		return board.Phases{}, fmt.Errorf("--stages describes %d stages, and the file has %d", len(thresholds)+1, stages)
	case stages == 1:
		return board.Phases{}, nil
	}
	// TDL2048+ enters a stage when its tiles are present, and stays in it when they merge. A board has no past, so their sum stands for that.
	phases := board.PhasesByPresence(thresholds)
	if phases.By == board.ByDistinct {
		phases.By = board.ByLarge
	}
	if err := phases.Validate(); err != nil {
		return phases, fmt.Errorf("--stages: %w", err)
	}
	return phases, nil
}

// fill reads the weights of the patterns, which are those of all stages, into the tensors.
func fill(file *io.SectionReader, tensors []model.Tensor, patterns []pattern, copies []int) error {
	next := 0
	return eachTable(file, func(t table) error {
		if next >= len(patterns) || !slices.Equal(t.cells, patterns[next].cells) {
			return errors.New("the file changed while it was read")
		}
		own := tensors[:copies[next%len(copies)]]
		tensors, next = tensors[len(own):], next+1
		err := own[0].Fill(func(_ int, part []float32) error { return t.weights.read(part) })
		for _, image := range own[1:] {
			_ = image.Fill(func(at int, part []float32) error { own[0].Read(at, part); return nil }) // they were just checked
		}
		return err
	})
}
