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
	MOVL      DX, (16+half)(DI);   \
	ORL       DX, R8

// func classifyAVX2(chunks []chunk, text []byte, separator byte) bool
TEXT ·classifyAVX2(SB), NOSPLIT, $0-57
	MOVQ    chunks_base+0(FP), DI
	MOVQ    chunks_len+8(FP), CX
	MOVQ    text_base+24(FP), SI
	MOVBLZX separator+48(FP), BX
	SPLAT(BX, X0, Y0)
	SPLAT($0x0a, X1, Y1)             // LF
	SPLAT($0x0d, X2, Y2)             // CR
	SPLAT($0x22, X3, Y3)             // quote
	XORL    R8, R8                   // every quote seen
	JMP     test

loop:
	HALF(0, 0)
	HALF(32, 4)
	ADDQ $64, SI
	ADDQ $24, DI

test:
	SUBQ  $1, CX
	JGE   loop
	VZEROUPPER
	TESTL R8, R8
	SETNE ret+56(FP)
	RET

// func flattenBMI(ends, breaks []uint32, chunks []chunk) int
// func flattenAVX512(ends, breaks []uint32, chunks []chunk) int
//
// Counts differ from chunk to chunk, and a loop that stopped exactly would be
// mispredicted nearly every time. So both write a break and a group of ends
// whether or not there are as many; the next chunk overwrites the surplus.

// BREAKS writes a chunk's breaks. It leaves the mask of its ends in AX, their
// number in DX and the place for them in R12.
#define BREAKS \
	MOVQ    0(SI), AX;        \
	MOVQ    8(SI), BX;        \
	ADDQ    $24, SI;          \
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

TEXT ·flattenAVX512(SB), NOSPLIT, $0-80
	MOVQ ends_base+0(FP), DI
	MOVQ breaks_base+24(FP), R11
	MOVQ chunks_base+48(FP), SI
	MOVQ chunks_len+56(FP), CX
	XORL R8, R8 // ends written
	XORL R9, R9 // breaks written
	VMOVDQU8     ·countUp(SB), Z0
	VPXORD       Z1, Z1, Z1       // offset of the chunk
	MOVL         $64, AX
	VPBROADCASTD AX, Z2
	JMP          test

loop:
	BREAKS
	KMOVQ         AX, K1
	VPXOR         X3, X3, X3 // AMD's compress waits for its destination, though it zeroes it
	VPCOMPRESSB.Z Z0, K1, Z3

nextEnds:
	VPMOVZXBD X3, Z4
	VPADDD    Z1, Z4, Z4
	VMOVDQU32 Z4, (R12)
	VALIGND   $4, Z3, Z3, Z3
	ADDQ      $64, R12
	SUBQ      $16, DX
	JG        nextEnds
	VPADDD    Z2, Z1, Z1

test:
	SUBQ $1, CX
	JGE  loop
	VZEROUPPER
	MOVQ R9, ret+72(FP)
	RET
