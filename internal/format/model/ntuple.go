package model

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/ntuple"
)

// KindNTuple is the kind of an n-tuple network.
const KindNTuple = "ntuple"

// NTupleNetwork is a [Network] of kind [KindNTuple], however it holds its weights.
type NTupleNetwork interface {
	Network
	Shape() ntuple.Shape
	// WideValueFunction is ValueFunction for grids.
	WideValueFunction() agent.ValueFunctionOf[grid.Grid]
	// Floats returns the network in float32, which new value functions read
	// from then on. It is nil if the memory for that is lacking.
	Floats() *ntuple.Network
}

// NTuple is an n-tuple network as a model's [Network].
type NTuple struct{ *ntuple.Network }

func planNTuple(description []byte, rules board.Rules) (blueprint, error) {
	var shape ntuple.Shape
	if err := json.Unmarshal(description, &shape); err != nil {
		return blueprint{}, err
	}
	if err := shape.Validate(rules); err != nil {
		return blueprint{}, err
	}
	return blueprint{weights: shape.Weights(), shape: shape, build: func() (Network, error) {
		network, err := ntuple.New(shape, rules)
		return NTuple{network}, err
	}}, nil
}

// Kind implements [Network].
func (NTuple) Kind() string { return KindNTuple }

// Describe implements [Network].
func (n NTuple) Describe() ([]byte, error) { return json.Marshal(n.Shape()) }

// ValueFunction implements [Network].
func (n NTuple) ValueFunction() agent.ValueFunction { return n.Evaluator() }

// WideValueFunction implements [NTupleNetwork].
func (n NTuple) WideValueFunction() agent.ValueFunctionOf[grid.Grid] {
	return ntuple.NewEvaluator[grid.Grid](n.Network)
}

// Floats implements [NTupleNetwork].
func (n NTuple) Floats() *ntuple.Network { return n.Network }

// Tensors implements [Network].
// Where the network promotes, they read as the weights that its zeros stand for.
func (n NTuple) Tensors() []Tensor {
	tensors, tuples := n.tensors("", n.Table), len(n.Shape().Tuples)
	for i := tuples; i < len(tensors) && n.Promotes(); i++ {
		tensors[i].earlier = &tensors[i-tuples]
	}
	return tensors
}

// OwnTensors returns the later stages of a network that promotes, with their zeros.
func (n NTuple) OwnTensors() []Tensor {
	if !n.Promotes() {
		return nil
	}
	return n.tensors("own.", n.Table)[len(n.Shape().Tuples):]
}

// CoherenceTensors returns the temporal-coherence sums, if they are in use.
func (n NTuple) CoherenceTensors() []Tensor {
	if n.Coherence(0, 0) == nil {
		return nil
	}
	return n.tensors("coherence.", n.Coherence)
}

func (n NTuple) tensors(prefix string, table func(stage, tuple int) []float32) []Tensor {
	return tableTensors(prefix, n.Shape(), func(stage, tuple int) Tensor {
		return Tensor{Values: table(stage, tuple), order: n.Order(tuple)}
	})
}

// sizedTensors returns the name and the length of each table, without its values.
func sizedTensors(shape ntuple.Shape) []Tensor {
	return tableTensors("", shape, func(_, tuple int) Tensor { return Tensor{count: shape.TableSize(tuple)} })
}

// tableTensors lists and names the tensor of each table.
func tableTensors(prefix string, shape ntuple.Shape, tensor func(stage, tuple int) Tensor) (tensors []Tensor) {
	for stage := range shape.Stages.Len() {
		for tuple := range shape.Tuples {
			t := tensor(stage, tuple)
			t.Name = fmt.Sprintf("%sstage%d.tuple%d", prefix, stage, tuple)
			tensors = append(tensors, t)
		}
	}
	return tensors
}

// LargestTile implements [Network].
func (n NTuple) LargestTile() int { return new(n.Shape()).LargestTile() }

// Summary implements [Network].
func (n NTuple) Summary() string { return Summarise(n.Shape()) }

// Summarise describes the tables of an n-tuple network in a line.
func Summarise(shape ntuple.Shape) string {
	var text strings.Builder
	text.WriteString("tuples")
	hexadecimal := slices.Max(slices.Concat(shape.Tuples...)) < board.Cells
	for tuple, cells := range shape.Tuples {
		if after := shape.AfterGoal; tuple > 0 && tuple == after.First {
			fmt.Fprintf(&text, " and from tile %d on", after.Goal)
		}
		if text.WriteByte(' '); hexadecimal {
			for _, cell := range cells {
				fmt.Fprintf(&text, "%x", cell)
			}
		} else {
			fmt.Fprint(&text, cells)
		}
		switch last := tuple == len(shape.Tuples)-1; {
		case len(shape.Views) == 0 && last:
			fmt.Fprintf(&text, ", radix %d", shape.Radix)
		case last:
			fmt.Fprintf(&text, " under view %v", shape.View(tuple))
		case !slices.Equal(shape.View(tuple), shape.View(tuple+1)) || len(shape.Views) > 0 && tuple+1 == shape.AfterGoal.First:
			fmt.Fprintf(&text, " under view %v,", shape.View(tuple))
		}
	}
	if shape.Symmetric {
		text.WriteString(", symmetric")
	}
	if stages := shape.Stages; stages.Len() > 1 {
		fmt.Fprintf(&text, ", new tables from %s %v", stages.By, stages.From)
	}
	return text.String()
}
