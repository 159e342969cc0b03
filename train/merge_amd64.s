//go:build !purego

#include "textflag.h"

// GATHER adds to total how eight numbers of a copy differ from the original's, and marks a difference in Y6.
#define GATHER(copied, original, total) \
	VMOVUPS copied, Y7; \
	VMOVUPS original, Y8; \
	VSUBPS  Y8, Y7, Y9; \
	VADDPS  Y9, total, total; \
	VXORPS  Y8, Y7, Y7; \
	VORPS   Y7, Y6, Y6

// ADVANCE turns the total change of eight weights into their new values.
#define ADVANCE(total, weights, velocity) \
	VMULPS  Y12, total, total; \
	VADDPS  velocity, total, Y7; \
	VMULPS  Y13, Y7, Y7; \
	VANDPS  Y11, Y7, Y8; \
	VCMPPS  $1, Y14, Y8, Y8; \
	VANDNPS Y7, Y8, Y7; \
	VMOVUPS Y7, velocity; \
	VADDPS  Y7, total, total; \
	VADDPS  weights, total, total

#define STORE_WEIGHTS(to) \
	VMOVUPS Y0, (to)(AX*4); \
	VMOVUPS Y1, 32(to)(AX*4)

#define STORE_SUMS(to) \
	VMOVUPS Y2, (to)(AX*8); \
	VMOVUPS Y3, 32(to)(AX*8); \
	VMOVUPS Y4, 64(to)(AX*8); \
	VMOVUPS Y5, 96(to)(AX*8)

// func mergeAVX2(t *mergedTable, from, to int, share, momentum, least float32)
TEXT ·mergeAVX2(SB), NOSPLIT, $0-36
	MOVQ         t+0(FP), BX
	MOVQ         from+8(FP), AX
	MOVQ         0(BX), SI          // weights
	MOVQ         24(BX), DI         // sums, or nil
	MOVQ         48(BX), R8         // velocity
	MOVQ         72(BX), R9         // copies
	IMUL3Q       $48, 80(BX), R10
	ADDQ         R9, R10            // their end
	VBROADCASTSS share+24(FP), Y12
	VBROADCASTSS momentum+28(FP), Y13
	VBROADCASTSS least+32(FP), Y14
	VPCMPEQD     Y11, Y11, Y11
	VPSRLD       $1, Y11, Y11       // all bits but the sign

block:
	VXORPS  Y0, Y0, Y0
	VXORPS  Y1, Y1, Y1
	VXORPS  Y2, Y2, Y2
	VXORPS  Y3, Y3, Y3
	VXORPS  Y4, Y4, Y4
	VXORPS  Y5, Y5, Y5
	VMOVUPS (R8)(AX*4), Y6
	VORPS   32(R8)(AX*4), Y6, Y6
	MOVQ    R9, CX

gather:
	MOVQ  0(CX), DX
	GATHER((DX)(AX*4), (SI)(AX*4), Y0)
	GATHER(32(DX)(AX*4), 32(SI)(AX*4), Y1)
	TESTQ DI, DI
	JZ    gathered
	MOVQ  24(CX), DX
	GATHER((DX)(AX*8), (DI)(AX*8), Y2)
	GATHER(32(DX)(AX*8), 32(DI)(AX*8), Y3)
	GATHER(64(DX)(AX*8), 64(DI)(AX*8), Y4)
	GATHER(96(DX)(AX*8), 96(DI)(AX*8), Y5)

gathered:
	ADDQ   $48, CX
	CMPQ   CX, R10
	JB     gather
	VPTEST Y6, Y6
	JZ     next

	ADVANCE(Y0, (SI)(AX*4), (R8)(AX*4))
	ADVANCE(Y1, 32(SI)(AX*4), 32(R8)(AX*4))
	STORE_WEIGHTS(SI)
	MOVQ   R9, CX
	TESTQ  DI, DI
	JZ     scatter
	VADDPS (DI)(AX*8), Y2, Y2
	VADDPS 32(DI)(AX*8), Y3, Y3
	VADDPS 64(DI)(AX*8), Y4, Y4
	VADDPS 96(DI)(AX*8), Y5, Y5
	STORE_SUMS(DI)

scatter:
	MOVQ  0(CX), DX
	STORE_WEIGHTS(DX)
	TESTQ DI, DI
	JZ    scattered
	MOVQ  24(CX), DX
	STORE_SUMS(DX)

scattered:
	ADDQ $48, CX
	CMPQ CX, R10
	JB   scatter

next:
	ADDQ $16, AX
	CMPQ AX, to+16(FP)
	JB   block
	VZEROUPPER
	RET
