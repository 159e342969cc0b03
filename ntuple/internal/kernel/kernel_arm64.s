//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// REQUEST prefetches two elements of 1<<shift bytes, whose indices are in R12 and R13.
#define REQUEST(table, shift, kind) \
	ADD  R12<<shift, table, R14; \
	ADD  R13<<shift, table, R15; \
	PRFM (R14), kind;            \
	PRFM (R15), kind

// func indexNEON(l *lookup, boards unsafe.Pointer, count int, bases, indices *uint32, table *float32)
TEXT ·indexNEON(SB), NOSPLIT, $0-48
	MOVD l+0(FP), R0
	MOVD boards+8(FP), R2
	MOVD count+16(FP), R4
	MOVD bases+24(FP), R5
	MOVD indices+32(FP), R6
	MOVD table+40(FP), R7
	MOVD lookup_boardBytes(R0), R3
	MOVD lookup_bytes(R0), R1
	MOVD lookup_groups(R0), R19
	LSL  $6, R19                   // the size of a row
	MOVD lookup_values(R0), R20
	MUL  R20, R19, R21             // the size of a byte's rows
	SUB  $1, R20

board:
	VLD1R.P 4(R5), [V16.S4]
	MOVD    lookup_rows(R0), R8
	MOVD    lookup_groups(R0), R9

group:
	VMOV V16.B16, V0.B16
	VMOV V16.B16, V1.B16
	VMOV V16.B16, V2.B16
	VMOV V16.B16, V3.B16
	MOVD R8, R12
	MOVD ZR, R13

row:
	MOVBU (R2)(R13), R11
	AND   R20, R11
	MADD  R19, R12, R11, R10
	VLD1  (R10), [V4.S4, V5.S4, V6.S4, V7.S4]
	VADD  V4.S4, V0.S4, V0.S4
	VADD  V5.S4, V1.S4, V1.S4
	VADD  V6.S4, V2.S4, V2.S4
	VADD  V7.S4, V3.S4, V3.S4
	ADD   R21, R12
	ADD   $1, R13
	CMP   R1, R13
	BNE   row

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
	ADD  $64, R8
	SUB  $1, R9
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
