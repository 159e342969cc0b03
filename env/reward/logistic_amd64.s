//go:build !purego

#include "textflag.h"

#define UPPER X4
#define LOWER X5
#define LOG2E X6
#define ROUNDER X7
#define ONE X8
#define C1 X9
#define C2 X10
#define C3 X11
#define C4 X12
#define C5 X13
#define HIGH X14
#define SPAN X15

// This is func logistic, step by step.

// func logisticAVX(outputs *float32, count int, terms *float32, high, span float32)
TEXT ·logisticAVX(SB), NOSPLIT, $0-32
	MOVQ         outputs+0(FP), AX
	MOVQ         count+8(FP), CX
	MOVQ         terms+16(FP), BX
	VBROADCASTSS 0(BX), UPPER
	VBROADCASTSS 4(BX), LOWER
	VBROADCASTSS 8(BX), LOG2E
	VBROADCASTSS 12(BX), ROUNDER
	VBROADCASTSS 16(BX), ONE
	VBROADCASTSS 20(BX), C1
	VBROADCASTSS 24(BX), C2
	VBROADCASTSS 28(BX), C3
	VBROADCASTSS 32(BX), C4
	VBROADCASTSS 36(BX), C5
	VBROADCASTSS high+24(FP), HIGH
	VBROADCASTSS span+28(FP), SPAN

next:
	VMINPS  (AX), UPPER, X0 // in this order, a NaN stays one
	VMAXPS  X0, LOWER, X0
	VMULPS  LOG2E, X0, X0   // x
	VADDPS  ROUNDER, X0, X1 // k
	VSUBPS  ROUNDER, X1, X2
	VSUBPS  X2, X0, X0      // f
	VMULPS  C5, X0, X2
	VADDPS  C4, X2, X2
	VMULPS  X0, X0, X3
	VMULPS  X3, X2, X2
	VMULPS  C3, X0, X3
	VADDPS  C2, X3, X3
	VADDPS  X3, X2, X2
	VMULPS  X0, X0, X3
	VMULPS  X3, X2, X2
	VMULPS  C1, X0, X0
	VADDPS  ONE, X0, X0
	VADDPS  X2, X0, X0      // power
	VPSLLD  $23, X1, X1
	VPADDD  X1, X0, X0      // exp
	VADDPS  ONE, X0, X0
	VDIVPS  X0, SPAN, X0
	VSUBPS  X0, HIGH, X0
	VMOVUPS X0, (AX)
	ADDQ    $16, AX
	SUBQ    $4, CX
	JG      next
	RET
