package onnx

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	pb "github.com/advancedclimatesystems/gonnx/onnx"

	"github.com/rl2048/rl2048/internal/format/safetensors"
)

// graph builds a graph. Its methods return the names of the values that they add.
type graph struct {
	pb.GraphProto
	constants map[constantKey]string
}

type constantKey struct {
	element elementType
	dims    string
	content [sha256.Size]byte
}

type elementType = pb.TensorProto_DataType

const (
	asFloat = pb.TensorProto_FLOAT
	// asInt is the type of all integer arithmetic, since Unity has no wider one.
	asInt = pb.TensorProto_INT32
)

// input declares an input with one row of tiles for each board, and returns it as floats.
// An optional one has an empty board as its default.
func (g *graph) input(name, rows string, cells int, optional bool) string {
	g.Input = append(g.Input, valueInfo(name, pb.TensorProto_INT64, rows, cells))
	if optional {
		g.initialise(name, pb.TensorProto_INT64, make([]byte, 8*cells), []int{1, cells})
	}
	return g.cast(name, asFloat)
}

// output gives a value a name, as an output.
func (g *graph) output(name, value, rows string, dims ...int) {
	g.Node = append(g.Node, &pb.NodeProto{OpType: "Identity", Input: []string{value}, Output: []string{name}})
	g.Output = append(g.Output, valueInfo(name, asFloat, rows, dims...))
}

func valueInfo(name string, element elementType, rows string, dims ...int) *pb.ValueInfoProto {
	shape := []*pb.TensorShapeProto_Dimension{{Value: &pb.TensorShapeProto_Dimension_DimParam{DimParam: rows}}}
	for _, dim := range dims {
		shape = append(shape, &pb.TensorShapeProto_Dimension{Value: &pb.TensorShapeProto_Dimension_DimValue{DimValue: int64(dim)}})
	}
	tensor := &pb.TypeProto_Tensor{ElemType: int32(element), Shape: &pb.TensorShapeProto{Dim: shape}}
	return &pb.ValueInfoProto{Name: name, Type: &pb.TypeProto{Value: &pb.TypeProto_TensorType{TensorType: tensor}}}
}

func (g *graph) op(kind string, inputs ...string) string {
	name := fmt.Sprint(kind, "_", len(g.Node))
	g.Node = append(g.Node, &pb.NodeProto{OpType: kind, Input: inputs, Output: []string{name}})
	return name
}

func (g *graph) opWith(kind string, attribute *pb.AttributeProto, inputs ...string) string {
	name := g.op(kind, inputs...)
	g.Node[len(g.Node)-1].Attribute = []*pb.AttributeProto{attribute}
	return name
}

// intAttribute must not be given 0, which proto3 leaves out and some runtimes then miss.
func intAttribute(name string, value int64) *pb.AttributeProto {
	return &pb.AttributeProto{Name: name, Type: pb.AttributeProto_INT, I: value}
}

func (g *graph) cast(x string, to elementType) string {
	return g.opWith("Cast", intAttribute("to", int64(to)), x)
}

// compare gives 1 where a comparison such as Equal holds, and 0 elsewhere.
func (g *graph) compare(kind, a, b string) string { return g.cast(g.op(kind, a, b), asFloat) }

// columns picks columns of a matrix, in the given shape.
func (g *graph) columns(x string, columns []int, dims ...int) string {
	return g.opWith("Gather", intAttribute("axis", 1), x, g.ints(columns, dims...))
}

// sum reduces an axis to a length of 1.
func (g *graph) sum(x string, axis int) string { return g.op("ReduceSum", x, g.list(axis)) }

// largest reduces the second axis to a length of 1.
func (g *graph) largest(x string) string {
	return g.opWith("ReduceMax", &pb.AttributeProto{Name: "axes", Type: pb.AttributeProto_INTS, Ints: []int64{1}}, x)
}

func (g *graph) squeeze(x string, axis int) string   { return g.op("Squeeze", x, g.list(axis)) }
func (g *graph) unsqueeze(x string, axis int) string { return g.op("Unsqueeze", x, g.list(axis)) }

// rowsOf reshapes a value to a matrix of the given width.
func (g *graph) rowsOf(x string, width int) string { return g.op("Reshape", x, g.list(-1, width)) }

// remainder is Mod for numbers from 0 up, which not every runtime has.
func (g *graph) remainder(x, quotient string, divisor int) string {
	return g.op("Sub", x, g.op("Mul", quotient, g.integer(divisor)))
}

func (g *graph) scalar(value float32) string { return g.floats([]float32{value}) }
func (g *graph) integer(value int) string    { return g.ints([]int{value}) }

func (g *graph) floats(values []float32, dims ...int) string {
	return g.constant(asFloat, safetensors.Bytes(values), dims...)
}

// series is the vector of value(0) to value(count-1).
func (g *graph) series(count int, value func(i int) float32) string {
	values := make([]float32, count)
	for i := range values {
		values[i] = value(i)
	}
	return g.floats(values, count)
}

func (g *graph) ints(values []int, dims ...int) string {
	raw := make([]byte, 0, 4*len(values))
	for _, value := range values {
		raw = binary.LittleEndian.AppendUint32(raw, uint32(value))
	}
	return g.constant(asInt, raw, dims...)
}

// list is a shape, or a list of axes.
func (g *graph) list(values ...int) string {
	var raw []byte
	for _, value := range values {
		raw = binary.LittleEndian.AppendUint64(raw, uint64(value))
	}
	return g.constant(pb.TensorProto_INT64, raw, len(values))
}

// constant adds a tensor, unless the graph has it already.
func (g *graph) constant(element elementType, raw []byte, dims ...int) string {
	key := constantKey{element, fmt.Sprint(dims), sha256.Sum256(raw)}
	if g.constants[key] == "" {
		g.constants[key] = fmt.Sprint("constant_", len(g.Initializer))
		g.initialise(g.constants[key], element, raw, dims)
	}
	return g.constants[key]
}

func (g *graph) initialise(name string, element elementType, raw []byte, dims []int) {
	tensor := &pb.TensorProto{Name: name, DataType: int32(element), RawData: raw}
	for _, dim := range dims {
		tensor.Dims = append(tensor.Dims, int64(dim))
	}
	g.Initializer = append(g.Initializer, tensor)
}
