package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of kernel.shuffle and kernel.group.
const (
	fineOf, coarseOf, finePairs          = 0, 32, 64
	coarsePair, coarseQuad, coarseSquare = 192, 224, 256
	groupsField, groupCountField         = 288, 296
	skipBytesField                       = 304

	offsets, firstScales, restScales, gaps, picks = 0, 64, 128, 192, 224
	groupBytes                                    = picks + 4*4*32
)

// source holds the fine and the coarse digits of sixteen cells, in both halves of a register.
type source struct{ fine, coarse reg.VecVirtual }

// index writes one variant of kernel.shuffle's method. With no wide sources it reads the 64-bit board.
// Without planes it takes all fine digits to be 0.
func index(name string, wideSources, cells int, planes bool) {
	TEXT(fmt.Sprint("index", name, cells), NOSPLIT, "func(s, boards *byte, count int, bases, indices *uint32, table *float32)")
	s, boards, count := param("s"), param("boards"), param("count")
	bases, indices, table := param("bases"), param("indices"), param("table")
	constant := func(offset int) Op {
		if wideSources > 0 { // they need the registers
			return Mem{Base: s, Disp: offset}
		}
		held := YMM()
		VMOVDQU(Mem{Base: s, Disp: offset}, held)
		return held
	}
	w := weighing{planes: planes, pair: constant(coarsePair), quad: constant(coarseQuad), square: Mem{Base: s, Disp: coarseSquare}}
	for pair := range (cells + 1) / 2 {
		w.fine = append(w.fine, constant(finePairs+32*pair))
	}
	mask, boardBytes := YMM(), 8
	if wideSources == 0 {
		broadcast(0x0f0f0f0f, mask)
	} else {
		boardBytes = 64
	}

	Label("board")
	var sources []source
	if wideSources == 0 {
		sources = append(sources, narrowSource(s, boards, mask))
	} else {
		broadcast(0x1f1f1f1f, mask) // anew for each board, which frees its register
	}
	for i := range wideSources {
		sources = append(sources, wideSource(s, Mem{Base: boards, Disp: 16 * i}, mask))
	}
	base, group, left := YMM(), GP64(), GP64()
	VPBROADCASTD(Mem{Base: bases}, base)
	MOVQ(Mem{Base: s, Disp: groupsField}, group)
	MOVQ(Mem{Base: s, Disp: groupCountField}, left)

	Label("group")
	w.indices(sources, group, base, indices)
	TESTQ(table, table)
	JZ(LabelRef("next"))
	for lane := range groupLanes {
		PREFETCHT0(element(table, indices, lane))
	}
	Label("next")
	ADDQ(U8(4*groupLanes), indices)
	ADDQ(U32(groupBytes), group)
	repeat(left, "group")

	ADDQ(Mem{Base: s, Disp: skipBytesField}, indices)
	ADDQ(U8(boardBytes), boards)
	ADDQ(U8(4), bases)
	repeat(count, "board")
	VZEROUPPER()
	RET()
}

func narrowSource(s, board reg.Register, nibbles reg.VecVirtual) source {
	cells, odd := YMM(), YMM()
	VPBROADCASTQ(Mem{Base: board}, cells)
	VPSRLW(U8(4), cells, odd)
	VPUNPCKLBW(odd, cells, cells)
	VPAND(nibbles, cells, cells)
	return source{lookUp(s, fineOf, cells), lookUp(s, coarseOf, cells)}
}

// wideSource looks each exponent up in both halves of a table of 32, and bit 4 chooses.
func wideSource(s reg.Register, from Mem, fiveBits reg.VecVirtual) source {
	cells, upper := YMM(), YMM()
	VBROADCASTI128(from, cells)
	VPAND(fiveBits, cells, cells)
	VPSLLW(U8(3), cells, upper)
	part := func(table int) reg.VecVirtual {
		digits := lookUp(s, table, cells)
		VPBLENDVB(upper, lookUp(s, table+16, cells), digits, digits)
		return digits
	}
	return source{part(fineOf), part(coarseOf)}
}

func lookUp(s reg.Register, table int, cells reg.VecVirtual) reg.VecVirtual {
	digits := YMM()
	VBROADCASTI128(Mem{Base: s, Disp: table}, digits)
	VPSHUFB(cells, digits, digits)
	return digits
}

// weighing holds the constants of the multiply-adds.
type weighing struct {
	fine               []Op // for each pair of cells
	pair, quad, square Op
	planes             bool
}

// indices stores the indices of one group.
func (w weighing) indices(sources []source, group reg.Register, base reg.VecVirtual, to reg.Register) {
	var fine reg.VecVirtual
	var coarse []reg.VecVirtual
	for pair, weights := range w.fine {
		digits := pick(sources, group, pair, w.planes)
		VPMADDUBSW(w.pair, digits.coarse, digits.coarse)
		if w.planes {
			VPMADDUBSW(weights, digits.fine, digits.fine)
		}
		if pair == 0 {
			fine = digits.fine
		} else if w.planes {
			VPADDW(digits.fine, fine, fine)
		}
		if pair < 3 {
			coarse = append(coarse, digits.coarse)
		} else { // the seventh and eighth digits fit the word of the fifth and sixth
			VPMULLW(w.square, digits.coarse, digits.coarse)
			VPADDW(digits.coarse, coarse[2], coarse[2])
		}
	}
	excess := YMM()
	if w.planes {
		VPSRLW(U8(7), fine, excess)
		VPMULLW(Mem{Base: group, Disp: gaps}, excess, excess)
		VPSUBW(excess, fine, fine)
	} else {
		VPXOR(fine, fine, fine)
	}
	if len(coarse) == 2 {
		VPXOR(excess, excess, excess)
		coarse = append(coarse, excess)
	}
	for half, unpack := range []func(_, _, _ Op){
		func(a, b, to Op) { VPUNPCKLWD(a, b, to) }, func(a, b, to Op) { VPUNPCKHWD(a, b, to) },
	} {
		field := func(offset int) Mem { return Mem{Base: group, Disp: offset + 32*half} }
		first, rest := YMM(), YMM()
		unpack(coarse[2], coarse[1], rest)
		if len(w.fine) > 2 {
			VPMADDWD(w.quad, rest, rest)
		}
		VPMULLD(field(restScales), rest, rest)
		VPADDD(field(offsets), rest, rest)
		if w.planes {
			unpack(coarse[0], fine, first)
			VPMADDWD(field(firstScales), first, first)
		} else {
			unpack(fine, coarse[0], first)
		}
		VPADDD(base, first, first)
		VPADDD(rest, first, first)
		VMOVDQU(first, Mem{Base: to, Disp: 32 * half})
	}
}

// pick gathers one pair of cells for each feature of a group.
func pick(sources []source, group reg.Register, pair int, planes bool) (all source) {
	for i, from := range sources {
		var control Op = Mem{Base: group, Disp: picks + 32*(4*i+pair)}
		if planes && len(sources) < 4 { // a register is free
			held := YMM()
			VMOVDQU(control, held)
			control = held
		}
		picked := source{YMM(), YMM()}
		if planes {
			VPSHUFB(control, from.fine, picked.fine)
		}
		if i > 0 {
			VPOR(picked.fine, all.fine, all.fine)
		}
		VPSHUFB(control, from.coarse, picked.coarse)
		if i > 0 {
			VPOR(picked.coarse, all.coarse, all.coarse)
		} else {
			all = picked
		}
	}
	return all
}
