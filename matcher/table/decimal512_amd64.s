//go:build !purego

#include "textflag.h"

// The constants, each in all eight lanes.
#define ONES      Z10
#define ZEROS     Z11
#define NINES     Z12
#define TENS      Z13
#define HUNDREDS  Z14
#define INT_1E4   Z16
#define LOW_BYTE  Z17
#define MINUS     Z18
#define TWO       Z19
#define MARK      Z20
#define SEPARATOR Z21
#define BITS_8    Z22
#define BITS_24   Z23
#define BITS_64   Z24
#define SIGN      Z25
#define INT_1E8   Z26
#define F_1E8     Z27
#define F_1E16    Z28
#define PER_1E16  Z29
#define MORE      Z30
#define LESS      Z31

// CONSTANT loads the nth entry of decimalConstants.
#define CONSTANT(n, into) VPBROADCASTQ (32*n)(R8), into

// NEXT_START sets AX to where the next row's field starts.
#define NEXT_START \
	MOVL (R9), AX; \
	INCL AX;       \
	ADDQ R10, R9

// LOAD_FOUR loads 32 bytes of each of four fields. It leaves their first and third words
// in even, and their second and fourth in odd.
#define LOAD_FOUR(even, odd) \
	NEXT_START;                          \
	VMOVDQU      (SI)(AX*1), Y0;         \
	NEXT_START;                          \
	VMOVDQU      (SI)(AX*1), Y1;         \
	NEXT_START;                          \
	VINSERTI64X4 $1, (SI)(AX*1), Z0, Z0; \
	NEXT_START;                          \
	VINSERTI64X4 $1, (SI)(AX*1), Z1, Z1; \
	VPUNPCKLQDQ  Z1, Z0, even;           \
	VPUNPCKHQDQ  Z1, Z0, odd

// LEADING_DIGITS sets bits to how many of a word's bits come before its first byte that is over 9.
#define LEADING_DIGITS(word, bits) \
	VPSUBUSB NINES, word, Z9; \
	VPADDQ   ONES, Z9, bits;  \
	VPANDNQ  bits, Z9, bits;  \
	VPOPCNTQ bits, bits;      \
	VPSRLQ   $3, bits, bits;  \
	VPSLLQ   $3, bits, bits

// FOURS turns each four digits into their number.
#define FOURS(word) \
	VPMADDUBSW TENS, word, word; \
	VPMADDWD   HUNDREDS, word, word

// EIGHT turns the digits in a word's first bits into their number, with zeros for the rest of eight.
#define EIGHT(word, bits) \
	VPSLLVQ  bits, ONES, Z9;      \
	VPANDNQ  word, Z9, word;      \
	FOURS(word);                  \
	VPSRLQ   $32, word, Z9;       \
	VPMULUDQ INT_1E4, word, word; \
	VPADDQ   Z9, word, word

// The immediate operands of VPCMPUQ.
#define IS_LESS    $1
#define IS_UNEQUAL $4

// func decimalsAVX512(values []float64, text []byte, ends []uint32, width int, separator byte, constants *[4]uint64) (declined bool)
//
// This is plainNumber for eight fields at a time, one in each lane. They start after every
// width-th of the ends, have no quotes, and are each followed by the separator.
TEXT ·decimalsAVX512(SB), NOSPLIT, $0-97
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	MOVQ         text_base+24(FP), SI
	MOVQ         ends_base+48(FP), R9
	MOVQ         width+72(FP), R10
	SHLQ         $2, R10
	MOVQ         constants+88(FP), R8
	CONSTANT(0, ONES)
	CONSTANT(1, ZEROS)
	CONSTANT(2, NINES)
	CONSTANT(4, TENS)
	CONSTANT(5, HUNDREDS)
	CONSTANT(6, INT_1E4)
	CONSTANT(7, INT_1E8)
	CONSTANT(8, LOW_BYTE)
	CONSTANT(9, TWO)
	CONSTANT(10, MARK)
	CONSTANT(11, BITS_8)
	CONSTANT(13, BITS_64)
	CONSTANT(14, BITS_24)
	CONSTANT(15, SIGN)
	CONSTANT(17, F_1E8)
	CONSTANT(18, F_1E16)
	CONSTANT(19, PER_1E16)
	CONSTANT(20, MORE)
	CONSTANT(21, LESS)
	MOVL         $0x2d, AX
	VPBROADCASTQ AX, MINUS
	MOVBLZX      separator+80(FP), AX
	XORL         $0x30, AX
	VPBROADCASTQ AX, SEPARATOR        // as it is once the characters have become digits
	KXNORB       K0, K0, K7           // the lanes in which no field has been declined
	JMP          test

loop:
	// Z0 to Z2: the fields' words as digits, without their signs. K1: which are negative.
	LOAD_FOUR(Z2, Z3)
	LOAD_FOUR(Z4, Z5)
	VSHUFI64X2 $0x88, Z4, Z2, Z0
	VSHUFI64X2 $0x88, Z5, Z3, Z1
	VSHUFI64X2 $0xdd, Z4, Z2, Z2
	VPANDQ     LOW_BYTE, Z0, Z3
	VPCMPEQQ   MINUS, Z3, K1
	VPSHRDQ    $8, Z1, Z0, K1, Z0
	VPSHRDQ    $8, Z2, Z1, K1, Z1
	VPSRLQ     $8, Z2, K1, Z2
	VPXORQ     ZEROS, Z0, Z0
	VPXORQ     ZEROS, Z1, Z1
	VPXORQ     ZEROS, Z2, Z2

	// Z3: the bits before the mark. Z4: the whole part. From here on, K2 has the fields that may be plain.
	LEADING_DIGITS(Z0, Z3)
	VPSUBQ   BITS_8, Z3, Z4
	VPCMPUQ  IS_LESS, BITS_24, Z4, K2 // from one to three digits
	VPSUBQ   Z3, BITS_64, Z4
	VPSLLVQ  Z4, Z0, Z4

	// Step over a point or a comma, unless that is the separator. Z0 and Z1: sixteen decimals.
	VPSRLVQ  Z3, Z0, Z5
	VPANDQ   LOW_BYTE, Z5, Z5
	VPCMPUQ  IS_UNEQUAL, SEPARATOR, Z5, K3
	VPORQ    TWO, Z5, Z5
	VPCMPEQQ MARK, Z5, K3, K3
	VPADDQ   BITS_8, Z3, K3, Z3
	VPSHRDVQ Z3, Z1, Z0
	VPSHRDVQ Z3, Z2, Z1
	VPSRLVQ  Z3, Z2, Z2

	// Z5 and Z6: the bits of those words that are digits. Z3: what follows, which must be the separator.
	LEADING_DIGITS(Z0, Z5)
	LEADING_DIGITS(Z1, Z6)
	VPCMPEQQ    BITS_64, Z5, K3
	VMOVDQA64.Z Z6, K3, Z6
	VPCMPEQQ    BITS_64, Z6, K4
	VPSRLVQ     Z5, Z0, Z3
	VPSRLVQ     Z6, Z1, K3, Z3
	VMOVDQA64   Z2, K4, Z3
	VPANDQ      LOW_BYTE, Z3, Z3
	VPCMPEQQ    SEPARATOR, Z3, K2, K2

	// The number times 10^16 is Z0 * 10^8 + Z1, which is exactly Z2 + Z0 afterwards.
	FOURS(Z4)
	VPSRLQ      $32, Z4, Z4
	VPMULUDQ    INT_1E8, Z4, Z4
	EIGHT(Z0, Z5)
	EIGHT(Z1, Z6)
	VPADDQ      Z4, Z0, Z0
	VCVTQQ2PD   Z0, Z0
	VCVTQQ2PD   Z1, Z1
	VMOVAPD     Z1, Z2
	VFMADD231PD F_1E8, Z0, Z2
	VFMSUB132PD F_1E8, Z2, Z0
	VADDPD      Z1, Z0, Z0

	// Divide, as decimalsAVX2 does.
	VMULPD       PER_1E16, Z2, Z4
	VFNMADD231PD F_1E16, Z4, Z2
	VADDPD       Z0, Z2, Z2
	VMOVAPD      Z4, Z5
	VFMADD231PD  MORE, Z2, Z4
	VFMADD231PD  LESS, Z2, Z5
	VPCMPEQQ     Z4, Z5, K2, K2
	VPORQ        SIGN, Z4, K1, Z4
	VPBLENDMQ    Z4, ONES, K2, Z4 // a NaN for a field to decline
	KANDB        K2, K7, K7
	VMOVDQU64    Z4, (DI)
	ADDQ         $64, DI

test:
	SUBQ     $8, CX
	JGE      loop
	VZEROUPPER
	KORTESTB K7, K7
	SETCC    declined+96(FP)
	RET
