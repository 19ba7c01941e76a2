#include "go_asm.h"
#include "textflag.h"

// The numbers from 32 down to 1.
DATA countdown<>+0(SB)/8, $0x191a1b1c1d1e1f20
DATA countdown<>+8(SB)/8, $0x1112131415161718
DATA countdown<>+16(SB)/8, $0x090a0b0c0d0e0f10
DATA countdown<>+24(SB)/8, $0x0102030405060708
GLOBL countdown<>(SB), RODATA|NOPTR, $32

// A shuffle that gives each of four RGB pixels a fourth byte of zero.
DATA widen<>+0(SB)/8, $0x8005040380020100
DATA widen<>+8(SB)/8, $0x800b0a0980080706
GLOBL widen<>(SB), RODATA|NOPTR, $16

#define SUM_QUADS(Y, X, R) \
	VEXTRACTI128 $1, Y, X0; \
	VPADDQ       X0, X, X;  \
	VPSRLDQ      $8, X, X0; \
	VPADDQ       X0, X, X;  \
	VMOVQ        X, R

// func adlerSums(data []byte) (plain, weighted uint64)
TEXT ·adlerSums(SB), NOSPLIT, $0-40
	MOVQ     data_base+0(FP), SI
	MOVQ     data_len+8(FP), CX
	ADDQ     SI, CX
	VPXOR    Y1, Y1, Y1             // the sum so far
	VPXOR    Y2, Y2, Y2             // the sum of Y1 before each block
	VPXOR    Y3, Y3, Y3             // the weighted sums within the blocks
	VPXOR    Y4, Y4, Y4
	VMOVDQU  countdown<>(SB), Y5
	VPCMPEQW Y6, Y6, Y6
	VPSRLW   $15, Y6, Y6            // ones
	JMP      test

block:
	VMOVDQU    (SI), Y0
	VPADDQ     Y1, Y2, Y2
	VPSADBW    Y4, Y0, Y7
	VPADDQ     Y7, Y1, Y1
	VPMADDUBSW Y5, Y0, Y0
	VPMADDWD   Y6, Y0, Y0
	VPADDD     Y0, Y3, Y3
	ADDQ       $32, SI

test:
	CMPQ SI, CX
	JB   block

	VPSLLQ     $5, Y2, Y2
	VPUNPCKLDQ Y4, Y3, Y0
	VPUNPCKHDQ Y4, Y3, Y3
	VPADDQ     Y0, Y2, Y2
	VPADDQ     Y3, Y2, Y2
	SUM_QUADS(Y1, X1, AX)
	SUM_QUADS(Y2, X2, BX)
	MOVQ       AX, plain+24(FP)
	MOVQ       BX, weighted+32(FP)
	VZEROUPPER
	RET

// func upBlocks(row, above, residue []byte)
TEXT ·upBlocks(SB), NOSPLIT, $0-72
	MOVQ           row_base+0(FP), DI
	MOVQ           row_len+8(FP), CX
	MOVQ           above_base+24(FP), BX
	MOVQ           residue_base+48(FP), SI
	VBROADCASTI128 widen<>(SB), Y1
	XORQ           AX, AX
	JMP            test

block:
	VMOVDQU     (SI), X0
	VINSERTI128 $1, 12(SI), Y0, Y0
	VPSHUFB     Y1, Y0, Y0
	VPADDB      (BX)(AX*1), Y0, Y0
	VMOVDQU     Y0, (DI)(AX*1)
	ADDQ        $24, SI
	ADDQ        $32, AX

test:
	CMPQ AX, CX
	JB   block
	VZEROUPPER
	RET

// PAETH is paethByte for the channels of one pixel, each in a 16-bit lane. X0 is left, and X1 corner.
#define PAETH(at) \
	VMOVD     at(BX)(AX*1), X2; \
	VPMOVZXBW X2, X2;           \
	VMOVD     (SI), X3;         \
	VPMOVZXBW X3, X3;           \
	ADDQ      R8, SI;           \
	VPADDW    X1, X1, X4;       \
	VPSUBW    X2, X1, X5;       \
	VPADDW    X5, X4, X4;       \
	VPSUBW    X0, X4, X4;       \
	VPMINSW   X0, X2, X5;       \
	VPMAXSW   X0, X2, X6;       \
	VPCMPGTW  X4, X6, X7;       \
	VPCMPGTW  X5, X4, X4;       \
	VPBLENDVB X7, X1, X5, X5;   \
	VPBLENDVB X4, X5, X6, X0;   \
	VPADDB    X3, X0, X0;       \
	VMOVDQA   X2, X1;           \
	VPACKUSWB X0, X0, X3;       \
	VPOR      X8, X3, X3;       \
	VMOVD     X3, at(DI)(AX*1)

// func paethBlocks(row, above, residue []byte, channels int, alpha uint32)
TEXT ·paethBlocks(SB), NOSPLIT, $0-84
	MOVQ  row_base+0(FP), DI
	MOVQ  row_len+8(FP), CX
	MOVQ  above_base+24(FP), BX
	MOVQ  residue_base+48(FP), SI
	MOVQ  channels+72(FP), R8
	MOVL  alpha+80(FP), R9        // left
	MOVL  R9, R10                 // corner
	VMOVD R9, X8
	XORQ  AX, AX
	JMP   test

block:
	// Zeros repeat the row above where left equals corner. The two halves overlap in RGB.
	VMOVDQU (SI), X2
	VPOR    -16(SI)(R8*8), X2, X2
	VPTEST  X2, X2
	JNZ     pixels
	CMPL    R9, R10
	JNE     pixels
	VMOVDQU (BX)(AX*1), Y2
	VMOVDQU Y2, (DI)(AX*1)
	MOVL    28(BX)(AX*1), R9
	MOVL    R9, R10
	LEAQ    (SI)(R8*8), SI
	ADDQ    $32, AX
	JMP     test

pixels:
	VMOVD     R9, X0
	VPMOVZXBW X0, X0
	VMOVD     R10, X1
	VPMOVZXBW X1, X1
	PAETH(0)
	PAETH(4)
	PAETH(8)
	PAETH(12)
	PAETH(16)
	PAETH(20)
	PAETH(24)
	PAETH(28)
	VMOVD     X3, R9
	MOVL      28(BX)(AX*1), R10
	ADDQ      $32, AX

test:
	CMPQ AX, CX
	JB   block
	VZEROUPPER
	RET
