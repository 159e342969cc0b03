// Package onnx writes a neural model as an ONNX graph, from tiles to values.
package onnx

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"

	pb "github.com/advancedclimatesystems/gonnx/onnx"
	"google.golang.org/protobuf/proto"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

const (
	irVersion = 7
	opset     = 13
	producer  = "rl2048"
)

const doc = "The value of 2048 afterstates: boards after the slide and before the new tile, " +
	"as 16 tile values row by row, with 0 for an empty cell."

// Write replaces the file at path atomically.
func Write(m *model.Model, path string) error {
	network, ok := m.Network.(model.Neural)
	if !ok {
		return fault.Inputf("only neural models can be written as ONNX, and this one's kind is %s: export it as .safetensors", m.Network.Kind())
	}
	rules, rulesErr := json.Marshal(m.Rules)
	objective, objectiveErr := json.Marshal(m.Objective.Spec())
	if err := errors.Join(rulesErr, objectiveErr); err != nil {
		return err
	}
	g, shape := &graph{pb.GraphProto{Name: producer}}, network.Shape()
	tiles := g.cast(g.input("tiles", pb.TensorProto_INT64, board.Cells), pb.TensorProto_FLOAT)
	exponents := g.op("Round", g.op("Mul", g.op("Log", g.op("Max", tiles, g.scalar(1))), g.scalar(math.Log2E)))
	if shape.Symmetric {
		exponents = g.orient(tiles, exponents, m.Rules)
	}
	output := g.layers(g.locate(exponents, shape), network.Network)
	g.output("value", g.value(output, m.Objective.Output()))
	g.output("output", output)
	data, err := proto.Marshal(&pb.ModelProto{
		IrVersion: irVersion, OpsetImport: []*pb.OperatorSetIdProto{{Version: opset}}, ProducerName: producer, DocString: doc, Graph: &g.GraphProto,
		MetadataProps: []*pb.StringStringEntryProto{{Key: "rules", Value: string(rules)}, {Key: "objective", Value: string(objective)}},
	})
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

// IsOwn recognises the start of a file that [Write] wrote.
func IsOwn(head []byte) bool { return bytes.Contains(head, []byte(producer)) }

// orient picks each board's standard orientation, by keys that float32 holds
// exactly: how far down and right the tiles lie, and then each row from the last.
func (g *graph) orient(tiles, exponents string, rules board.Rules) string {
	symmetries := rules.Symmetries()
	count, one := len(symmetries), g.scalar(1)
	leading := one // 1 for each image that has the largest keys so far, and otherwise 0
	narrow := func(cells string, weight func(row, column int) int) {
		weights := make([]float32, board.Cells*count)
		for s, image := range symmetries {
			for cell, to := range image {
				weights[cell*count+s] = float32(weight(to/board.Side, to%board.Side))
			}
		}
		key := g.op("Mul", g.op("Add", g.op("MatMul", cells, g.floats(weights, board.Cells, count)), one), leading)
		leading = g.cast(g.op("Equal", key, g.opWith("ReduceMax", attributes{listAttribute("axes", 1)}, key)), pb.TensorProto_FLOAT)
	}
	narrow(tiles, func(row, column int) int { return 2*row + column })
	for deciding := board.Side - 1; deciding >= 0; deciding-- {
		narrow(exponents, func(row, column int) int {
			if row != deciding {
				return 0
			}
			return 1 << (4 * column)
		})
	}

	sources := make([]int, count*board.Cells)
	for s, image := range symmetries {
		for cell, to := range image {
			sources[s*board.Cells+to] = cell
		}
	}
	images := g.opWith("Gather", attributes{intAttribute("axis", 1)}, exponents, g.ints(sources, count, board.Cells))
	// The images that still lead are all the same board.
	kept := g.op("Mul", images, g.op("Unsqueeze", leading, g.ints([]int{2}, 1)))
	return g.op("Squeeze", g.opWith("ReduceMax", attributes{listAttribute("axes", 1)}, kept), g.ints([]int{1}, 1))
}

// locate returns the row of the embedding that each input picks.
func (g *graph) locate(exponents string, shape neural.Shape) string {
	count := len(shape.Inputs)
	places, firsts := make([]float32, board.Cells*count), make([]float32, count)
	first := 0
	for input, cells := range shape.Inputs {
		place := 1
		for _, cell := range cells {
			places[cell*count+input] = float32(place)
			place *= shape.Radix
		}
		firsts[input] = float32(first)
		first += place
	}
	digits := g.op("Min", exponents, g.scalar(float32(shape.Radix-1)))
	return g.cast(g.op("Add", g.op("MatMul", digits, g.floats(places, board.Cells, count)), g.floats(firsts, count)), pb.TensorProto_INT64)
}

func (g *graph) layers(rows string, network *neural.Network) string {
	shape, second := network.Shape(), g.ints([]int{1}, 1)
	var x string
	for i, layer := range network.Layers {
		weights := g.floats(layer.Weights, shape.Rows(i), shape.Width(i))
		if i == 0 {
			x = g.op("Squeeze", g.op("ReduceSum", g.op("Gather", weights, rows), second), second)
		} else {
			x = g.op("MatMul", g.op("Relu", x), weights)
		}
		x = g.op("Add", x, g.floats(layer.Bias, len(layer.Bias)))
	}
	return g.op("Mul", g.op("Squeeze", x, second), g.scalar(shape.Scale))
}

// value applies the output function. Runtimes approximate Sigmoid too coarsely for small risks.
func (g *graph) value(output string, function reward.Output) string {
	if !function.Logistic {
		return output
	}
	const limit = 40
	odds := g.op("Exp", g.op("Clip", output, g.scalar(-limit), g.scalar(limit)))
	return g.op("Sub", g.scalar(function.High), g.op("Div", g.scalar(function.High-function.Low), g.op("Add", odds, g.scalar(1))))
}
