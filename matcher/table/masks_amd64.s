//go:build !purego

#include "textflag.h"

// The portable twins in masks.go say what these functions compute.

#define SPLAT(byte, x, y) \
	MOVL         byte, AX; \
	VMOVD        AX, x;    \
	VPBROADCASTB x, y

// HALF classifies the 32 bytes at off(SI) into the low or high half of a chunk.
#define HALF(off, half) \
	VMOVDQU   off(SI), Y4;         \
	VPCMPEQB  (off+1)(SI), Y1, Y5; \
	VPCMPEQB  Y4, Y2, Y6;          \
	VPANDN    Y6, Y5, Y6;          \
	VPCMPEQB  Y4, Y1, Y5;          \
	VPOR      Y5, Y6, Y6;          \
	VPCMPEQB  Y4, Y0, Y5;          \
	VPOR      Y6, Y5, Y5;          \
	VPCMPEQB  Y4, Y3, Y4;          \
	VPMOVMSKB Y5, AX;              \
	VPMOVMSKB Y6, BX;              \
	VPMOVMSKB Y4, DX;              \
	MOVL      AX, (0+half)(DI);    \
	MOVL      BX, (8+half)(DI);    \
	MOVL      DX, (16+half)(DI)

// func classifyAVX2(chunks []chunk, text []byte, separator byte)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-49
	MOVQ    chunks_base+0(FP), DI
	MOVQ    chunks_len+8(FP), CX
	MOVQ    text_base+24(FP), SI
	MOVBLZX separator+48(FP), BX
	SPLAT(BX, X0, Y0)
	SPLAT($0x0a, X1, Y1)             // LF
	SPLAT($0x0d, X2, Y2)             // CR
	SPLAT($0x22, X3, Y3)             // quote
	JMP     test

loop:
	HALF(0, 0)
	HALF(32, 4)
	ADDQ $64, SI
	ADDQ $24, DI

test:
	SUBQ $1, CX
	JGE  loop
	VZEROUPPER
	RET

// func flattenBMI(ends, breaks []uint32, chunks []chunk) int
// func flattenAVX512(ends, breaks []uint32, chunks []chunk) int
//
// Counts differ from chunk to chunk, and a loop that stopped exactly would be
// mispredicted nearly every time. So both write a break and a group of ends
// whether or not there are as many; the next chunk overwrites the surplus.

// NEXT_CHUNK loads the mask of a chunk's ends into AX, and that of its breaks into BX.
#define NEXT_CHUNK \
	MOVQ 0(SI), AX; \
	MOVQ 8(SI), BX; \
	ADDQ $24, SI

// BREAKS writes the breaks in BX. It leaves the number of the ends in DX, and the place for them in R12.
#define BREAKS \
	LEAQ    (R11)(R9*4), R12; \
	POPCNTQ BX, DX;           \
	ADDQ    DX, R9;           \
nextBreak:                    \
	BLSMSKQ BX, DX;           \
	ANDQ    AX, DX;           \
	POPCNTQ DX, DX;           \
	LEAL    -1(R8)(DX*1), DX; \
	MOVL    DX, (R12);        \
	ADDQ    $4, R12;          \
	BLSRQ   BX, BX;           \
	JNZ     nextBreak;        \
	LEAQ    (DI)(R8*4), R12;  \
	POPCNTQ AX, DX;           \
	ADDQ    DX, R8

// END stores the offset of the lowest bit of AX at off(R12) and clears the bit.
#define END(off) \
	TZCNTQ AX, DX;  \
	BLSRQ  AX, AX;  \
	ADDL   R10, DX; \
	MOVL   DX, off(R12)

TEXT ·flattenBMI(SB), NOSPLIT, $0-80
	MOVQ ends_base+0(FP), DI
	MOVQ breaks_base+24(FP), R11
	MOVQ chunks_base+48(FP), SI
	MOVQ chunks_len+56(FP), CX
	XORL R8, R8 // ends written
	XORL R9, R9 // breaks written
	XORL R10, R10 // offset of the chunk
	JMP  test

loop:
	NEXT_CHUNK
	BREAKS

nextEnds:
	END(0); END(4); END(8); END(12); END(16); END(20)
	END(24); END(28); END(32); END(36); END(40); END(44)
	ADDQ  $48, R12
	TESTQ AX, AX
	JNZ   nextEnds
	ADDL  $64, R10

test:
	SUBQ $1, CX
	JGE  loop
	MOVQ R9, ret+72(FP)
	RET

// START_AVX512 sets the counts of the ends and the breaks that are written, R8 and R9, and the chunk's offset, Z1.
#define START_AVX512 \
	XORL         R8, R8;            \
	XORL         R9, R9;            \
	VMOVDQU8     ·countUp(SB), Z0; \
	VPXORD       Z1, Z1, Z1;        \
	MOVL         $64, AX;           \
	VPBROADCASTD AX, Z2

// ENDS_AVX512 writes the ends in K1, after BREAKS. It clears Z3 first since
// AMD's compress waits for its destination, though it zeroes it.
#define ENDS_AVX512 \
	VPXOR         X3, X3, X3;     \
	VPCOMPRESSB.Z Z0, K1, Z3;     \
nextEnds:                         \
	VPMOVZXBD     X3, Z4;         \
	VPADDD        Z1, Z4, Z4;     \
	VMOVDQU32     Z4, (R12);      \
	VALIGND       $4, Z3, Z3, Z3; \
	ADDQ          $64, R12;       \
	SUBQ          $16, DX;        \
	JG            nextEnds;       \
	VPADDD        Z2, Z1, Z1

TEXT ·flattenAVX512(SB), NOSPLIT, $0-80
	MOVQ ends_base+0(FP), DI
	MOVQ breaks_base+24(FP), R11
	MOVQ chunks_base+48(FP), SI
	MOVQ chunks_len+56(FP), CX
	START_AVX512
	JMP  test

loop:
	NEXT_CHUNK
	KMOVQ AX, K1
	BREAKS
	ENDS_AVX512

test:
	SUBQ $1, CX
	JGE  loop
	VZEROUPPER
	MOVQ R9, ret+72(FP)
	RET

// The immediate operand of VPCMPB.
#define IS_UNEQUAL $4

// func findEndsAVX512(ends, breaks []uint32, text []byte, separator byte) int
//
// This is classify and then flatten, for some whole chunks of text and one byte more.
TEXT ·findEndsAVX512(SB), NOSPLIT, $0-88
	MOVQ    ends_base+0(FP), DI
	MOVQ    breaks_base+24(FP), R11
	MOVQ    text_base+48(FP), SI
	MOVQ    text_len+56(FP), CX
	MOVBLZX separator+72(FP), BX
	SPLAT(BX, X6, Z6)
	SPLAT($0x0a, X7, Z7)             // LF
	SPLAT($0x0d, X8, Z8)             // CR
	START_AVX512
	JMP     test

loop:
	VMOVDQU8 (SI), Z5
	VPCMPEQB Z5, Z8, K3
	VPCMPB   IS_UNEQUAL, 1(SI), Z7, K3, K3
	VPCMPEQB Z5, Z7, K2
	KORQ     K3, K2, K2
	VPCMPEQB Z5, Z6, K1
	KORQ     K2, K1, K1
	KMOVQ    K1, AX
	KMOVQ    K2, BX
	ADDQ     $64, SI
	BREAKS
	ENDS_AVX512

test:
	SUBQ $64, CX
	JGE  loop
	VZEROUPPER
	MOVQ R9, ret+80(FP)
	RET
