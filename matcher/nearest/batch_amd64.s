//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// The portable twins in batch.go say what these functions compute.

// The entries of series.
#define HALF_RADIANS 0*32(R8)
#define ONE          1*32(R8)
#define TERMS        2*32(R8)

// TERM adds the next terms of the series of a sine and a cosine.
#define TERM(square, sin, cos) \
	VFMADD213PD 0(R9), square, sin; \
	VFMADD213PD 32(R9), square, cos

// DOUBLE makes the sine and cosine of an angle from the series for half of it.
#define DOUBLE(half, sin, cos) \
	VMULPD       half, sin, sin; \
	VADDPD       sin, sin, half; \
	VFNMADD213PD ONE, half, sin; \
	VMULPD       half, cos, half

// func aimAVX2(targets *targets, points []orb.Point, f *frame, series *[4]float64)
TEXT ·aimAVX2(SB), NOSPLIT, $0-48
	MOVQ         targets+0(FP), DI
	MOVQ         points_base+8(FP), SI
	MOVQ         points_len+16(FP), CX
	MOVQ         f+32(FP), AX
	MOVQ         series+40(FP), R8
	VBROADCASTSD (frame_lon+turn_sin)(AX), Y12
	VBROADCASTSD (frame_lon+turn_cos)(AX), Y13
	VBROADCASTSD (frame_lat+turn_sin)(AX), Y14
	VBROADCASTSD (frame_lat+turn_cos)(AX), Y15
	JMP          test

loop:
	// Y0 and Y1: half of four longitudes and latitudes, in radians.
	VMOVUPD     0(SI), X2
	VINSERTF128 $1, 32(SI), Y2, Y2
	VMOVUPD     16(SI), X3
	VINSERTF128 $1, 48(SI), Y3, Y3
	VUNPCKLPD   Y3, Y2, Y0
	VUNPCKHPD   Y3, Y2, Y1
	VMULPD      HALF_RADIANS, Y0, Y0
	VMULPD      HALF_RADIANS, Y1, Y1
	VMULPD      Y0, Y0, Y2
	VMULPD      Y1, Y1, Y3

	LEAQ    TERMS, R9
	VMOVUPD 0(R9), Y4
	VMOVUPD 32(R9), Y5
	VMOVAPD Y4, Y6
	VMOVAPD Y5, Y7
	MOVQ    $(const_terms-1), DX

nextTerm:
	ADDQ $64, R9
	TERM(Y2, Y4, Y5)
	TERM(Y3, Y6, Y7)
	DECQ DX
	JNZ  nextTerm

	DOUBLE(Y0, Y4, Y5) // the longitude's sine is Y0, and its cosine Y4
	DOUBLE(Y1, Y6, Y7) // the latitude's are Y1 and Y6

	VMULPD       Y13, Y0, Y2
	VFNMADD231PD Y12, Y4, Y2
	VMULPD       Y6, Y2, Y2
	VMOVUPD      Y2, targets_x(DI)
	VMULPD       Y13, Y4, Y3
	VFMADD231PD  Y12, Y0, Y3
	VMULPD       Y6, Y3, Y3        // out
	VMULPD       Y15, Y1, Y2
	VFNMADD231PD Y14, Y3, Y2
	VMOVUPD      Y2, targets_y(DI)
	VMULPD       Y15, Y3, Y2
	VFMADD231PD  Y14, Y1, Y2
	VMOVUPD      Y2, targets_z(DI)
	ADDQ         $64, SI
	ADDQ         $32, DI

test:
	SUBQ $4, CX
	JGE  loop
	VZEROUPPER
	RET

// SITE points a register at one of the group's sites.
#define SITE(n, to) \
	MOVL (4*n)(SI), to; \
	SHLQ $5, to

// APART squares a coordinate's difference from the target's, and adds it to Y4.
#define APART(coordinate, target) \
	VBROADCASTSD target(BX), Y5;             \
	VSUBPD       Y5, coordinate, coordinate; \
	VFMADD231PD  coordinate, coordinate, Y4

// func pickAVX2(picks []pick, groups []group, sites []site, targets *targets, tags *[groupSize]uint64)
TEXT ·pickAVX2(SB), NOSPLIT, $0-88
	MOVQ         picks_base+0(FP), DI
	MOVQ         picks_len+8(FP), CX
	MOVQ         groups_base+24(FP), SI
	MOVQ         sites_base+48(FP), AX
	MOVQ         targets+72(FP), BX
	MOVQ         tags+80(FP), DX
	VMOVDQU      (DX), Y14
	VPBROADCASTQ 24(DX), Y15
	JMP          test

loop:
	// Y0 to Y2: the four sites' x, y and z.
	SITE(0, R8)
	SITE(1, R9)
	SITE(2, R10)
	SITE(3, R11)
	VMOVUPD     (AX)(R8*1), X3
	VINSERTF128 $1, (AX)(R10*1), Y3, Y3
	VMOVUPD     (AX)(R9*1), X4
	VINSERTF128 $1, (AX)(R11*1), Y4, Y4
	VUNPCKLPD   Y4, Y3, Y0
	VUNPCKHPD   Y4, Y3, Y1
	VMOVUPD     16(AX)(R8*1), X3
	VINSERTF128 $1, 16(AX)(R10*1), Y3, Y3
	VMOVUPD     16(AX)(R9*1), X4
	VINSERTF128 $1, 16(AX)(R11*1), Y4, Y4
	VUNPCKLPD   Y4, Y3, Y2

	VXORPD Y4, Y4, Y4
	APART(Y0, targets_x)
	APART(Y1, targets_y)
	APART(Y2, targets_z)
	VANDNPD Y4, Y15, Y4
	VORPD   Y14, Y4, Y4

	// The two smallest.
	VEXTRACTF128 $1, Y4, X5
	VMINPD       X5, X4, X0
	VMAXPD       X5, X4, X1
	VUNPCKHPD    X0, X0, X2
	VUNPCKHPD    X1, X1, X3
	VMINSD       X2, X0, X4
	VMAXSD       X2, X0, X0
	VMINSD       X3, X1, X1
	VMINSD       X1, X0, X0
	VMOVSD       X4, pick_best(DI)
	VMOVSD       X0, pick_second(DI)
	VMOVQ        X4, DX
	ANDL         $3, DX
	MOVL         (SI)(DX*4), DX
	MOVL         DX, pick_site(DI)
	ADDQ         $16, SI
	ADDQ         $8, BX
	ADDQ         $pick__size, DI

test:
	SUBQ $1, CX
	JGE  loop
	VZEROUPPER
	RET

// func measureAVX2(centimetres []uint32, picks []pick, measures *[4]float64)
TEXT ·measureAVX2(SB), NOSPLIT, $0-56
	MOVQ centimetres_base+0(FP), DI
	MOVQ centimetres_len+8(FP), CX
	MOVQ picks_base+24(FP), SI
	MOVQ measures+48(FP), R8
	JMP  test

loop:
	// Y0 and Y1: four picks' best and second. Y2: the chords.
	VMOVUPD     (0*pick__size+pick_best)(SI), X2
	VINSERTF128 $1, (2*pick__size+pick_best)(SI), Y2, Y2
	VMOVUPD     (1*pick__size+pick_best)(SI), X3
	VINSERTF128 $1, (3*pick__size+pick_best)(SI), Y3, Y3
	VUNPCKLPD   Y3, Y2, Y0
	VUNPCKHPD   Y3, Y2, Y1
	VSQRTPD     Y0, Y2

	// Y3 and Y4: the arcs in centimetres, rounded up from a little less and a little more.
	VMOVUPD     0*32(R8), Y3
	VFMADD213PD 1*32(R8), Y0, Y3
	VFMADD213PD 2*32(R8), Y0, Y3
	VFMADD213PD 3*32(R8), Y0, Y3
	VFMADD213PD 4*32(R8), Y0, Y3
	VMULPD      Y2, Y3, Y3
	VMULPD      5*32(R8), Y3, Y4
	VADDPD      6*32(R8), Y4, Y3
	VADDPD      7*32(R8), Y4, Y4
	VROUNDPD    $3, Y3, Y3
	VROUNDPD    $3, Y4, Y4

	VCMPPD      $4, Y4, Y3, Y3          // they differ
	VADDPD      8*32(R8), Y2, Y2
	VFMADD132PD 9*32(R8), Y0, Y2
	VCMPPD      $2, Y2, Y1, Y1          // the second is a rival
	VCMPPD      $5, 10*32(R8), Y0, Y0   // the chord is long
	VORPD       Y1, Y3, Y3
	VORPD       Y0, Y3, Y3
	VBLENDVPD   Y3, 11*32(R8), Y4, Y4
	VCVTTPD2DQY Y4, X4
	VMOVDQU     X4, (DI)
	ADDQ        $(4*pick__size), SI
	ADDQ        $16, DI

test:
	SUBQ $4, CX
	JGE  loop
	VZEROUPPER
	RET
