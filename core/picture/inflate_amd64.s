#include "go_asm.h"
#include "textflag.h"

#define F     R8
#define IN    SI
#define LAST  R9  // the last place in the input from which two refills can read
#define OUT   DI
#define FULL  R10
#define BITS  R11
#define COUNT R12 // only its lowest byte counts, so a whole code may be subtracted
#define CODE  AX
#define SIZE  BX  // of a match
#define FROM  R13

#define QUICK(table, into) \
	MOVL BITS, into;                            \
	ANDL $((1<<const_quickBits)-1), into;       \
	MOVL (table+huffman_quick)(F)(into*4), into

#define LONG(table, into) \
	MOVL BITS, into;                           \
	ANDL $((1<<const_longestCode)-1), into;    \
	MOVL (table+huffman_long)(F)(into*4), into

#define USE(code) \
	SHRXQ code, BITS, BITS; \
	SUBL  code, COUNT

// VALUE uses a code and the bits that add to it, and leaves their sum in its place.
#define VALUE(code) \
	USE(code);            \
	MOVL  code, CX;       \
	SHRL  $8, CX;         \
	ANDL  $15, CX;        \
	BZHIQ CX, BITS, DX;   \
	USE(CX);              \
	SHRL  $16, code;      \
	ADDL  DX, code

#define LITERAL \
	USE(CODE);                    \
	SHRL $16, CODE;               \
	MOVB CODE, (OUT);             \
	INCQ OUT;                     \
	QUICK(inflater_lengths, CODE)

#define REFILL \
	SHLXQ COUNT, (IN), DX; \
	ORQ   DX, BITS;        \
	MOVL  COUNT, DX;       \
	NOTL  DX;              \
	ANDL  $56, DX;         \
	SHRL  $3, DX;          \
	ADDQ  DX, IN;          \
	ORL   $56, COUNT

// func symbolsWith(f *inflater, full int, periods *[32][64]byte) (ok bool)
TEXT ·symbolsWith(SB), NOSPLIT, $0-25
	MOVQ  f+0(FP), F
	MOVQ  (inflater_bitReader+bitReader_in)(F), IN
	MOVQ  (inflater_bitReader+bitReader_in+8)(F), LAST
	LEAQ  -16(IN)(LAST*1), LAST
	ADDQ  (inflater_bitReader+bitReader_at)(F), IN
	MOVQ  (inflater_bitReader+bitReader_bits)(F), BITS
	MOVQ  (inflater_bitReader+bitReader_count)(F), COUNT
	MOVQ  inflater_out(F), OUT
	MOVQ  full+8(FP), FULL
	ADDQ  OUT, FULL
	ADDQ  inflater_made(F), OUT
	MOVB  $1, ok+24(FP)
	CMPQ  IN, LAST
	JHI   done
	REFILL
	QUICK(inflater_lengths, CODE)

	// CODE is looked up ahead, from the 11 bits or more that each path leaves.
next:
	CMPQ  IN, LAST
	JHI   done
	CMPQ  OUT, FULL
	JCC   done
	REFILL
	TESTL $const_isLiteral, CODE
	JZ    other
	LITERAL
	TESTL $const_isLiteral, CODE
	JZ    refill
	LITERAL
	TESTL $const_isLiteral, CODE
	JZ    refill
	LITERAL
	TESTL $const_isLiteral, CODE
	JZ    refill
	LITERAL
	JMP   next

refill:
	REFILL

other:
	TESTL $(const_isLong|const_isEnd|const_isUnused), CODE
	JNZ   rare

match:
	MOVL  CODE, SIZE
	VALUE(SIZE)
	QUICK(inflater_distance, FROM)
	TESTL $(const_isLong|const_isUnused), FROM
	JNZ   rareDistance

distance:
	VALUE(FROM)
	QUICK(inflater_lengths, CODE)
	MOVQ FROM, CX              // how far back
	NEGQ FROM
	ADDQ OUT, FROM
	CMPQ FROM, inflater_out(F)
	JCS  bad
	MOVQ OUT, DX
	ADDQ SIZE, OUT
	CMPQ CX, $32
	JCS  near

far:
	VMOVDQU (FROM), Y0
	VMOVDQU Y0, (DX)
	ADDQ    $32, FROM
	ADDQ    $32, DX
	CMPQ    DX, OUT
	JCS     far
	JMP     next

near:
	// The match may overlap itself. Its first 32 bytes are a shuffle of the period, and so are those a whole number of periods on.
	VBROADCASTI128 (FROM), Y0
	VBROADCASTI128 16(FROM), Y2
	MOVQ           periods+16(FP), FROM
	MOVQ           CX, SIZE
	SHLQ           $6, SIZE
	VMOVDQU        (FROM)(SIZE*1), Y3
	MOVBQZX        32(FROM)(SIZE*1), CX
	VPSHUFB        Y3, Y0, Y0
	VPSHUFB        Y3, Y2, Y2
	VPSLLW         $3, Y3, Y3
	VPBLENDVB      Y3, Y2, Y0, Y0

period:
	VMOVDQU Y0, (DX)
	ADDQ    CX, DX
	CMPQ    DX, OUT
	JCS     period
	JMP     next

rare:
	TESTL $const_isLong, CODE
	JZ    done
	LONG(inflater_lengths, CODE)
	TESTL $(const_isEnd|const_isUnused), CODE
	JNZ   done
	TESTL $const_isLiteral, CODE
	JZ    match
	LITERAL
	JMP   next

rareDistance:
	TESTL $const_isLong, FROM
	JZ    bad
	LONG(inflater_distance, FROM)
	TESTL $const_isUnused, FROM
	JZ    distance

bad:
	MOVB $0, ok+24(FP)

done:
	SUBQ    (inflater_bitReader+bitReader_in)(F), IN
	MOVQ    IN, (inflater_bitReader+bitReader_at)(F)
	MOVQ    BITS, (inflater_bitReader+bitReader_bits)(F)
	MOVBQZX COUNT, COUNT
	MOVQ    COUNT, (inflater_bitReader+bitReader_count)(F)
	SUBQ    inflater_out(F), OUT
	MOVQ    OUT, inflater_made(F)
	VZEROUPPER
	RET
