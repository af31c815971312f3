package table

import (
	"encoding/binary"
	"math/bits"
)

// Text is scanned in two passes, each with a vector version and the portable
// one below: classify turns bytes into bit masks, and flatten turns the masks
// into lists of offsets. Quoting is resolved between the two, on the masks.

const (
	chunkBytes = 64

	// padding is how far past the end of its text a buffer must reach, so
	// that whole chunks and whole numbers can be loaded without a length check.
	padding = 2 * chunkBytes

	// overrun is how many entries past its result flatten may overwrite.
	overrun = chunkBytes
)

// A chunk has one bit for each of 64 bytes of text.
type chunk struct {
	ends   uint64 // bytes that end a field: separators and breaks
	breaks uint64 // bytes that end a line: LF, or CR with no LF after it
	quotes uint64
}

// classifyPortable fills chunks from text, which must hold one byte more than they cover.
func classifyPortable(chunks []chunk, text []byte, separator byte) {
	for i := range chunks {
		window := (*[chunkBytes + 1]byte)(text[i*chunkBytes:])
		var separators, feeds, returns, quotes uint64
		for at := 0; at < chunkBytes; at += 8 {
			word := binary.LittleEndian.Uint64(window[at:])
			separators |= equalBytes(word, separator) << at
			feeds |= equalBytes(word, '\n') << at
			returns |= equalBytes(word, '\r') << at
			quotes |= equalBytes(word, '"') << at
		}
		beforeFeed := feeds >> 1
		if window[chunkBytes] == '\n' {
			beforeFeed |= 1 << 63
		}
		breaks := feeds | returns&^beforeFeed
		chunks[i] = chunk{ends: separators | breaks, breaks: breaks, quotes: quotes}
	}
}

// equalBytes has bit i set where byte i of word is b.
func equalBytes(word uint64, b byte) uint64 {
	const (
		ones   = 0x0101010101010101
		low7   = 0x7f * ones
		gather = 0x0102040810204080 // moves bit 8i to bit 56+i
	)
	diff := word ^ ones*uint64(b)
	// Adding low7 carries into the top bit of each byte that is not 0, and never into the next byte.
	zero := ^(diff&low7 + low7 | diff | low7)
	return (zero >> 7) * gather >> 56
}

// flattenPortable writes the offset of every field end to ends and, for those
// that also end a line, their index in ends to breaks. It returns the number
// of breaks.
func flattenPortable(ends, breaks []uint32, chunks []chunk) int {
	nEnds, nBreaks := 0, 0
	for i, c := range chunks {
		// m &= m-1 clears the lowest bit that is set, and m&-m is that bit alone.
		for m := c.breaks; m != 0; m &= m - 1 {
			bitsBelow := m&-m - 1
			breaks[nBreaks] = uint32(nEnds + bits.OnesCount64(c.ends&bitsBelow))
			nBreaks++
		}
		for m := c.ends; m != 0; m &= m - 1 {
			ends[nEnds] = uint32(i*chunkBytes + bits.TrailingZeros64(m))
			nEnds++
		}
	}
	return nBreaks
}

// hideQuoted clears the separators and breaks that lie inside quoted fields.
// The text must begin at the start of a row. It reports whether a break was
// among them.
//
// A quote opens a field only as its first byte; elsewhere outside a quoted
// field it is plain text, such as the inch mark in `12" sign`.
func hideQuoted(chunks []chunk) bool {
	var hidden, wasInside uint64
	mayOpenFirst := uint64(1)
	for i := range chunks {
		c := &chunks[i]
		quotes := c.quotes
		for {
			inside := runningParity(quotes) ^ wasInside
			// Opening straight after a closing quote is how "" works.
			beforeOpening := (c.ends | quotes) &^ inside
			stray := quotes & inside &^ (beforeOpening<<1 | mayOpenFirst)
			if stray != 0 {
				// Only the first is certain: it flipped the parity of the rest.
				quotes &^= stray & -stray // its lowest bit
				continue
			}
			hidden |= c.breaks & inside
			c.ends &^= inside
			c.breaks &^= inside
			// The last byte's state carries on. Negating its bit copies that into all 64.
			wasInside = -(inside >> 63)
			mayOpenFirst = beforeOpening >> 63
			break
		}
	}
	return hidden != 0
}

// runningParity has bit i set when m has an odd number of bits up to and including i.
func runningParity(m uint64) uint64 {
	m ^= m << 1
	m ^= m << 2
	m ^= m << 4
	m ^= m << 8
	m ^= m << 16
	return m ^ m<<32
}
