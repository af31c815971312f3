//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// func copyFieldsAVX2(fields []field, text []byte, ends []uint32, rows []row, column int)
TEXT ·copyFieldsAVX2(SB), NOSPLIT, $0-104
	MOVQ fields_base+0(FP), DI
	MOVQ fields_len+8(FP), CX
	MOVQ text_base+24(FP), SI
	MOVQ ends_base+48(FP), R8
	MOVQ rows_base+72(FP), R9
	MOVQ column+96(FP), R11
	MOVL $30, R10
	JMP  test

loop:
	// AX and BX: the field's start and length.
	XORL BX, BX
	CMPL R11, row_width(R9)
	JAE  next
	MOVL row_first(R9), DX
	ADDQ R11, DX
	MOVL (R8)(DX*4), AX
	MOVL 4(R8)(DX*4), BX
	INCL AX
	SUBL AX, BX
	JZ   next
	ADDQ SI, AX
	CMPB -1(AX)(BX*1), $0x0d
	JNE  quotes
	DECL BX

quotes:
	CMPB (AX), $0x22
	JNE  sign
	CMPB -1(AX)(BX*1), $0x22
	JNE  sign
	INCQ AX
	SUBL $2, BX

sign:
	XORL    DX, DX
	CMPB    (AX), $0x2d
	SETEQ   DX
	VMOVDQU (AX)(DX*1), Y0
	VMOVDQU Y0, (DI)
	SUBL    DX, BX
	CMPL    BX, R10
	CMOVLHI R10, BX
	RORQ    $1, DX
	LEAQ    (DX)(BX*8), BX

next:
	MOVQ BX, field_Bits(DI)
	ADDQ $field__size, DI
	ADDQ $row__size, R9

test:
	SUBQ $1, CX
	JGE  loop
	VZEROUPPER
	RET

// The entries of decimalConstants.
#define ONES     0*32(R8)
#define ZEROS    1*32(R8)
#define NINES    2*32(R8)
#define EIGHTS   3*32(R8)
#define TENS     4*32(R8)
#define HUNDREDS 5*32(R8)
#define INT_1E4  6*32(R8)
#define INT_1E8  7*32(R8)
#define LOW_BYTE 8*32(R8)
#define TWO      9*32(R8)
#define MARK     10*32(R8)
#define BITS_8   11*32(R8)
#define BITS_56  12*32(R8)
#define BITS_64  13*32(R8)
#define BITS_24  14*32(R8)
#define SIGN     15*32(R8)
#define TWO_52   16*32(R8)
#define F_1E8    17*32(R8)
#define F_1E16   18*32(R8)
#define PER_1E16 19*32(R8)
#define MORE     20*32(R8)
#define LESS     21*32(R8)

// DIGITS turns a word's characters into digits, and clears those past the
// field's end. Y3 has the bits that are left of the field; past gets the cleared ones.
#define DIGITS(word, past) \
	VPXOR    ZEROS, word, word; \
	VPSLLVQ  Y3, Y15, past;     \
	VPANDN   word, past, word;  \
	VPSUBUSW BITS_64, Y3, Y3

// AFTER sets low to the eight bytes that follow the mark, of those in low and high.
#define AFTER(low, high) \
	VPSRLVQ Y6, low, low;  \
	VPSLLVQ Y7, high, Y9;  \
	VPOR    Y9, low, low

// FOURS turns each four digits into their number, and EIGHT then joins the two.
#define FOURS(word) \
	VPMADDUBSW TENS, word, word; \
	VPMADDWD   HUNDREDS, word, word

#define EIGHT(word) \
	FOURS(word);                  \
	VPSRLQ   $32, word, Y9;       \
	VPMULUDQ INT_1E4, word, word; \
	VPADDQ   Y9, word, word

#define TO_FLOAT(word) \
	VPOR   TWO_52, word, word; \
	VSUBPD TWO_52, word, word

// func decimalsAVX2(values []float64, fields []field, constants *[4]uint64)
//
// This is plainNumber for four fields at a time, one in each lane.
TEXT ·decimalsAVX2(SB), NOSPLIT, $0-56
	MOVQ    values_base+0(FP), DI
	MOVQ    fields_base+24(FP), SI
	MOVQ    fields_len+32(FP), CX
	MOVQ    constants+48(FP), R8
	VMOVDQU ONES, Y15
	VPXOR   Y14, Y14, Y14
	JMP     test

loop:
	// Y0 to Y2: the fields' words. Y3: their lengths in bits. Y13: their signs.
	VMOVDQU     0(SI), X4
	VINSERTI128 $1, 64(SI), Y4, Y4
	VMOVDQU     32(SI), X5
	VINSERTI128 $1, 96(SI), Y5, Y5
	VPUNPCKLQDQ Y5, Y4, Y0
	VPUNPCKHQDQ Y5, Y4, Y1
	VMOVDQU     16(SI), X4
	VINSERTI128 $1, 80(SI), Y4, Y4
	VMOVDQU     48(SI), X5
	VINSERTI128 $1, 112(SI), Y5, Y5
	VPUNPCKLQDQ Y5, Y4, Y2
	VPUNPCKHQDQ Y5, Y4, Y3
	VPAND       SIGN, Y3, Y13
	VPXOR       Y13, Y3, Y3
	DIGITS(Y0, Y4)
	DIGITS(Y1, Y5)
	DIGITS(Y2, Y5)

	// Y5: the bits before the mark. From here on, Y3 is not 0 for a field to decline.
	VPSUBUSB NINES, Y0, Y5
	VPCMPEQB Y14, Y5, Y5
	VPANDN   Y5, Y4, Y5         // the digits within the field
	VPSUBQ   Y15, Y5, Y6
	VPANDN   Y5, Y6, Y5         // their first run
	VPAND    EIGHTS, Y5, Y5
	VPSADBW  Y14, Y5, Y5
	VPCMPEQQ Y14, Y5, Y6
	VPOR     Y6, Y3, Y3
	VPSUBUSW BITS_24, Y5, Y6
	VPOR     Y6, Y3, Y3

	// The mark is a point, a comma or the field's end.
	VPSRLVQ  Y5, Y0, Y6
	VPAND    LOW_BYTE, Y6, Y6
	VPOR     TWO, Y6, Y7
	VPCMPEQQ MARK, Y7, Y7
	VPANDN   Y6, Y7, Y6
	VPOR     Y6, Y3, Y3

	// Y4: the whole part. Y0 and Y1: sixteen decimals. Any further ones must be 0.
	VMOVDQU  BITS_56, Y7
	VPSUBQ   Y5, Y7, Y7
	VPADDQ   BITS_8, Y7, Y4
	VPSLLVQ  Y4, Y0, Y4
	VPADDQ   BITS_8, Y5, Y6
	AFTER(Y0, Y1)
	AFTER(Y1, Y2)
	VPSRLVQ  Y6, Y2, Y2
	VPOR     Y2, Y3, Y3
	VPMAXUB  Y0, Y1, Y2
	VPSUBUSB NINES, Y2, Y2
	VPOR     Y2, Y3, Y3

	// The number times 10^16 is Y0 * 10^8 + Y1, which is exactly Y2 + Y0 afterwards.
	FOURS(Y4)
	VPSRLQ      $32, Y4, Y4
	VPMULUDQ    INT_1E8, Y4, Y4
	EIGHT(Y0)
	EIGHT(Y1)
	VPADDQ      Y4, Y0, Y0
	TO_FLOAT(Y0)
	TO_FLOAT(Y1)
	VMOVAPD     Y1, Y2
	VFMADD231PD F_1E8, Y0, Y2
	VFMSUB132PD F_1E8, Y2, Y0
	VADDPD      Y1, Y0, Y0

	// Divide, and correct the quotient by its remainder. If a little more and a
	// little less of that give one float64, it is the right one.
	VMULPD       PER_1E16, Y2, Y4
	VFNMADD231PD F_1E16, Y4, Y2
	VADDPD       Y0, Y2, Y2
	VMOVAPD      Y4, Y5
	VFMADD231PD  MORE, Y2, Y4
	VFMADD231PD  LESS, Y2, Y5
	VPXOR        Y4, Y5, Y5
	VPOR         Y5, Y3, Y3
	VPCMPEQQ     Y14, Y3, Y3
	VPXOR        Y15, Y3, Y3      // a NaN for a field to decline
	VPOR         Y13, Y4, Y4
	VPOR         Y3, Y4, Y4
	VMOVDQU      Y4, (DI)
	ADDQ         $128, SI
	ADDQ         $32, DI

test:
	SUBQ $4, CX
	JGE  loop
	VZEROUPPER
	RET
