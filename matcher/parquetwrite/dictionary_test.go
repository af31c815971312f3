package parquetwrite

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"curbside/matcher/parquettype"
	"curbside/matcher/table"
)

func TestADictionaryThatWasGivenUpIsTriedAgainLater(t *testing.T) {
	c := columnBuffer{Field: parquettype.Field{Type: parquettype.Plain(table.Whole)}, levels: make([]byte, groupRows)}
	for word := range uint64(groupRows) {
		c.words = append(c.words, word)
	}
	encoder := new(chunkEncoder)
	coded := []bool{encoder.tryDictionary(&c)}
	clear(c.words)
	for range plainGroups + 1 {
		coded = append(coded, encoder.tryDictionary(&c))
	}
	assert.Equal(t, plainGroups+1, slices.Index(coded, true))
}
