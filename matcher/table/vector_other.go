//go:build !amd64 || purego

package table

func classify(chunks []chunk, text []byte, separator byte) bool {
	return classifyPortable(chunks, text, separator)
}

func flatten(ends, breaks []uint32, chunks []chunk) int {
	return flattenPortable(ends, breaks, chunks)
}

func (b *Block) plainNumbers(values []float64, column int) { b.plainNumbersPortable(values, column) }
