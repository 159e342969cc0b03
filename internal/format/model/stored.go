package model

import (
	"encoding/json"
	"io"
	"sync"
	"sync/atomic"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/ntuple"
)

// LoadToPlay is [File.Load], but it keeps a quantised n-tuple network as it is
// stored. That plays the same moves in less memory, and its tensors can only be read.
func (f *File) LoadToPlay() (*Model, error) {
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

// stored is a quantised n-tuple network as a model's [Network].
type stored[L int8 | int16] struct {
	quantised *ntuple.Quantised[L]
	rules     board.Rules
	// widened takes the place of quantised, once somebody has asked for weights that can change.
	widened atomic.Pointer[NTuple]
	widen   sync.Once
}

func loadStored[L int8 | int16](f *File) (*Model, error) {
	shape := f.blueprint.shape
	quantised, err := newQuantised[L](f, shape)
	if err != nil {
		return nil, f.fail(err)
	}
	s := &stored[L]{quantised: quantised, rules: f.Header.Rules}
	for i, t := range s.Tensors() {
		levels, scales := quantised.Table(i/len(shape.Tuples), i%len(shape.Tuples))
		if err := readLevels(f, t, levels, scales); err != nil {
			s.Close()
			return nil, f.fail(err)
		}
	}
	m := f.Header
	m.Network = s
	return &m, nil
}

func newQuantised[L int8 | int16](f *File, shape ntuple.Shape) (_ *ntuple.Quantised[L], err error) {
	if !f.Pruned() {
		return ntuple.NewQuantised[L](shape, f.Header.Rules)
	}
	tables := tableTensors("", shape, func(_, tuple int) Tensor { return Tensor{count: shape.TableSize(tuple)} })
	kept := make([]ntuple.Kept, len(tables))
	for i, t := range tables {
		if kept[i], err = f.readKept(t.Name, t.Len()); err != nil {
			return nil, err
		}
	}
	return ntuple.NewPruned[L](shape, f.Header.Rules, kept)
}

func readLevels[L int8 | int16](f *File, t Tensor, levels []L, scales []float32) error {
	data, err := f.tensors.Tensor(t.Name, f.Header.DType.stored(), len(levels))
	if err != nil {
		return err
	}
	if err := F32.decode(f.tensors, Tensor{Name: t.Name + scaleSuffix, Values: scales}); err != nil {
		return err
	}
	if _, err := io.ReadFull(data, safetensors.Bytes(levels)); err != nil {
		return err
	}
	at, weights := 0, Tensor{count: len(levels), compute: func(at int, part []float32) { widen(levels[at:], scales, at, part) }}
	for part := range weights.Parts(partLength) { // a level times its scale may overflow
		if err := t.checkPart(at, part); err != nil {
			return err
		}
		at += len(part)
	}
	return nil
}

func (*stored[L]) Kind() string                { return KindNTuple }
func (s *stored[L]) Shape() ntuple.Shape       { return s.quantised.Shape() }
func (s *stored[L]) Describe() ([]byte, error) { return json.Marshal(s.Shape()) }
func (s *stored[L]) Summary() string           { return summarise(s.Shape()) }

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
