// Command gen writes the kernel's AVX2 assembly. Run it with go generate.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror package kernel, whose tests compare the two.
const (
	groupLanes = 16
	lanes      = 8 // of a sum
	scaleShift = 7
)

func main() {
	ConstraintExpr("!purego")
	for _, cells := range []int{4, 6, 8} {
		index("Narrow", 0, cells, true)
		index("Wide32x", 2, cells, true)
		index("Wide64x", 4, cells, true)
		index("Plain", 0, cells, false)
	}
	claim()
	sum("sumAVX2", false)
	sum("sumAheadAVX2", true)
	sumLevels("sumBytesAVX2", 1)
	sumLevels("sumWordsAVX2", 2)
	sift()
	add()
	addCoherent()
	Generate()
}

// claim prefetches for writing. Go's assembler lacks PREFETCHW, which the oldest CPUs with AVX2 skip.
func claim() {
	TEXT("claimAVX2", NOSPLIT, "func(weights, sums *float32, indices *uint32, length int)")
	weights, sums, indices, left := reg.RAX, reg.RSI, reg.RCX, reg.RDX
	Load(Param("weights"), weights)
	Load(Param("sums"), sums)
	Load(Param("indices"), indices)
	Load(Param("length"), left)
	prefetchW := func(table reg.Physical, shift uint32) { // PREFETCHW (table)(BX<<shift)
		code := 0x180c0d0f | uint32(table.PhysicalIndex())<<24 | shift<<30
		Instruction(&ir.Instruction{Opcode: "LONG", Operands: []Op{U32(code)}, Inputs: []Op{table, reg.RBX}})
	}
	TESTQ(sums, sums)
	JNZ(LabelRef("both"))
	for _, loop := range []string{"weights", "both"} {
		Label(loop)
		for lane := range lanes {
			MOVL(Mem{Base: indices, Disp: 4 * lane}, reg.EBX)
			prefetchW(weights, 2)
			if loop == "both" {
				prefetchW(sums, 3)
			}
		}
		ADDQ(U8(4*lanes), indices)
		SUBQ(U8(lanes), left)
		JG(LabelRef(loop))
		RET()
	}
}

// gather loads four numbers one by one: gather instructions are no faster on some CPUs and far slower on others.
func gather(to reg.VecVirtual, address func(lane int) Mem) {
	VMOVSS(address(0), to)
	for lane := 1; lane < 4; lane++ {
		VINSERTPS(U8(lane<<4), address(lane), to, to)
	}
}

// sum adds up each board's weights. With requests, it prefetches beside each read the weight whose index lies some way ahead.
func sum(name string, requests bool) {
	const params = "weights *float32, indices *uint32, length, stride int, out *float32, count int"
	var ahead reg.Register
	if requests {
		TEXT(name, NOSPLIT, "func("+params+", ahead int)")
		ahead = param("ahead")
	} else {
		TEXT(name, NOSPLIT, "func("+params+")")
	}
	weights, indices, length, stride := param("weights"), param("indices"), param("length"), param("stride")
	out, count := param("out"), param("count")

	Label("board")
	parts, next, left := XMM(), GP64(), GP64()
	VXORPS(parts, parts, parts)
	MOVQ(indices, next)
	MOVQ(length, left)

	Label("group")
	for first := 0; first < lanes; first += 4 {
		four := XMM()
		gather(four, func(lane int) Mem {
			if requests {
				later := GP64()
				MOVL(Mem{Base: next, Index: ahead, Scale: 4, Disp: 4 * (first + lane)}, later.As32())
				PREFETCHT0(Mem{Base: weights, Index: later, Scale: 4})
			}
			return element(weights, next, first+lane)
		})
		VADDPS(four, parts, parts)
	}
	ADDQ(U8(4*lanes), next)
	SUBQ(U8(lanes), left)
	JG(LabelRef("group"))

	other := XMM()
	VMOVSHDUP(parts, other)
	VADDPS(other, parts, parts)
	VMOVHLPS(parts, parts, other)
	VADDSS(other, parts, parts)
	VMOVSS(parts, Mem{Base: out})
	LEAQ(Mem{Base: indices, Index: stride, Scale: 4}, indices)
	ADDQ(U8(4), out)
	repeat(count, "board")
	RET()
}

// sumLevels adds levels of size bytes, times their scales, to the four parts of each board's sum.
func sumLevels(name string, size uint8) {
	TEXT(name, NOSPLIT, "func(levels *byte, scales *float32, indices *uint32, length, stride int, parts *float32, count int)")
	levels, scales, indices := param("levels"), param("scales"), param("indices")
	length, stride := param("length"), param("stride")

	Label("group")
	next, parts, count := GP64(), param("parts"), param("count")
	MOVQ(indices, next)

	Label("board")
	total := XMM()
	VMOVUPS(Mem{Base: parts}, total)
	for first := 0; first < lanes; first += 4 {
		weights, factors := XMM(), XMM()
		gather(factors, func(lane int) Mem {
			level := element(levels, next, first+lane)
			level.Scale = size
			switch {
			case lane == 0: // this reads a few bytes more, and the padding has them
				VMOVD(level, weights)
			case size == 1:
				VPINSRB(U8(lane), level, weights, weights)
			default:
				VPINSRW(U8(lane), level, weights, weights)
			}
			SHRQ(U8(scaleShift), level.Index)
			return Mem{Base: scales, Index: level.Index, Scale: 4}
		})
		if size == 1 {
			VPMOVSXBD(weights, weights)
		} else {
			VPMOVSXWD(weights, weights)
		}
		VCVTDQ2PS(weights, weights)
		VMULPS(factors, weights, weights)
		VADDPS(weights, total, total)
	}
	VMOVUPS(total, Mem{Base: parts})
	ADDQ(U8(16), parts)
	LEAQ(Mem{Base: next, Index: stride, Scale: 4}, next)
	repeat(count, "board")

	ADDQ(U8(4*lanes), indices)
	SUBQ(U8(lanes), length)
	JG(LabelRef("group"))
	RET()
}

func sift() {
	TEXT("siftBMI2", NOSPLIT, "func(items *uint64, indices *uint32, count int, shift uint32, next *byte, size uintptr)")
	items, indices, count := param("items"), param("indices"), param("count")
	shift, next, size := Load(Param("shift"), GP32()), param("next"), param("size")
	forEach(indices, count, func(i int) {
		index, item, word, upTo, place := Mem{Base: indices, Disp: 4 * i}, GP32(), GP64(), GP32(), GP32()
		SHRXL(shift, index, item)
		MOVL(item, word.As32())
		SHRL(U8(5), word.As32())
		NOTL(item) // which is -item - 1
		SHLXL(item, Mem{Base: items, Index: word, Scale: 8}, upTo)
		POPCNTL(upTo, place)
		ADDL(Mem{Base: items, Index: word, Scale: 8, Disp: 4}, place)
		DECL(place)
		SARL(U8(31), upTo)
		ANDL(upTo, place)
		MOVL(place, word.As32())
		IMULQ(size, word)
		PREFETCHT0(Mem{Base: next, Index: word, Scale: 1})
		LEAL(Mem{Base: place, Index: item, Scale: 1, Disp: 1}, place)
		SHLXL(shift, place, place)
		ADDL(place, index)
	})
	RET()
}

func add() {
	TEXT("addAVX2", NOSPLIT, "func(weights *float32, indices *uint32, count int, delta float32)")
	weights, indices, count := param("weights"), param("indices"), param("count")
	delta := Load(Param("delta"), XMM())
	forEach(indices, count, func(i int) {
		weight, changed := element(weights, indices, i), XMM()
		VADDSS(weight, delta, changed)
		VMOVSS(changed, weight)
	})
	RET()
}

func addCoherent() {
	TEXT("addCoherentAVX2", NOSPLIT, "func(weights, sums *float32, indices *uint32, count int, delta, tiny float32) float32")
	weights, sums, indices, count := param("weights"), param("sums"), param("indices"), param("count")
	delta, tiny := Load(Param("delta"), XMM()), Load(Param("tiny"), XMM())
	unsigned, both, total := XMM(), XMM(), XMM()
	broadcast(0x7fffffff, unsigned)
	VBROADCASTSS(tiny, tiny)
	VANDPS(unsigned, delta, both)
	VUNPCKLPS(both, delta, both) // delta and its size, to add to a pair of sums at once
	VXORPS(total, total, total)

	forEach(indices, count, func(i int) {
		weight := element(weights, indices, i)
		pair := Mem{Base: sums, Index: weight.Index, Scale: 8}
		old, change, sizes := XMM(), XMM(), XMM()
		VMOVQ(pair, old)
		VANDPS(unsigned, old, change)
		VADDPS(tiny, change, change)
		VMOVSHDUP(change, sizes)
		VDIVSS(sizes, change, change)
		VMULSS(delta, change, change)
		VADDSS(weight, change, change)
		VMOVSS(change, weight)
		VADDSS(change, total, total)
		VADDPS(both, old, old)
		VMOVQ(old, pair)
	})
	Store(total, ReturnIndex(0))
	RET()
}

// forEach emits body for each of count indices, a group at a time while it can.
func forEach(indices, count reg.Register, body func(i int)) {
	for _, loop := range []struct {
		name, next string
		width      int
	}{{"group", "single", lanes}, {"single", "done", 1}} {
		Label(loop.name)
		CMPQ(count, U8(loop.width))
		JL(LabelRef(loop.next))
		for i := range loop.width {
			body(i)
		}
		ADDQ(U8(4*loop.width), indices)
		SUBQ(U8(loop.width), count)
		JMP(LabelRef(loop.name))
	}
	Label("done")
}

// element loads indices[i] and returns the address of that element of a table.
func element(table, indices reg.Register, i int) Mem {
	at := GP64()
	MOVL(Mem{Base: indices, Disp: 4 * i}, at.As32())
	return Mem{Base: table, Index: at, Scale: 4}
}

func param(name string) reg.Register { return Load(Param(name), GP64()) }

func broadcast(value uint32, to reg.VecVirtual) {
	scalar := GP32()
	MOVL(U32(value), scalar)
	VMOVD(scalar, to.AsX())
	VPBROADCASTD(to.AsX(), to)
}

func repeat(counter reg.Register, label string) {
	DECQ(counter)
	JNZ(LabelRef(label))
}
