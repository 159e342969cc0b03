//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA constants<>+0(SB)/4, $0x0f0f0f0f
DATA constants<>+4(SB)/4, $0x10011001 // weighs two cells into a byte
DATA constants<>+8(SB)/4, $1
GLOBL constants<>(SB), RODATA|NOPTR, $12

// A to D hold the first to the last cell of sixteen lines.
#define A X0
#define B X1
#define C X2
#define D X3
#define MASK X4
#define ZERO X15
#define FIFTEEN X7

// PULL moves next into cell in the lines of MASK.
#define PULL(next, cell) VPBLENDVB MASK, next, cell, cell

// MERGE raises cell where next is the same tile, sets MASK to those lines, and made to the new exponents.
#define MERGE(next, cell, made) \
	VPCMPEQB next, cell, MASK; \
	VPCMPGTB ZERO, cell, made; \
	VPAND    made, MASK, MASK; \
	VPSUBB   MASK, cell, cell; \
	VPAND    MASK, cell, made; \
	VPMINUB  FIFTEEN, cell, cell

// func lookAVX2(s *shuffles, b Board, p *Position)
TEXT ·lookAVX2(SB), NOSPLIT, $0-24
	MOVQ         s+0(FP), AX
	MOVQ         p+16(FP), DI
	VPBROADCASTQ b+8(FP), Y8
	VPBROADCASTD constants<>+0(SB), FIFTEEN
	VPXOR        ZERO, ZERO, ZERO
	VPSRLW       $4, X8, D
	VPUNPCKLBW   D, X8, D
	VPAND        FIFTEEN, D, D
	VPSHUFB      0(AX), D, A
	VPSHUFB      16(AX), D, B
	VPSHUFB      32(AX), D, C
	VPSHUFB      48(AX), D, D

	// Close the gaps, the last first.
	VPCMPEQB ZERO, C, MASK
	PULL(D, C)
	VPANDN   D, MASK, D
	VPCMPEQB ZERO, B, MASK
	PULL(C, B)
	PULL(D, C)
	VPANDN   D, MASK, D
	VPCMPEQB ZERO, A, MASK
	PULL(B, A)
	PULL(C, B)
	PULL(D, C)
	VPANDN   D, MASK, D

	MERGE(B, A, X9)
	PULL(C, B)
	PULL(D, C)
	VPANDN D, MASK, D
	MERGE(C, B, X10)
	PULL(D, C)
	VPANDN D, MASK, D
	MERGE(D, C, X11)
	VPANDN D, MASK, D

	// Sort the cells by move, and pack each move's into a board.
	VPUNPCKLDQ   B, A, X4
	VPUNPCKHDQ   B, A, X0
	VPUNPCKLDQ   D, C, X5
	VPUNPCKHDQ   D, C, X2
	VINSERTI128  $1, X0, Y4, Y4
	VINSERTI128  $1, X2, Y5, Y5
	VPUNPCKLQDQ  Y5, Y4, Y0
	VPUNPCKHQDQ  Y5, Y4, Y1
	VPSHUFB      shuffles_scatter(AX), Y0, Y0
	VPSHUFB      shuffles_scatter+32(AX), Y1, Y1
	VPBROADCASTD constants<>+4(SB), Y2
	VPMADDUBSW   Y2, Y0, Y0
	VPMADDUBSW   Y2, Y1, Y1
	VPACKUSWB    Y1, Y0, Y0
	VMOVQ        X8, 0(DI)    // Board
	VMOVDQU      Y0, 8(DI)    // After
	VPCMPEQQ     Y8, Y0, Y0
	VMOVMSKPD    Y0, BX
	XORL         $15, BX
	MOVB         BX, 56(DI)   // Legal

	// Add up the tiles that up and right make. No line makes one in both its second and its third cell.
	VPOR         X11, X10, X10
	VPBROADCASTD constants<>+8(SB), Y2
	VPMOVZXBD    X9, Y9
	VPMOVZXBD    X10, Y10
	VPSLLVD      Y9, Y2, Y9
	VPSLLVD      Y10, Y2, Y10
	VPANDN       Y9, Y2, Y9
	VPANDN       Y10, Y2, Y10
	VPADDD       Y10, Y9, Y9
	VEXTRACTI128 $1, Y9, X10
	VPUNPCKLDQ   X10, X9, X0
	VPUNPCKHDQ   X10, X9, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VMOVDQU      X0, 40(DI)   // Points
	VZEROUPPER
	RET
