package model

import (
	"encoding/json"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/sparse"
	"github.com/rl2048/rl2048/ntuple"
)

// LoadToPlay is [File.Load], but it keeps a quantised n-tuple network as it is
// stored. That plays the same moves in less memory, and its tensors can only be read.
func (f *File) LoadToPlay() (*Contents, error) {
	if f.Kind() == KindNTuple {
		switch f.Header.DType {
		case I8:
			return loadStored[int8](f)
		case I16:
			return loadStored[int16](f)
		}
	}
	return f.Load()
}

// quantisedNetwork is a [stored] of either width.
type quantisedNetwork interface {
	asStored(DType) (tensors []safetensors.Tensor, pruned bool)
}

// stored is a quantised n-tuple network as a model's [Network].
type stored[L int8 | int16] struct {
	quantised *ntuple.Quantised[L]
	kept      []sparse.Kept // of each table; nil unless it is pruned
	rules     board.Rules
	// widened takes the place of quantised, once somebody has asked for weights that can change.
	widened atomic.Pointer[NTuple]
	widen   sync.Once
}

func loadStored[L int8 | int16](f *File) (*Contents, error) {
	s, shape := &stored[L]{rules: f.Header.Rules}, f.blueprint.shape
	if err := s.allocate(f, shape); err != nil {
		return nil, f.fail(err)
	}
	for i, t := range s.Tensors() {
		levels, scales := s.quantised.Table(i/len(shape.Tuples), i%len(shape.Tuples))
		if err := readLevels(f, t, levels, scales); err != nil {
			s.Close()
			return nil, f.fail(err)
		}
	}
	m := f.Header
	m.Network = s
	return &m, nil
}

func (s *stored[L]) allocate(f *File, shape ntuple.Shape) (err error) {
	if f.Pruned() {
		for _, t := range sizedTensors(shape) {
			kept, err := f.readKept(t.Name, t.Len())
			if err != nil {
				return err
			}
			s.kept = append(s.kept, kept)
		}
	}
	s.quantised, err = ntuple.NewQuantised[L](shape, s.rules, s.kept...)
	return err
}

// asStored returns the very tensors that were read, or nil once the weights may have changed.
func (s *stored[L]) asStored(dtype DType) (tensors []safetensors.Tensor, pruned bool) {
	if s.widened.Load() != nil {
		return nil, false
	}
	shape := s.Shape()
	for i, t := range sizedTensors(shape) {
		levels, scales := s.quantised.Table(i/len(shape.Tuples), i%len(shape.Tuples))
		tensors = append(tensors, levelTensors(t.Name, dtype, levels, scales)...)
		if s.kept != nil {
			tensors = append(tensors, encodeKept(t.Name, s.kept[i])...)
		}
	}
	return tensors, s.kept != nil
}

func readLevels[L int8 | int16](f *File, t Tensor, levels []L, scales []float32) error {
	p, err := f.readPacked(t)
	if err != nil {
		return err
	}
	copy(safetensors.Bytes(levels), p.Data)
	copy(scales, p.Scales)
	if slices.ContainsFunc(scales, func(scale float32) bool { return max(scale, -scale) > math.MaxFloat32/(1<<15) }) {
		t.Values = make([]float32, t.Len())
		return f.readTensor(t) // it tells whether a level times its scale overflows
	}
	return nil
}

func (*stored[L]) Kind() string                { return KindNTuple }
func (s *stored[L]) Shape() ntuple.Shape       { return s.quantised.Shape() }
func (s *stored[L]) Describe() ([]byte, error) { return json.Marshal(s.Shape()) }
func (s *stored[L]) Summary() string           { return Summarise(s.Shape()) }
func (s *stored[L]) LargestTile() int          { return new(s.Shape()).LargestTile() }

func (s *stored[L]) ValueFunction() agent.ValueFunction { return storedFunction[board.Board](s) }

func (s *stored[L]) WideValueFunction() agent.ValueFunctionOf[grid.Grid] {
	return storedFunction[grid.Grid](s)
}

func storedFunction[B board.Either[B], L int8 | int16](s *stored[L]) agent.ValueFunctionOf[B] {
	if widened := s.widened.Load(); widened != nil {
		return ntuple.NewEvaluator[B](widened.Network)
	}
	return ntuple.NewQuantisedEvaluator[B](s.quantised)
}

func (s *stored[L]) Tensors() []Tensor {
	if widened := s.widened.Load(); widened != nil {
		return widened.Tensors()
	}
	shape := s.Shape()
	return tableTensors("", shape, func(stage, tuple int) Tensor {
		return Tensor{count: shape.TableSize(tuple), compute: func(at int, part []float32) { s.quantised.Read(stage, tuple, at, part) }}
	})
}

// Floats implements [NTupleNetwork].
func (s *stored[L]) Floats() *ntuple.Network {
	s.widen.Do(func() {
		network, err := ntuple.New(s.Shape(), s.rules)
		if err != nil {
			return
		}
		widened, sources := NTuple{network}, s.Tensors()
		for i, t := range widened.Tensors() {
			_ = t.Fill(func(at int, part []float32) error { // loading has checked the values
				sources[i].Read(at, part)
				return nil
			})
		}
		s.widened.Store(&widened)
	})
	if widened := s.widened.Load(); widened != nil {
		return widened.Network
	}
	return nil
}

func (s *stored[L]) Close() {
	s.quantised.Close()
	if widened := s.widened.Load(); widened != nil {
		widened.Close()
	}
}
