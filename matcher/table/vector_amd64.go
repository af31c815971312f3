//go:build !purego

package table

import "golang.org/x/sys/cpu"

var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasFMA
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VPOPCNTDQ && cpu.X86.HasAVX512VBMI2
)

// countUp is 0 to 63, from which flattenAVX512 picks offsets.
var countUp [chunkBytes]byte

func init() {
	for i := range countUp {
		countUp[i] = byte(i)
	}
}

func classify(chunks []chunk, text []byte, separator byte) {
	if hasAVX2 {
		classifyAVX2(chunks, text[:len(chunks)*chunkBytes+1], separator)
	} else {
		classifyPortable(chunks, text, separator)
	}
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

// findUnquotedEnds is [Block.findEnds] for text with no quotes. AVX-512 makes one pass of the two.
func (b *Block) findUnquotedEnds() (breaks []uint32) {
	if !hasAVX512 {
		b.findMasks(b.text)
		return b.flattenMasks()
	}
	chunks := (len(b.text) + chunkBytes - 1) / chunkBytes
	count := findEndsAVX512(b.ends[1:], b.breaks, b.text[:chunks*chunkBytes+1], b.separator)
	for count > 0 && int(b.ends[b.breaks[count-1]+1]) >= len(b.text) { // the last chunk reaches past the text
		count--
	}
	return b.breaks[:count]
}

//go:noescape
func findEndsAVX512(ends, breaks []uint32, text []byte, separator byte) int

//go:noescape
func classifyAVX2(chunks []chunk, text []byte, separator byte)

//go:noescape
func flattenBMI(ends, breaks []uint32, chunks []chunk) int

//go:noescape
func flattenAVX512(ends, breaks []uint32, chunks []chunk) int
