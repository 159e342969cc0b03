// Package onnx translates a model file into an ONNX graph, from boards to the values of their moves.
//
// The graph has only the operators and types that ONNX Runtime's smallest mobile build and Unity's
// inference engine both support. That leaves no loops, no operators on bits, and no GatherElements.
package onnx

import (
	"encoding/json"
	"errors"
	"math"

	pb "github.com/advancedclimatesystems/gonnx/onnx"
	"google.golang.org/protobuf/proto"

	"github.com/rl2048/rl2048/env/board"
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

// Input names an input of the graph, and so the outputs that follow from it.
type Input string

const (
	// Board takes boards, and gives move_values.
	Board Input = "board"
	// Tiles takes the afterstates of a neural net, and gives value and output.
	Tiles Input = "tiles"
	// Every stands for all inputs that a model has. Where there are two, each has a default so that
	// it can be left out. Unity and ONNX Runtime for Java and the web cannot feed such an input.
	Every Input = ""
)

const doc = "2048. Boards are tile values row by row, with 0 for an empty cell. " +
	"move_values rates up, right, down and left: play the largest. An illegal move has minus infinity."

// Write replaces the file at path atomically. The graph holds the very weights of the source.
func Write(source *model.File, input Input, path string) error {
	if input == Tiles && source.Kind() != model.KindNeural {
		return fault.Inputf("only a neural net has the input %s: an n-tuple network has %s", Tiles, Board)
	}
	rules, rulesErr := json.Marshal(source.Header.Rules)
	objective, objectiveErr := json.Marshal(source.Header.Objective.Spec())
	if err := errors.Join(rulesErr, objectiveErr); err != nil {
		return err
	}
	g, err := build(source, input)
	if err != nil {
		return err
	}
	file := &pb.ModelProto{
		IrVersion: irVersion, OpsetImport: []*pb.OperatorSetIdProto{{Version: opset}}, ProducerName: producer, DocString: doc, Graph: g,
		MetadataProps: []*pb.StringStringEntryProto{{Key: "rules", Value: string(rules)}, {Key: "objective", Value: string(objective)}},
	}
	if proto.Size(file) >= math.MaxInt32 {
		return errTooLarge
	}
	data, err := proto.Marshal(file)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

var errTooLarge = fault.Inputf("the model is too large for ONNX: the file must stay under 2 GiB, and the tables under 2^31 weights")

func build(source *model.File, input Input) (*pb.GraphProto, error) {
	rules, objective := source.Header.Rules, source.Header.Objective
	g := game{&graph{pb.GraphProto{Name: producer}, map[constantKey]string{}}, rules, rules.Rows * rules.Columns}
	tensors, err := source.Packed()
	if err != nil {
		return nil, err
	}
	w := newWeights(g.graph, source.Header.DType, tensors)
	if w.end > math.MaxInt32 {
		return nil, errTooLarge
	}

	var outputs network
	if shape, isNTuple := source.Shape(); isNTuple {
		outputs, input = g.tables(&shape, w), Board
	} else {
		var shape neural.Shape
		if err := json.Unmarshal(source.Description(), &shape); err != nil {
			return nil, err
		}
		outputs = g.net(&shape, w)
	}

	// The two inputs name their rows differently, or a runtime would take them to have equally many.
	const boardRows, tilesRows = "boards", "afterstates"
	if input != Board {
		var cells []int
		for cell := range board.Cells {
			if rules.Contains(cell) {
				cells = append(cells, cell)
			}
		}
		tiles := g.columns(g.input(string(Tiles), tilesRows, board.Cells, input == Every), cells, len(cells))
		output := g.squeeze(outputs(g.ofTiles(tiles)), 1)
		g.output("value", g.value(output, objective.Output()), tilesRows)
		g.output("output", output, tilesRows)
	}
	if input != Tiles {
		tiles := g.input(string(Board), boardRows, g.cells, input == Every)
		g.output("move_values", g.moveValues(tiles, objective, outputs), boardRows, board.Moves)
	}
	return &g.GraphProto, nil
}
