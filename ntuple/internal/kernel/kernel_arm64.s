//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// REQUEST prefetches two elements of 1<<shift bytes, whose indices are in R12 and R13.
#define REQUEST(table, shift, kind) \
	ADD  R12<<shift, table, R14; \
	ADD  R13<<shift, table, R15; \
	PRFM (R14), kind;            \
	PRFM (R15), kind

// func indexNEON(terms *term, termCount int, boards unsafe.Pointer, boardBytes, count int, bases, indices *uint32, table *float32)
TEXT ·indexNEON(SB), NOSPLIT, $0-64
	MOVD terms+0(FP), R0
	MOVD termCount+8(FP), R1
	MOVD boards+16(FP), R2
	MOVD boardBytes+24(FP), R3
	MOVD count+32(FP), R4
	MOVD bases+40(FP), R5
	MOVD indices+48(FP), R6
	MOVD table+56(FP), R7

board:
	VLD1R.P 4(R5), [V16.S4]
	MOVD    R0, R8
	MOVD    R1, R9

group:
	VMOV V16.B16, V0.B16
	VMOV V16.B16, V1.B16
	VMOV V16.B16, V2.B16
	VMOV V16.B16, V3.B16

term:
	MOVD  term_rows(R8), R10
	MOVHU term_at(R8), R11
	MOVBU term_mask(R8), R12
	MOVBU term_last(R8), R13
	MOVBU (R2)(R11), R11
	AND   R12, R11
	ADD   R11<<6, R10
	VLD1  (R10), [V4.S4, V5.S4, V6.S4, V7.S4]
	VADD  V4.S4, V0.S4, V0.S4
	VADD  V5.S4, V1.S4, V1.S4
	VADD  V6.S4, V2.S4, V2.S4
	VADD  V7.S4, V3.S4, V3.S4
	ADD   $term__size, R8
	SUB   $1, R9
	CBZ   R13, term

	MOVD   R6, R10
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R6)
	CBZ    R7, next

request:
	LDPW.P 8(R10), (R12, R13)
	REQUEST(R7, 2, PLDL1KEEP)
	LDPW.P 8(R10), (R12, R13)
	REQUEST(R7, 2, PLDL1KEEP)
	CMP    R6, R10
	BNE    request

next:
	CBNZ R9, group
	ADD  R3, R2
	SUB  $1, R4
	CBNZ R4, board
	RET

// func claim(weights, sums *float32, indices *uint32, length int)
TEXT ·claim(SB), NOSPLIT, $0-32
	MOVD weights+0(FP), R0
	MOVD sums+8(FP), R1
	MOVD indices+16(FP), R2
	MOVD length+24(FP), R3

pair:
	LDPW.P 8(R2), (R12, R13)
	REQUEST(R0, 2, PSTL1KEEP)
	CBZ    R1, next
	REQUEST(R1, 3, PSTL1KEEP)

next:
	SUB  $2, R3
	CBNZ R3, pair
	RET
