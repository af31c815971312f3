package column_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"curbside/matcher/column"
)

func TestSpellingsOfAnyLengthAreWrittenWhole(t *testing.T) {
	for _, count := range []int{16, 300} { // all are short, or some are long
		textOf := func(code int) string { return strings.Repeat(string(rune('a'+code%26)), code) }
		spellings := column.NewSpellings(count, func(text []byte, code int) []byte { return append(text, textOf(code)...) })
		want := "before"
		var codes []uint32
		var wantEnds []int
		for i := range 2 * count {
			code := i * 7 % count
			assert.Equal(t, textOf(code), string(spellings.At(uint32(code))))
			assert.Equal(t, "x"+textOf(code), string(spellings.Append([]byte("x"), uint32(code))))
			want += textOf(code)
			codes = append(codes, uint32(code))
			wantEnds = append(wantEnds, len(want))
		}
		ends := make([]int, len(codes))
		assert.Equal(t, want, string(spellings.AppendAll([]byte("before"), codes, ends)))
		assert.Equal(t, wantEnds, ends)
	}
}
