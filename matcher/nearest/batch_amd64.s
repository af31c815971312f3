//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// The portable twins say what these functions compute. Names such as
// bestTwo_first are the offsets of struct fields, from go_asm.h.

// The immediate operands of VROUNDPD and VCMPPD.
#define TRUNCATE      $3
#define LESS_OR_EQUAL $2
#define NOT_EQUAL     $4
#define NOT_LESS      $5

// TO_UNITS is toUnits for the two points at off(SI). Adding 2^52 leaves a whole number in a lane's low bits.
#define TO_UNITS(off, into) \
	VADDPD   off(SI), Y8, into;                              \
	VMULPD   locateConstants_unitsPerDegree(R8), into, into; \
	VROUNDPD TRUNCATE, into, into;                           \
	VADDPD   locateConstants_twoTo52(R8), into, into

// func locateAVX2(cells *cellBatch, points []orb.Point, over *grid, constants *locateConstants)
TEXT ·locateAVX2(SB), NOSPLIT, $0-48
	MOVQ         cells+0(FP), DI
	MOVQ         points_base+8(FP), SI
	MOVQ         points_len+16(FP), CX
	MOVQ         over+32(FP), AX
	MOVQ         constants+40(FP), R8
	VMOVUPD      locateConstants_halfTurn(R8), Y8
	VPBROADCASTD locateConstants_one(R8), X9
	VPBROADCASTD locateConstants_earthLevel(R8), X10
	VPBROADCASTD grid_west(AX), X11
	VPBROADCASTD grid_south(AX), X12
	VPBROADCASTD grid_side(AX), X13
	VPBROADCASTD grid_level(AX), X14
	JMP          test

loop:
	// X0 and X1: four points' x and y, and then their columns and rows.
	TO_UNITS(0, Y0)
	TO_UNITS(32, Y1)
	VSHUFPS      $0x88, Y1, Y0, Y2  // the first and third points, and then the second and fourth
	VEXTRACTF128 $1, Y2, X3
	VPUNPCKLDQ   X3, X2, X4
	VPUNPCKHDQ   X3, X2, X5
	VPUNPCKLQDQ  X5, X4, X0
	VPUNPCKHQDQ  X5, X4, X1
	VMOVDQU      X0, cellBatch_x(DI)
	VMOVDQU      X1, cellBatch_y(DI)
	VPSRLVD      X14, X0, X0
	VPSRLVD      X14, X1, X1
	VPSUBD       X11, X0, X0
	VPSUBD       X12, X1, X1

	// X2: all ones for a point outside the grid.
	VPMAXUD   X0, X1, X2
	VPMAXUD   X13, X2, X3
	VPCMPEQD  X2, X3, X2
	VPBLENDVB X2, X10, X14, X3
	VMOVDQU   X3, cellBatch_levels(DI)
	VPMULLD   X13, X1, X1
	VPADDD    X9, X0, X0
	VPADDD    X1, X0, X0
	VPANDN    X0, X2, X0
	VMOVDQU   X0, cellBatch_slots(DI)
	ADDQ      $64, SI
	ADDQ      $16, DI

test:
	SUBQ $4, CX
	JGE  loop
	VZEROUPPER
	RET

// HORNER_STEP takes the Taylor series of a sine and a cosine one term on. R9
// points at the two factors.
#define HORNER_STEP(square, sin, cos) \
	VFMADD213PD 0(R9), square, sin; \
	VFMADD213PD 32(R9), square, cos

// DOUBLE_ANGLE takes h, sin(h)/h and cos(h). It leaves sin(2h) = 2·sin(h)·cos(h)
// in the first register, and cos(2h) = 1 − 2·sin²(h) in the second. The series
// are summed for half of each angle because they then need fewer terms.
#define DOUBLE_ANGLE(half, sin, cos) \
	VMULPD       half, sin, sin; \
	VADDPD       sin, sin, half; \
	VFNMADD213PD vectorConstants_one(R8), half, sin; \
	VMULPD       half, cos, half

// func setVectorsAVX2(vectors *vectorBatch, points []orb.Point, r *rotation, constants *vectorConstants)
TEXT ·setVectorsAVX2(SB), NOSPLIT, $0-48
	MOVQ         vectors+0(FP), DI
	MOVQ         points_base+8(FP), SI
	MOVQ         points_len+16(FP), CX
	MOVQ         r+32(FP), AX
	MOVQ         constants+40(FP), R8
	VBROADCASTSD (rotation_lon+sinCos_sin)(AX), Y12
	VBROADCASTSD (rotation_lon+sinCos_cos)(AX), Y13
	VBROADCASTSD (rotation_lat+sinCos_sin)(AX), Y14
	VBROADCASTSD (rotation_lat+sinCos_cos)(AX), Y15
	JMP          test

loop:
	// Y0 and Y1: half of four longitudes and latitudes, in radians. Y2 and Y3: their squares.
	VMOVUPD     0(SI), X2
	VINSERTF128 $1, 32(SI), Y2, Y2
	VMOVUPD     16(SI), X3
	VINSERTF128 $1, 48(SI), Y3, Y3
	VUNPCKLPD   Y3, Y2, Y0
	VUNPCKHPD   Y3, Y2, Y1
	VMULPD      vectorConstants_halfDegree(R8), Y0, Y0
	VMULPD      vectorConstants_halfDegree(R8), Y1, Y1
	VMULPD      Y0, Y0, Y2
	VMULPD      Y1, Y1, Y3

	// Y4 and Y5: the longitudes' two series. Y6 and Y7: the latitudes'.
	LEAQ    vectorConstants_terms(R8), R9
	VMOVUPD 0(R9), Y4
	VMOVUPD 32(R9), Y5
	VMOVAPD Y4, Y6
	VMOVAPD Y5, Y7
	MOVQ    $(const_taylorTerms-1), DX

nextTerm:
	ADDQ $64, R9
	HORNER_STEP(Y2, Y4, Y5)
	HORNER_STEP(Y3, Y6, Y7)
	DECQ DX
	JNZ  nextTerm

	DOUBLE_ANGLE(Y0, Y4, Y5) // the longitude's sine is Y0, and its cosine Y4
	DOUBLE_ANGLE(Y1, Y6, Y7) // the latitude's are Y1 and Y6

	// The rotation, as in rotation.vector.
	VMULPD       Y13, Y0, Y2
	VFNMADD231PD Y12, Y4, Y2
	VMULPD       Y6, Y2, Y2
	VMOVUPD      Y2, vectorBatch_x(DI)
	VMULPD       Y13, Y4, Y3
	VFMADD231PD  Y12, Y0, Y3
	VMULPD       Y6, Y3, Y3        // outward
	VMULPD       Y15, Y1, Y2
	VFNMADD231PD Y14, Y3, Y2
	VMOVUPD      Y2, vectorBatch_y(DI)
	VMULPD       Y15, Y3, Y2
	VFMADD231PD  Y14, Y1, Y2
	VMOVUPD      Y2, vectorBatch_z(DI)
	ADDQ         $64, SI
	ADDQ         $32, DI

test:
	SUBQ $4, CX
	JGE  loop
	VZEROUPPER
	RET

// SITE_OFFSET loads the offset in bytes of the group's nth site.
#define SITE_OFFSET(n, to) \
	MOVL (4*n)(SI), to; \
	SHLQ $5, to

// ADD_SQUARE squares a coordinate's difference from the query's, and adds it to Y4.
#define ADD_SQUARE(coordinate, query) \
	VBROADCASTSD query(BX), Y5;              \
	VSUBPD       Y5, coordinate, coordinate; \
	VFMADD231PD  coordinate, coordinate, Y4

// STORE_BEST_TWO stores at DI the best two of the group at SI, whose squared distances
// are in Y4. Y14 has the four tags, and Y15 tagMask. Each distance gets its tag, the two
// smallest are found as in smallestTwo, and the winner's tag says which it is.
#define STORE_BEST_TWO \
	VANDNPD      Y4, Y15, Y4;            \
	VORPD        Y14, Y4, Y4;            \
	VEXTRACTF128 $1, Y4, X5;             \
	VMINPD       X5, X4, X0;             \
	VMAXPD       X5, X4, X1;             \
	VUNPCKHPD    X0, X0, X2;             \
	VUNPCKHPD    X1, X1, X3;             \
	VMINSD       X2, X0, X4;             \
	VMAXSD       X2, X0, X0;             \
	VMINSD       X3, X1, X1;             \
	VMINSD       X1, X0, X0;             \
	VMOVSD       X4, bestTwo_first(DI);  \
	VMOVSD       X0, bestTwo_second(DI); \
	VMOVQ        X4, DX;                 \
	ANDL         $const_tagMask, DX;     \
	MOVL         (SI)(DX*4), DX;         \
	MOVL         DX, bestTwo_site(DI)

// func compareGroupsAVX2(best []bestTwo, groups []group, sites []site, queries *vectorBatch, tags *[groupSize]uint64)
TEXT ·compareGroupsAVX2(SB), NOSPLIT, $0-88
	MOVQ         best_base+0(FP), DI
	MOVQ         best_len+8(FP), CX
	MOVQ         groups_base+24(FP), SI
	MOVQ         sites_base+48(FP), AX
	MOVQ         queries+72(FP), BX
	MOVQ         tags+80(FP), DX
	VMOVDQU      (DX), Y14   // the four tags
	VPBROADCASTQ 24(DX), Y15 // the last tag, which is also tagMask
	JMP          test

loop:
	// Y0 to Y2: the four sites' x, y and z.
	SITE_OFFSET(0, R8)
	SITE_OFFSET(1, R9)
	SITE_OFFSET(2, R10)
	SITE_OFFSET(3, R11)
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

	// Y4: the four squared chords.
	VXORPD Y4, Y4, Y4
	ADD_SQUARE(Y0, vectorBatch_x)
	ADD_SQUARE(Y1, vectorBatch_y)
	ADD_SQUARE(Y2, vectorBatch_z)
	STORE_BEST_TWO
	ADDQ         $16, SI
	ADDQ         $8, BX
	ADDQ         $bestTwo__size, DI

test:
	SUBQ $1, CX
	JGE  loop
	VZEROUPPER
	RET

// SEGMENT_OFFSET sets a register to the offset of one of the group's segments.
#define SEGMENT_OFFSET(position, into) \
	MOVL   (4*position)(SI), into; \
	IMUL3Q $segment__size, into, into

// LOAD_PAIR loads two neighbouring fields of the four segments at R8 to R11.
#define LOAD_PAIR(field, first, second) \
	VMOVUPD     (field)(AX)(R8*1), X3;          \
	VINSERTF128 $1, (field)(AX)(R10*1), Y3, Y3; \
	VMOVUPD     (field)(AX)(R9*1), X4;          \
	VINSERTF128 $1, (field)(AX)(R11*1), Y4, Y4; \
	VUNPCKLPD   Y4, Y3, first;                  \
	VUNPCKHPD   Y4, Y3, second

// DOT multiplies one vector of each of the four segments with the query in Y10 to Y12.
#define DOT(field, into) \
	LOAD_PAIR(field+vector_x, Y0, Y1); \
	VMULPD      Y10, Y0, into;         \
	VFMADD231PD Y11, Y1, into;         \
	LOAD_PAIR(field+vector_z, Y0, Y1); \
	VFMADD231PD Y12, Y0, into

// func compareSegmentsAVX2(best []bestTwo, groups []group, segments []segment, queries *vectorBatch, tags *[groupSize]uint64)
TEXT ·compareSegmentsAVX2(SB), NOSPLIT, $0-88
	MOVQ         best_base+0(FP), DI
	MOVQ         best_len+8(FP), CX
	MOVQ         groups_base+24(FP), SI
	MOVQ         segments_base+48(FP), AX
	MOVQ         queries+72(FP), BX
	MOVQ         tags+80(FP), DX
	VMOVDQU      (DX), Y14
	VPBROADCASTQ 24(DX), Y15
	VXORPD       Y13, Y13, Y13
	JMP          test

loop:
	SEGMENT_OFFSET(0, R8)
	SEGMENT_OFFSET(1, R9)
	SEGMENT_OFFSET(2, R10)
	SEGMENT_OFFSET(3, R11)
	VBROADCASTSD vectorBatch_x(BX), Y10
	VBROADCASTSD vectorBatch_y(BX), Y11
	VBROADCASTSD vectorBatch_z(BX), Y12

	// Y6 to Y8: ahead, above and across, as in sin2.
	DOT(segment_arc+arc_forward, Y6)
	DOT(segment_arc+arc_middle, Y7)
	DOT(segment_arc+arc_left, Y8)
	VSUBPD Y6, Y13, Y0
	VMAXPD Y0, Y6, Y6

	// Y6: past, or 0 if that is negative. Y4: the four squared sines.
	LOAD_PAIR(segment_arc+arc_sinHalf, Y0, Y1)
	VMULPD       Y1, Y6, Y6
	VFNMADD231PD Y0, Y7, Y6
	VMAXPD       Y13, Y6, Y6
	VMULPD       Y8, Y8, Y4
	VFMADD231PD  Y6, Y6, Y4
	STORE_BEST_TWO
	ADDQ         $16, SI
	ADDQ         $8, BX
	ADDQ         $bestTwo__size, DI

test:
	SUBQ $1, CX
	JGE  loop
	VZEROUPPER
	RET

// func measureAVX2(centimetres []uint32, best []bestTwo, constants *measureConstants)
TEXT ·measureAVX2(SB), NOSPLIT, $0-56
	MOVQ centimetres_base+0(FP), DI
	MOVQ centimetres_len+8(FP), CX
	MOVQ best_base+24(FP), SI
	MOVQ constants+48(FP), R8
	JMP  test

loop:
	// Y0 and Y1: the first and second squared chords of four queries. Y2: the first chords.
	VMOVUPD     (0*bestTwo__size+bestTwo_first)(SI), X2
	VINSERTF128 $1, (2*bestTwo__size+bestTwo_first)(SI), Y2, Y2
	VMOVUPD     (1*bestTwo__size+bestTwo_first)(SI), X3
	VINSERTF128 $1, (3*bestTwo__size+bestTwo_first)(SI), Y3, Y3
	VUNPCKLPD   Y3, Y2, Y0
	VUNPCKHPD   Y3, Y2, Y1
	VSQRTPD     Y0, Y2

	// Y3 and Y4: the arcs in centimetres, rounded up from a little less and a little more.
	VMOVUPD     measureConstants_arcTerm4(R8), Y3
	VFMADD213PD measureConstants_arcTerm3(R8), Y0, Y3
	VFMADD213PD measureConstants_arcTerm2(R8), Y0, Y3
	VFMADD213PD measureConstants_arcTerm1(R8), Y0, Y3
	VFMADD213PD measureConstants_one(R8), Y0, Y3
	VMULPD      Y2, Y3, Y3
	VMULPD      measureConstants_centimetresPerRadian(R8), Y3, Y4
	VADDPD      measureConstants_roundLow(R8), Y4, Y3
	VADDPD      measureConstants_roundHigh(R8), Y4, Y4
	VROUNDPD    TRUNCATE, Y3, Y3
	VROUNDPD    TRUNCATE, Y4, Y4

	// Y3: all ones where the two differ, the second is within tieLimit, or the chord is long.
	VCMPPD      NOT_EQUAL, Y4, Y3, Y3
	VADDPD      measureConstants_tolerance(R8), Y2, Y2
	VFMADD132PD measureConstants_fourTolerances(R8), Y0, Y2
	VCMPPD      LESS_OR_EQUAL, Y2, Y1, Y1
	VCMPPD      NOT_LESS, measureConstants_shortChord2(R8), Y0, Y0
	VORPD       Y1, Y3, Y3
	VORPD       Y0, Y3, Y3

	VBLENDVPD   Y3, measureConstants_undecided(R8), Y4, Y4
	VCVTTPD2DQY Y4, X4
	VMOVDQU     X4, (DI)
	ADDQ        $(4*bestTwo__size), SI
	ADDQ        $16, DI

test:
	SUBQ $4, CX
	JGE  loop
	VZEROUPPER
	RET
