//go:build !amd64 || purego

package table

func classify(chunks []chunk, text []byte, separator byte) {
	classifyPortable(chunks, text, separator)
}

func flatten(ends, breaks []uint32, chunks []chunk) int {
	return flattenPortable(ends, breaks, chunks)
}

func (b *Block) findUnquotedEnds() (breaks []uint32) {
	b.findMasks(b.text)
	return b.flattenMasks()
}

func (b *Block) plainNumbers(values []float64, column int) (allPlain bool) {
	b.plainNumbersPortable(values, column)
	return false
}
