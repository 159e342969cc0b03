// Package ntuple implements n-tuple networks: the value of a board is the sum
// of a few weights, each looked up in a table by the tiles in some cells.
package ntuple

import (
	"sync/atomic"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

// Network holds the tables. Any number of goroutines may use it at once, each
// through its own [Network.Evaluator] or [Learner]; learners take no locks.
type Network struct {
	tables
	weights *bigmem.Block
	sums    *bigmem.Block // nil without temporal coherence
	// promotes tells that a weight of 0 stands for the same one in the stage before.
	promotes bool
	// learners counts those that were ever made.
	learners  atomic.Int32
	objective atomic.Pointer[reward.Objective]
}

// New returns a network of zero weights. Close it to free its tables.
func New(shape Shape, rules board.Rules) (*Network, error) {
	t, err := newTables(shape, rules, kernel.Planes)
	if err != nil {
		return nil, err
	}
	weights, err := bigmem.Floats(t.size())
	if err != nil {
		return nil, err
	}
	return &Network{tables: t, weights: weights}, nil
}

// Kernel names the implementation of the inner loops on this machine: "avx2", "neon" or "go".
func Kernel() string { return kernel.Name() }

// Close frees the tables. Nothing may use the network or its slices afterwards.
func (n *Network) Close() {
	n.weights.Free()
	n.sums.Free()
}

// Shape returns the network's shape, which must not be changed.
func (n *Network) Shape() Shape { return n.shape }

// Table returns the weights of one tuple in one stage, as they lie in memory.
// That order is chosen for speed and may change: [Network.Order] undoes it.
func (n *Network) Table(stage, tuple int) []float32 {
	return n.weights.Floats[n.start(stage, tuple):][:n.shape.TableSize(tuple)]
}

// Fill sets all weights alike, so that every board's output is the given one.
func (n *Network) Fill(output float32) {
	stages := n.shape.Stages.Len()
	if n.promotes {
		stages = 1
	}
	for stage := range stages {
		for _, p := range n.parts {
			for tuple := p.First; tuple < p.End; tuple++ {
				table := n.Table(stage, tuple)
				for i := range table {
					table[i] = output / float32(p.active)
				}
			}
		}
	}
}

// SetCoherence forgets all temporal-coherence sums, and turns their use on or
// off. No learner may be at work meanwhile.
func (n *Network) SetCoherence(on bool) (err error) {
	n.sums.Free()
	n.sums = nil
	if on {
		n.sums, err = bigmem.Floats(2 * len(n.weights.Floats))
	}
	return err
}

func (n *Network) coherenceSums() []float32 {
	if n.sums == nil {
		return nil
	}
	return n.sums.Floats
}

// Coherence returns two numbers for each weight of a table: the sum of its
// past changes, and of their sizes. It is nil while coherence is off.
func (n *Network) Coherence(stage, tuple int) []float32 {
	if n.sums == nil {
		return nil
	}
	return n.sums.Floats[2*n.start(stage, tuple):][:2*n.shape.TableSize(tuple)]
}
