package onnx

import (
	"encoding/binary"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/rl2048/rl2048/internal/format/safetensors"
)

// The field numbers and enumerations in this file are those of onnx.proto.

const (
	irVersion = 7
	opset     = 13
)

// elementType is TensorProto.DataType.
type elementType int

const (
	typeFloat elementType = 1
	typeInt64 elementType = 7
)

// message is an encoded protocol buffer.
type message []byte

func (m message) number(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

func (m message) part(field protowire.Number, value message) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.part(field, message(value))
}

// property is a key and a value of the model's metadata.
type property struct{ key, value string }

// graph builds a GraphProto. Its methods return the names of the values that they add.
type graph struct {
	encoded message
	values  int
}

// model returns the graph as a ModelProto.
func (g *graph) model(name, doc string, properties []property) message {
	m := message{}.number(1, irVersion).text(2, name).text(6, doc).part(7, g.encoded.text(2, name)).part(8, message{}.number(2, opset))
	for _, p := range properties {
		m = m.part(14, message{}.text(1, p.key).text(2, p.value))
	}
	return m
}

func (g *graph) name(prefix string) string {
	g.values++
	return fmt.Sprint(prefix, "_", g.values)
}

// input declares an input with one row for each board.
func (g *graph) input(name string, element elementType, width int) string {
	g.encoded = g.encoded.part(11, valueInfo(name, element, width))
	return name
}

// output gives a value of one number for each board a name, as an output.
func (g *graph) output(name, value string) {
	g.encoded = g.encoded.part(1, node("Identity", name, nil, value)).part(12, valueInfo(name, typeFloat))
}

func valueInfo(name string, element elementType, dims ...int) message {
	shape := message{}.part(1, message{}.text(2, "boards"))
	for _, dim := range dims {
		shape = shape.part(1, message{}.number(1, dim))
	}
	tensorType := message{}.number(1, int(element)).part(2, shape)
	return message{}.text(1, name).part(2, message{}.part(1, tensorType))
}

func (g *graph) op(kind string, inputs ...string) string { return g.opWith(kind, nil, inputs...) }

func (g *graph) opWith(kind string, attributes []message, inputs ...string) string {
	name := g.name(kind)
	g.encoded = g.encoded.part(1, node(kind, name, attributes, inputs...))
	return name
}

func node(kind, output string, attributes []message, inputs ...string) message {
	var m message
	for _, input := range inputs {
		m = m.text(1, input)
	}
	m = m.text(2, output).text(4, kind)
	for _, attribute := range attributes {
		m = m.part(5, attribute)
	}
	return m
}

func intAttribute(name string, value int) message {
	const typeInt = 2
	return message{}.text(1, name).number(3, value).number(20, typeInt)
}

// listAttribute is a list of one number.
func listAttribute(name string, value int) message {
	const typeInts = 7
	return message{}.text(1, name).number(8, value).number(20, typeInts)
}

func (g *graph) cast(value string, to elementType) string {
	return g.opWith("Cast", []message{intAttribute("to", int(to))}, value)
}

func (g *graph) scalar(value float32) string { return g.floats([]float32{value}) }

func (g *graph) floats(values []float32, dims ...int) string {
	return g.constant(typeFloat, safetensors.Bytes(values), dims)
}

func (g *graph) ints(values []int, dims ...int) string {
	var raw []byte
	for _, value := range values {
		raw = binary.LittleEndian.AppendUint64(raw, uint64(value))
	}
	return g.constant(typeInt64, raw, dims)
}

func (g *graph) constant(element elementType, raw []byte, dims []int) string {
	name := g.name("constant")
	var tensor message
	for _, dim := range dims {
		tensor = tensor.number(1, dim)
	}
	g.encoded = g.encoded.part(5, tensor.number(2, int(element)).text(8, name).part(9, raw))
	return name
}
