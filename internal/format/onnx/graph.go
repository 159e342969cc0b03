package onnx

import (
	"encoding/binary"
	"fmt"

	pb "github.com/advancedclimatesystems/gonnx/onnx"

	"github.com/rl2048/rl2048/internal/format/safetensors"
)

// graph builds a graph. Its methods return the names of the values that they add.
type graph struct{ pb.GraphProto }

type (
	attributes  = []*pb.AttributeProto
	elementType = pb.TensorProto_DataType
)

// input declares an input with one row for each board.
func (g *graph) input(name string, element elementType, width int64) string {
	g.Input = append(g.Input, valueInfo(name, element, width))
	return name
}

// output gives a value of one number for each board a name, as an output.
func (g *graph) output(name, value string) {
	g.Node = append(g.Node, &pb.NodeProto{OpType: "Identity", Input: []string{value}, Output: []string{name}})
	g.Output = append(g.Output, valueInfo(name, pb.TensorProto_FLOAT))
}

func valueInfo(name string, element elementType, dims ...int64) *pb.ValueInfoProto {
	shape := []*pb.TensorShapeProto_Dimension{{Value: &pb.TensorShapeProto_Dimension_DimParam{DimParam: "boards"}}}
	for _, dim := range dims {
		shape = append(shape, &pb.TensorShapeProto_Dimension{Value: &pb.TensorShapeProto_Dimension_DimValue{DimValue: dim}})
	}
	tensor := &pb.TypeProto_Tensor{ElemType: int32(element), Shape: &pb.TensorShapeProto{Dim: shape}}
	return &pb.ValueInfoProto{Name: name, Type: &pb.TypeProto{Value: &pb.TypeProto_TensorType{TensorType: tensor}}}
}

func (g *graph) op(kind string, inputs ...string) string { return g.opWith(kind, nil, inputs...) }

func (g *graph) opWith(kind string, with attributes, inputs ...string) string {
	name := fmt.Sprint(kind, "_", len(g.Node))
	g.Node = append(g.Node, &pb.NodeProto{OpType: kind, Attribute: with, Input: inputs, Output: []string{name}})
	return name
}

// intAttribute must not be given 0, which proto3 leaves out and some runtimes then miss.
func intAttribute(name string, value int64) *pb.AttributeProto {
	return &pb.AttributeProto{Name: name, Type: pb.AttributeProto_INT, I: value}
}

func listAttribute(name string, values ...int64) *pb.AttributeProto {
	return &pb.AttributeProto{Name: name, Type: pb.AttributeProto_INTS, Ints: values}
}

func (g *graph) cast(value string, to elementType) string {
	return g.opWith("Cast", attributes{intAttribute("to", int64(to))}, value)
}

func (g *graph) scalar(value float32) string { return g.floats([]float32{value}) }

func (g *graph) floats(values []float32, dims ...int) string {
	return g.constant(pb.TensorProto_FLOAT, safetensors.Bytes(values), dims)
}

func (g *graph) ints(values []int, dims ...int) string {
	var raw []byte
	for _, value := range values {
		raw = binary.LittleEndian.AppendUint64(raw, uint64(value))
	}
	return g.constant(pb.TensorProto_INT64, raw, dims)
}

func (g *graph) constant(element elementType, raw []byte, dims []int) string {
	tensor := &pb.TensorProto{Name: fmt.Sprint("constant_", len(g.Initializer)), DataType: int32(element), RawData: raw}
	for _, dim := range dims {
		tensor.Dims = append(tensor.Dims, int64(dim))
	}
	g.Initializer = append(g.Initializer, tensor)
	return tensor.Name
}
