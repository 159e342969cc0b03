// Command gen writes the kernel's AVX2 assembly. Run it with go generate.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror package kernel, whose tests compare the two.
const (
	tileRows    = 4
	blockFloats = 16

	lanes       = 8
	vectorBytes = 4 * lanes
)

func main() {
	ConstraintExpr("!purego")
	tile()
	gather()
	scatter()
	rectify()
	mask()
	adam()
	Generate()
}

// tile keeps 4 rows and 16 columns of c in registers. Steps are in bytes.
func tile() {
	TEXT("tileAVX2", NOSPLIT, "func(c, a, b *float32, count, width, rowStep, columnStep int)")
	c, a, b, count := param("c"), param("a"), param("b"), param("count")
	width, rowStep, columnStep := param("width"), param("rowStep"), param("columnStep")
	aRows, cRows := fourRows(a, rowStep), fourRows(c, width)
	var sums [tileRows][]reg.VecVirtual
	for row := range sums {
		sums[row] = load(cRows[row], blockFloats/lanes)
	}
	Label("term")
	right := load(Mem{Base: b}, blockFloats/lanes)
	for row := range sums {
		left := YMM()
		VBROADCASTSS(aRows[row], left)
		for i, sum := range sums[row] {
			product := YMM()
			VMULPS(right[i], left, product)
			VADDPS(product, sum, sum)
		}
	}
	ADDQ(columnStep, a)
	ADDQ(width, b)
	repeat(count, "term")
	for row := range sums {
		store(sums[row], cRows[row])
	}
	finish()
}

func gather() {
	TEXT("gatherAVX2", NOSPLIT, "func(vector *float32, width int, table *float32, starts *int32, count int)")
	forEachBlock(func(vector Mem, vectors int, forEachRow func(func(Mem))) {
		sums := make([]reg.VecVirtual, vectors)
		for i := range sums {
			sums[i] = YMM()
			VXORPS(sums[i], sums[i], sums[i])
		}
		forEachRow(func(row Mem) {
			for i, sum := range sums {
				VADDPS(row.Offset(i*vectorBytes), sum, sum)
			}
		})
		store(sums, vector)
	})
}

func scatter() {
	TEXT("scatterAVX2", NOSPLIT, "func(vector *float32, width int, table *float32, starts *int32, count int)")
	forEachBlock(func(vector Mem, vectors int, forEachRow func(func(Mem))) {
		terms := load(vector, vectors)
		forEachRow(func(row Mem) {
			for i, term := range terms {
				sum := YMM()
				VADDPS(row.Offset(i*vectorBytes), term, sum)
				VMOVUPS(sum, row.Offset(i*vectorBytes))
			}
		})
	})
}

// forEachBlock emits body for the columns of a table, as many at a time as fit in registers.
func forEachBlock(body func(vector Mem, vectors int, forEachRow func(func(Mem)))) {
	vector, width, table, starts, count := param("vector"), param("width"), param("table"), param("starts"), param("count")
	for _, floats := range []int{4 * blockFloats, blockFloats} {
		name := fmt.Sprint("block", floats)
		Label(name)
		CMPQ(width, U8(floats))
		JL(LabelRef(name + "done"))
		body(Mem{Base: vector}, floats/lanes, func(visit func(Mem)) {
			i, start := GP64(), GP64()
			XORQ(i, i)
			Label(name + "row")
			MOVL(Mem{Base: starts, Index: i, Scale: 4}, start.As32())
			visit(Mem{Base: table, Index: start, Scale: 4})
			INCQ(i)
			CMPQ(i, count)
			JL(LabelRef(name + "row"))
		})
		ADDQ(U32(4*floats), vector)
		ADDQ(U32(4*floats), table)
		SUBQ(U8(floats), width)
		JMP(LabelRef(name))
		Label(name + "done")
	}
	finish()
}

func rectify() {
	TEXT("rectifyAVX2", NOSPLIT, "func(out, in, bias *float32, count int)")
	out, in, bias, zero := param("out"), param("in"), param("bias"), zeros()
	forEachVector(func(at func(reg.Register) Mem) {
		x := load(at(in), 1)[0]
		VADDPS(at(bias), x, x)
		VMAXPS(zero, x, x)
		VMOVUPS(x, at(out))
	})
}

func mask() {
	TEXT("maskAVX2", NOSPLIT, "func(out, in, gate *float32, count int)")
	const less = 1
	out, in, gate, zero := param("out"), param("in"), param("gate"), zeros()
	forEachVector(func(at func(reg.Register) Mem) {
		x := YMM()
		VCMPPS(U8(less), at(gate), zero, x)
		VANDPS(at(in), x, x)
		VMOVUPS(x, at(out))
	})
}

func adam() {
	TEXT("adamAVX2", NOSPLIT, "func(step, weights, means, squares, gradient *float32, count int)")
	step, weights, means, squares, gradient := param("step"), param("weights"), param("means"), param("squares"), param("gradient")
	rate, meanRate, squareRate, epsilon, floor := YMM(), YMM(), YMM(), YMM(), YMM()
	for i, constant := range []reg.VecVirtual{rate, meanRate, squareRate, epsilon, floor} {
		VBROADCASTSS(Mem{Base: step, Disp: 4 * i}, constant)
	}
	follow := func(average Mem, x, averaging reg.VecVirtual) reg.VecVirtual {
		old, change := load(average, 1)[0], YMM()
		VSUBPS(old, x, change)
		VMULPS(averaging, change, change)
		VADDPS(change, old, old)
		VMOVUPS(old, average)
		return old
	}
	forEachVector(func(at func(reg.Register) Mem) {
		g := YMM()
		VADDPS(at(gradient), floor, g)
		mean := follow(at(means), g, meanRate)
		VMULPS(g, g, g)
		size := follow(at(squares), g, squareRate)
		VSQRTPS(size, size)
		VADDPS(epsilon, size, size)
		VMULPS(rate, mean, mean)
		VDIVPS(size, mean, mean)
		weight := load(at(weights), 1)[0]
		VSUBPS(mean, weight, weight)
		VMOVUPS(weight, at(weights))
	})
}

// forEachVector emits body for count numbers, eight at a time.
func forEachVector(body func(at func(reg.Register) Mem)) {
	count, i := param("count"), GP64()
	XORQ(i, i)
	Label("vector")
	body(func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} })
	ADDQ(U8(lanes), i)
	CMPQ(i, count)
	JL(LabelRef("vector"))
	finish()
}

func fourRows(base, step reg.Register) [tileRows]Mem {
	triple := GP64()
	LEAQ(Mem{Base: step, Index: step, Scale: 2}, triple)
	return [tileRows]Mem{{Base: base}, {Base: base, Index: step, Scale: 1}, {Base: base, Index: step, Scale: 2}, {Base: base, Index: triple, Scale: 1}}
}

func load(from Mem, count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = YMM()
		VMOVUPS(from.Offset(i*vectorBytes), vectors[i])
	}
	return vectors
}

func store(vectors []reg.VecVirtual, to Mem) {
	for i, vector := range vectors {
		VMOVUPS(vector, to.Offset(i*vectorBytes))
	}
}

func zeros() reg.VecVirtual {
	zero := YMM()
	VXORPS(zero, zero, zero)
	return zero
}

func param(name string) reg.Register { return Load(Param(name), GP64()) }

func repeat(counter reg.Register, label string) {
	DECQ(counter)
	JNZ(LabelRef(label))
}

func finish() {
	VZEROUPPER()
	RET()
}
