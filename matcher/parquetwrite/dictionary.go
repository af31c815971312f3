package parquetwrite

import (
	"bytes"
	"hash/maphash"
	"math"
	"math/rand/v2"

	"github.com/parquet-go/parquet-go"

	"curbside/matcher/column"
)

const (
	slotBits = 18

	// sampleWords is after how many words a dictionary is given up, if nearly all of them differ.
	sampleWords = 1 << 13

	// plainGroups is for how many row groups a column goes without a dictionary once one is given up.
	plainGroups = 7
)

// A wordTable numbers different words, in the order in which they first come. It is
// a hash table with open addressing, which is never more than a quarter full.
type wordTable struct {
	slots [1 << slotBits]uint16 // 1 more than a word's number, or 0
	words [1 << 16]uint64       // by what the slots hold, so that no index needs a bounds check
	count uint16
}

// These are random, so that no file can be made to collide. The numbers do not depend on them.
var (
	hashFactor = rand.Uint64() | 1
	hashSeed   = maphash.MakeSeed()
)

func (t *wordTable) reset() {
	clear(t.slots[:])
	t.count = 0
}

// distinct returns the words by their numbers.
func (t *wordTable) distinct() []uint64 { return t.words[1:][:t.count] }

// number sets codes to the words' numbers. It returns false if there would be more than limit.
func (t *wordTable) number(words []uint64, codes []int32, limit int) bool {
	limit = min(limit, math.MaxUint16)
	codes = codes[:len(words)]
	factor := hashFactor
	for i, word := range words {
		mixed := word * factor
		slot := (mixed ^ mixed>>32) * factor >> (64 - slotBits)
		held := t.slots[slot]
		for held != 0 && t.words[held] != word {
			slot++
			held = t.slots[slot%(1<<slotBits)]
		}
		if held == 0 {
			if int(t.count) >= limit {
				return false
			}
			t.count++
			held = t.count
			t.words[held] = word
			t.slots[slot%(1<<slotBits)] = held
		}
		codes[i] = int32(held) - 1
	}
	return true
}

// tryDictionary codes a column's values, and reports whether enough of them repeat. Finding
// that they do not takes long, so a column that has failed is not tried for some groups.
func (e *chunkEncoder) tryDictionary(c *columnBuffer) bool {
	if c.plainGroupsLeft > 0 {
		c.plainGroupsLeft--
		return false
	}
	code := e.codeWords
	if c.Type.HoldsBytes() {
		code = e.codeEntries
	}
	coded := code(c)
	if !coded && len(c.levels) >= groupRows { // a shorter group, such as a file's last, says little
		c.plainGroupsLeft = plainGroups
	}
	return coded
}

// codeWords numbers a column's words in e.words, and sets e.codes to each value's
// number. It gives up, and returns false, if too few of them repeat.
func (e *chunkEncoder) codeWords(c *columnBuffer) bool {
	if c.Type.Leaf.Kind() == parquet.Boolean {
		return false
	}
	e.words.reset()
	e.codes = column.Resize(e.codes, len(c.words))
	sample := min(sampleWords, len(c.words))
	half := len(c.words) / 2
	return e.words.number(c.words[:sample], e.codes, min(half, sample*15/16)) &&
		e.words.number(c.words[sample:], e.codes[sample:], half)
}

// codeEntries lists a column's different entries in e.texts, and sets e.codes to each
// value's place among them. It gives up, and returns false, if too few of them repeat.
func (e *chunkEncoder) codeEntries(c *columnBuffer) bool {
	e.hashes = column.Resize(e.hashes, len(c.entries.ends))
	for number := range e.hashes {
		e.hashes[number] = maphash.Bytes(hashSeed, c.entries.at(number))
	}
	e.words.reset()
	e.entryCodes = column.Resize(e.entryCodes, len(e.hashes))
	if !e.words.number(e.hashes, e.entryCodes, len(c.numbers)/2) {
		return false
	}
	e.texts = e.texts[:0]
	for number, code := range e.entryCodes {
		entry := c.entries.at(number)
		if int(code) == len(e.texts) {
			e.texts = append(e.texts, entry)
		} else if !bytes.Equal(e.texts[code], entry) {
			return false // two entries have one hash
		}
	}
	e.codes = column.Resize(e.codes, len(c.numbers))
	for i, number := range c.numbers {
		e.codes[i] = e.entryCodes[number]
	}
	return true
}

// listEntries sets e.texts to the entry of each of a column's values.
func (e *chunkEncoder) listEntries(c *columnBuffer) {
	e.texts = e.texts[:0]
	for _, number := range c.numbers {
		e.texts = append(e.texts, c.entries.at(int(number)))
	}
}
