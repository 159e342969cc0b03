//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA constants<>+0(SB)/4, $0x19191919 // the largest exponent
DATA constants<>+4(SB)/4, $1
GLOBL constants<>(SB), RODATA|NOPTR, $8

// Y0 to Y7 hold the first to the last cell of 32 lines.
#define MASK Y8
#define ALONG Y11
#define ACROSS Y12
#define ONE Y13
#define ZERO Y15

#define GATHER(k, cell) VPSHUFB (32*k)(BX), Y8, Y9; VPOR Y9, cell, cell

// PULLk drops cell k and moves those after it one place forward, in the lines of MASK.
#define PULL7 VPANDN Y7, MASK, Y7
#define PULL6 VPBLENDVB MASK, Y7, Y6, Y6; PULL7
#define PULL5 VPBLENDVB MASK, Y6, Y5, Y5; PULL6
#define PULL4 VPBLENDVB MASK, Y5, Y4, Y4; PULL5
#define PULL3 VPBLENDVB MASK, Y4, Y3, Y3; PULL4
#define PULL2 VPBLENDVB MASK, Y3, Y2, Y2; PULL3
#define PULL1 VPBLENDVB MASK, Y2, Y1, Y1; PULL2
#define PULL0 VPBLENDVB MASK, Y1, Y0, Y0; PULL1

#define EMPTY(cell) VPCMPEQB ZERO, cell, MASK

// MERGE raises cell where next is the same tile, sets MASK to those lines, and adds up
// the tiles that up and right make. In the other lines, a shift by 255 gives 0.
#define MERGE(next, cell) \
	VPCMPEQB  next, cell, MASK; \
	VPCMPGTB  ZERO, cell, Y9;   \
	VPAND     Y9, MASK, MASK;   \
	VPSUBB    MASK, cell, cell; \
	VPCMPEQB  ZERO, MASK, Y9;   \
	VPOR      cell, Y9, Y9;     \
	VPSRLDQ   $8, X9, X10;      \
	VPMOVZXBD X9, Y9;           \
	VPMOVZXBD X10, Y10;         \
	VPSLLVD   Y9, ONE, Y9;      \
	VPSLLVD   Y10, ONE, Y10;    \
	VPADDD    Y9, ALONG, ALONG; \
	VPADDD    Y10, ACROSS, ACROSS

#define SCATTER(move, low, high) \
	VPBROADCASTQ (8*move)(DX), Y8;        \
	VPSHUFB      (64*move)(BX), Y8, Y9;   \
	VPSHUFB      (64*move+32)(BX), Y8, Y8; \
	VPOR         Y9, low, low;            \
	VPOR         Y8, high, high

// STORE writes a move's afterstate, and shifts into BX whether it differs from the grid in Y8 and Y9.
#define STORE(move, low, high) \
	VMOVDQU low, (64+64*move)(DI);  \
	VMOVDQU high, (96+64*move)(DI); \
	VPXOR   Y8, low, low;           \
	VPXOR   Y9, high, high;         \
	VPOR    high, low, low;         \
	VPTEST  low, low;               \
	SETNE   CX;                     \
	LEAL    (CX)(BX*2), BX

#define CLEAR \
	VPXOR Y0, Y0, Y0; VPXOR Y1, Y1, Y1; VPXOR Y2, Y2, Y2; VPXOR Y3, Y3, Y3; \
	VPXOR Y4, Y4, Y4; VPXOR Y5, Y5, Y5; VPXOR Y6, Y6, Y6; VPXOR Y7, Y7, Y7

// func lookAVX2(s *shuffles, from *Grid, p *Position) bool
TEXT ·lookAVX2(SB), NOSPLIT, $256-25
	MOVQ s+0(FP), AX
	MOVQ from+8(FP), SI
	MOVQ p+16(FP), DI
	CLEAR
	VPXOR Y10, Y10, Y10
	MOVQ  AX, BX
	MOVQ  SI, DX
	MOVQ  shuffles_sources(AX), CX

source:
	VBROADCASTI128 (DX), Y8
	VPMAXUB        Y8, Y10, Y10
	GATHER(0, Y0); GATHER(1, Y1); GATHER(2, Y2); GATHER(3, Y3)
	GATHER(4, Y4); GATHER(5, Y5); GATHER(6, Y6); GATHER(7, Y7)
	ADDQ           $256, BX
	ADDQ           $16, DX
	DECQ           CX
	JNZ            source

	VPBROADCASTD constants<>+0(SB), Y9
	VPSUBUSB     Y9, Y10, Y10
	VPTEST       Y10, Y10
	SETEQ        ret+24(FP)
	JNE          done

	// Close the gaps, the last first.
	VPXOR ZERO, ZERO, ZERO
	EMPTY(Y6); PULL6
	EMPTY(Y5); PULL5
	EMPTY(Y4); PULL4
	EMPTY(Y3); PULL3
	EMPTY(Y2); PULL2
	EMPTY(Y1); PULL1
	EMPTY(Y0); PULL0

	VPBROADCASTD constants<>+4(SB), ONE
	VPXOR        ALONG, ALONG, ALONG
	VPXOR        ACROSS, ACROSS, ACROSS
	MERGE(Y1, Y0); PULL1
	MERGE(Y2, Y1); PULL2
	MERGE(Y3, Y2); PULL3
	MERGE(Y4, Y3); PULL4
	MERGE(Y5, Y4); PULL5
	MERGE(Y6, Y5); PULL6
	MERGE(Y7, Y6); PULL7

	VPUNPCKLDQ   ACROSS, ALONG, Y9
	VPUNPCKHDQ   ACROSS, ALONG, Y10
	VPADDD       Y10, Y9, Y9
	VEXTRACTI128 $1, Y9, X10
	VPADDD       X10, X9, X9
	VPSHUFD      $0x4e, X9, X10
	VPADDD       X10, X9, X9
	VMOVDQU      X9, 320(DI)        // Points

	MOVQ    SP, DX
	VMOVDQU Y0, 0(DX); VMOVDQU Y1, 32(DX); VMOVDQU Y2, 64(DX); VMOVDQU Y3, 96(DX)
	VMOVDQU Y4, 128(DX); VMOVDQU Y5, 160(DX); VMOVDQU Y6, 192(DX); VMOVDQU Y7, 224(DX)
	CLEAR
	LEAQ    shuffles_scatter(AX), BX
	MOVQ    shuffles_side(AX), CX

place:
	SCATTER(0, Y0, Y1); SCATTER(1, Y2, Y3); SCATTER(2, Y4, Y5); SCATTER(3, Y6, Y7)
	ADDQ $256, BX
	ADDQ $32, DX
	DECQ CX
	JNZ  place

	// Go copies a grid sixteen bytes at a time, and a wider load would wait for those stores.
	VMOVDQU     0(SI), X8
	VINSERTI128 $1, 16(SI), Y8, Y8
	VMOVDQU     32(SI), X9
	VINSERTI128 $1, 48(SI), Y9, Y9
	VMOVDQU     Y8, 0(DI)          // Board
	VMOVDQU     Y9, 32(DI)
	XORL        BX, BX
	STORE(3, Y6, Y7); STORE(2, Y4, Y5); STORE(1, Y2, Y3); STORE(0, Y0, Y1)
	MOVB        BX, 336(DI)        // Legal

done:
	VZEROUPPER
	RET
