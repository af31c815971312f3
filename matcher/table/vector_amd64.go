//go:build !purego

package table

import "golang.org/x/sys/cpu"

var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasFMA
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2
)

// countUp is 0 to 63, from which flattenAVX512 picks offsets.
var countUp [chunkBytes]byte

func init() {
	for i := range countUp {
		countUp[i] = byte(i)
	}
}

func classify(chunks []chunk, text []byte, separator byte) bool {
	if !hasAVX2 {
		return classifyPortable(chunks, text, separator)
	}
	return classifyAVX2(chunks, text[:len(chunks)*chunkBytes+1], separator)
}

func flatten(ends, breaks []uint32, chunks []chunk) int {
	if !hasAVX2 {
		return flattenPortable(ends, breaks, chunks)
	}
	most := len(chunks)*chunkBytes + overrun
	if hasAVX512 {
		return flattenAVX512(ends[:most], breaks[:most], chunks)
	}
	return flattenBMI(ends[:most], breaks[:most], chunks)
}

//go:noescape
func classifyAVX2(chunks []chunk, text []byte, separator byte) bool

//go:noescape
func flattenBMI(ends, breaks []uint32, chunks []chunk) int

//go:noescape
func flattenAVX512(ends, breaks []uint32, chunks []chunk) int
