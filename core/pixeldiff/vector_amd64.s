#include "textflag.h"

// A permutation that gives each pixel the place of the next.
DATA onward<>+0(SB)/8, $0x0000000000000007
DATA onward<>+8(SB)/8, $0x0000000200000001
DATA onward<>+16(SB)/8, $0x0000000400000003
DATA onward<>+24(SB)/8, $0x0000000600000005
GLOBL onward<>(SB), RODATA|NOPTR, $32

// SPREAD fills a register with one 32-bit value.
#define SPREAD(value, X, Y) \
	MOVL         value, DX; \
	VMOVD        DX, X;     \
	VPBROADCASTD X, Y

// OPAQUE sets the carry flag if all pixels of a register are opaque. It uses Y0.
#define OPAQUE(Y) \
	VPCMPEQD Y0, Y0, Y0;  \
	VPSLLD   $24, Y0, Y0; \
	VPTEST   Y0, Y

// DISTANCE turns B into the largest difference of a channel from A, for each pixel. It uses Y0.
#define DISTANCE(A, B) \
	VPSUBUSB A, B, Y0;   \
	VPSUBUSB B, A, B;    \
	VPOR     Y0, B, B;   \
	VPSLLD   $16, B, Y0; \
	VPMAXUB  Y0, B, B;   \
	VPSLLD   $8, B, Y0;  \
	VPMAXUB  Y0, B, B;   \
	VPSRLD   $24, B, B

// BEYOND puts a bit into a word, from bit CX on, for each pixel whose value is above the limit.
#define BEYOND(values, limit, word) \
	VPCMPGTD  limit, values, Y0; \
	VMOVMSKPS Y0, DX;            \
	SHLQ      CX, DX;            \
	ORQ       DX, word

// func unequalBlocks(a, b []byte, floor int) (word uint64, opaque bool)
TEXT ·unequalBlocks(SB), NOSPLIT, $0-65
	MOVQ     a_base+0(FP), SI
	MOVQ     a_len+8(FP), R8
	SHRQ     $2, R8
	MOVQ     b_base+24(FP), DI
	MOVQ     floor+48(FP), AX
	SPREAD(AX, X3, Y3)
	VPCMPEQD Y4, Y4, Y4            // the bits that all pixels have
	XORQ     AX, AX
	XORQ     CX, CX
	JMP      test

block:
	VMOVDQU (SI)(CX*4), Y1
	VMOVDQU (DI)(CX*4), Y2
	VPAND   Y1, Y4, Y4
	VPAND   Y2, Y4, Y4
	DISTANCE(Y1, Y2)
	BEYOND(Y2, Y3, AX)
	ADDQ    $8, CX

test:
	CMPQ  CX, R8
	JB    block
	MOVQ  AX, word+56(FP)
	OPAQUE(Y4)
	SETCS opaque+64(FP)
	VZEROUPPER
	RET

// LUMA turns pixels into their brightness. It uses Y0, and the constants in Y5 to Y7.
#define LUMA(Y) \
	VPSRLW   $8, Y, Y0;  \
	VPAND    Y5, Y, Y;   \
	VPMADDWD Y6, Y, Y;   \
	VPMADDWD Y7, Y0, Y0; \
	VPADDD   Y0, Y, Y;   \
	VPSRLD   $8, Y, Y

// func edgeBlocks(row, above []byte, threshold int) (rising, across uint32, opaque bool)
TEXT ·edgeBlocks(SB), NOSPLIT, $0-65
	MOVQ     row_base+0(FP), SI
	MOVQ     row_len+8(FP), R8
	SHRQ     $2, R8
	MOVQ     above_base+24(FP), DI
	MOVQ     threshold+48(FP), AX
	SPREAD(AX, X3, Y3)
	VPCMPEQD Y4, Y4, Y4                // the bits that all pixels have
	VPSRLW   $8, Y4, Y5
	SPREAD($(29<<16|77), X6, Y6)
	SPREAD($150, X7, Y7)
	VMOVDQU  onward<>(SB), Y8
	VMOVDQA  Y5, Y9                    // left of the first pixel: lighter than any
	XORQ     AX, AX
	XORQ     BX, BX
	XORQ     CX, CX
	JMP      test

block:
	VMOVDQU  (SI)(CX*4), Y1
	VMOVDQU  (DI)(CX*4), Y2
	VPAND    Y1, Y4, Y4
	VPAND    Y2, Y4, Y4
	LUMA(Y1)
	LUMA(Y2)
	VPSUBD   Y1, Y2, Y2
	VPABSD   Y2, Y2
	BEYOND(Y2, Y3, BX)
	VPERMD   Y1, Y8, Y10
	VPBLENDD $1, Y9, Y10, Y2
	VMOVDQA  Y10, Y9
	VPSUBD   Y2, Y1, Y1
	BEYOND(Y1, Y3, AX)
	ADDQ     $8, CX

test:
	CMPQ  CX, R8
	JB    block
	MOVL  AX, rising+56(FP)
	MOVL  BX, across+60(FP)
	OPAQUE(Y4)
	SETCS opaque+64(FP)
	VZEROUPPER
	RET

// func gainBlocks(gains []int32, row, left, right []byte) int
TEXT ·gainBlocks(SB), NOSPLIT, $0-104
	MOVQ gains_base+0(FP), DI
	MOVQ gains_len+8(FP), R8
	MOVQ row_base+24(FP), SI
	MOVQ left_base+48(FP), AX
	MOVQ right_base+72(FP), BX
	XORQ CX, CX
	JMP  test

block:
	VMOVDQU (SI)(CX*4), Y1
	VMOVDQU (AX)(CX*4), Y2
	VMOVDQU (BX)(CX*4), Y3
	VPAND   Y1, Y2, Y4
	VPAND   Y3, Y4, Y4
	OPAQUE(Y4)
	JCC     done
	DISTANCE(Y1, Y2)
	DISTANCE(Y1, Y3)
	VPSUBD  Y2, Y3, Y3
	VPADDD  (DI)(CX*4), Y3, Y3
	VMOVDQU Y3, (DI)(CX*4)
	ADDQ    $8, CX

test:
	CMPQ CX, R8
	JB   block

done:
	MOVQ CX, ret+96(FP)
	VZEROUPPER
	RET

// WIDEN takes the row at SI into the range from X0 to X1, as two overlapping fours, and goes on to the next.
#define WIDEN \
	VMOVDQU (SI), X2;   \
	VMOVDQU 4(SI), X3;  \
	VPMINUB X2, X3, X4; \
	VPMAXUB X2, X3, X3; \
	VPMINUB X4, X0, X0; \
	VPMAXUB X3, X1, X1; \
	ADDQ    AX, SI

#define FOLD(order) \
	VPSHUFD order, X0, X2; \
	VPSHUFD order, X1, X3; \
	VPMINUB X2, X0, X0;    \
	VPMAXUB X3, X1, X1

// func rangeOfSquare(pix []byte, stride int) (low, high pixel)
TEXT ·rangeOfSquare(SB), NOSPLIT, $0-40
	MOVQ     pix_base+0(FP), SI
	MOVQ     stride+24(FP), AX
	VPCMPEQB X0, X0, X0
	VPXOR    X1, X1, X1
	WIDEN
	WIDEN
	WIDEN
	WIDEN
	WIDEN
	FOLD($0x4e)
	FOLD($0xb1)
	VMOVD    X0, AX
	VMOVD    X1, BX
	MOVL     AX, low+32(FP)
	MOVL     BX, high+36(FP)
	RET
