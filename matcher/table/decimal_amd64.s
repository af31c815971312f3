//go:build !purego

#include "textflag.h"

// func plainNumbersAVX2(values []float64, text []byte, ends []uint32, rows []row, column int)
//
// plainNumbersPortable says what this computes, and plainNumber how. The
// sixteen decimals go through one vector instead of two words.
TEXT ·plainNumbersAVX2(SB), NOSPLIT, $0-104
	MOVQ    values_base+0(FP), DI
	MOVQ    text_base+24(FP), SI
	MOVQ    ends_base+48(FP), R8
	MOVQ    rows_base+72(FP), R9
	MOVQ    rows_len+80(FP), R10
	MOVQ    column+96(FP), R11
	LEAQ    ·firstBytes(SB), R12
	VMOVDQU constants<>+0(SB), X8  // '0'
	VMOVDQU constants<>+16(SB), X9 // 9
	VMOVDQU constants<>+32(SB), X10
	VMOVDQU constants<>+48(SB), X11
	VMOVDQU constants<>+64(SB), X12
	VXORPS  X13, X13, X13
	JMP     test

loop:
	// AX and BX: the field's start and length, less a CR and a minus (R13).
	CMPL    R11, 4(R9)
	JAE     decline
	MOVL    (R9), DX
	ADDQ    R11, DX
	MOVL    (R8)(DX*4), AX
	MOVL    4(R8)(DX*4), BX
	INCL    AX
	ADDQ    SI, AX
	ADDQ    SI, BX
	SUBQ    AX, BX
	JZ      decline
	CMPB    -1(AX)(BX*1), $0x0d
	JNE     sign
	DECQ    BX

sign:
	XORL  R13, R13
	CMPB  (AX), $0x2d
	SETEQ R13
	ADDQ  R13, AX
	SUBQ  R13, BX

	// CX: how many digits come before the mark. DX: their value.
	MOVL   (AX), DX
	XORL   $0x30303030, DX
	LEAL   0x76767676(DX), CX
	ORL    DX, CX
	ANDL   $0x80808080, CX
	TZCNTL CX, CX
	SHRL   $3, CX
	LEAL   -1(CX), R14
	CMPL   R14, $2
	JA     decline
	IMUL3L $-8, CX, R14
	SHLXL  R14, DX, DX
	IMUL3L $0x0a01, DX, DX
	SHRL   $8, DX
	ANDL   $0x00ff00ff, DX
	IMUL3L $0x640001, DX, DX
	SHRL   $16, DX

	// BX: how many decimals follow the mark.
	SUBQ    CX, BX
	JZ      decimals
	DECQ    BX
	MOVBLZX (AX)(CX*1), R14
	ORL     $2, R14
	CMPL    R14, $0x2e
	JNE     decline
	CMPQ    BX, $16
	JA      decline

decimals:
	VPXOR      1(AX)(CX*1), X8, X0
	SHLL       $4, BX
	VPAND      (R12)(BX*1), X0, X0
	VPSUBUSB   X9, X0, X1
	VPTEST     X1, X1
	JNZ        decline
	VPMADDUBSW X10, X0, X0
	VPMADDWD   X11, X0, X0
	VPACKUSDW  X0, X0, X0
	VPMADDWD   X12, X0, X0
	VMOVQ      X0, AX
	IMUL3Q     $100000000, DX, DX
	MOVL       AX, BX
	ADDQ       BX, DX
	IMUL3Q     $100000000, DX, DX
	SHRQ       $32, AX
	ADDQ       AX, DX                // the number times 10^16

	LZCNTQ     DX, CX
	SHLXQ      CX, DX, DX
	MULXQ      constants<>+80(SB), AX, AX
	SHRQ       $1, AX
	VCVTSI2SDQ AX, X13, X0
	JZ         scale
	ADDQ       $2, AX
	VCVTSI2SDQ AX, X13, X1
	VUCOMISD   X0, X1
	JNE        decline

scale:
	SHLL   $11, R13
	ADDL   $(1023-52), R13
	SUBL   CX, R13
	SHLQ   $52, R13
	VMOVQ  R13, X1
	VMULSD X1, X0, X0
	VMOVSD X0, (DI)

next:
	ADDQ $8, DI
	ADDQ $12, R9

test:
	SUBQ $1, R10
	JGE  loop
	RET

decline:
	MOVQ $-1, (DI) // a NaN
	JMP  next

// '0' and 9 in every byte, the weights that join 2, 4 and 8 digits, and perTenTo16.
DATA constants<>+0(SB)/8, $0x3030303030303030
DATA constants<>+8(SB)/8, $0x3030303030303030
DATA constants<>+16(SB)/8, $0x0909090909090909
DATA constants<>+24(SB)/8, $0x0909090909090909
DATA constants<>+32(SB)/8, $0x010a010a010a010a
DATA constants<>+40(SB)/8, $0x010a010a010a010a
DATA constants<>+48(SB)/8, $0x0001006400010064
DATA constants<>+56(SB)/8, $0x0001006400010064
DATA constants<>+64(SB)/8, $0x0001271000012710
DATA constants<>+72(SB)/8, $0x0001271000012710
DATA constants<>+80(SB)/8, $0xe69594bec44de15b
GLOBL constants<>(SB), RODATA|NOPTR, $88
