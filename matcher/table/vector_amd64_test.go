//go:build !purego

package table

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestVectorCodeMatchesItsPortableTwin(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	flatteners := []func(ends, breaks []uint32, chunks []chunk) int{flattenBMI}
	if hasAVX512 {
		flatteners = append(flatteners, flattenAVX512)
	}
	rng := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		n := rng.IntN(12)
		density := rng.Float64() * 1.2
		special := pick(rng, ";;;\n\r\"", ";\n", "\n")
		text := make([]byte, n*chunkBytes+padding)
		for i := range text {
			text[i] = byte(rng.Uint32())
			if rng.Float64() < density {
				text[i] = special[rng.IntN(len(special))]
			}
		}
		got := make([]chunk, n)
		want := make([]chunk, n)
		classifyPortable(want, text, ';')
		classifyAVX2(got, text, ';')
		require.Equal(t, want, got)

		nEnds := 0
		for _, c := range want {
			nEnds += bits.OnesCount64(c.ends)
		}
		list := func() []uint32 { return make([]uint32, n*chunkBytes+overrun) }
		wantEnds := list()
		wantBreaks := list()
		wantBreaks = wantBreaks[:flattenPortable(wantEnds, wantBreaks, want)]
		for _, flatten := range flatteners {
			ends := list()
			breaks := list()
			require.Equal(t, wantBreaks, breaks[:flatten(ends, breaks, want)])
			require.Equal(t, wantEnds[:nEnds], ends[:nEnds])
		}
		if hasAVX512 {
			ends := list()
			breaks := list()
			require.Equal(t, wantBreaks, breaks[:findEndsAVX512(ends, breaks, text[:n*chunkBytes+1], ';')])
			require.Equal(t, wantEnds[:nEnds], ends[:nEnds])
		}
	}
}

// nearNumbers returns texts that are numbers or nearly so, and those that are hardest to round.
func nearNumbers(rng *rand.Rand) []string {
	fields := []string{"0", "-0", "-", "7.", ".5", "-.", "", "999.9999999999999999", "1.00000000000000000000", "1.00000000000000000000000001"}
	for range 60_000 {
		field := strconv.FormatFloat((rng.Float64()*2-1)*math.Pow(10, float64(rng.IntN(7)-2)), 'f', rng.IntN(19), 64)
		at := rng.IntN(4 * len(field))
		if at < len(field) {
			field = field[:at] + pick(rng, "", ",", ".", "-", "/", ":", "\x00", "\xff", "\x8a") + field[at+rng.IntN(len(field)-at+1):]
		}
		fields = append(fields, field)
	}
	for range 20_000 { // as near to halfway between two floats as 16 decimals get
		v := rng.Float64() * math.Pow(10, float64(rng.IntN(4)))
		halfway := new(big.Float).SetPrec(200).Add(big.NewFloat(v), big.NewFloat(math.Nextafter(v, 0)))
		fields = append(fields, halfway.Quo(halfway, big.NewFloat(2)).Text('f', 16))
	}
	return fields
}

// requireSameNumbers allows either twin to decline a field, but the vector code only what the other does too.
func requireSameNumbers(t *testing.T, block *Block, column int) {
	t.Helper()
	got := make([]float64, block.Len())
	twin := make([]float64, block.Len())
	allPlain := block.plainNumbers(got, column)
	block.plainNumbersPortable(twin, column)
	for i := range got {
		want, _ := anyNumber(Value(block.Raw(i, column)))
		mayDecline := math.IsNaN(twin[i]) && !allPlain
		if math.IsNaN(got[i]) && !mayDecline || !math.IsNaN(got[i]) && math.Float64bits(got[i]) != math.Float64bits(want) {
			require.Fail(t, "the numbers differ", "%q read as %v, not %v", block.Raw(i, column), got[i], want)
		}
	}
}

func TestVectorNumbersMatchTheirPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	text := []byte("\"\";\"-\";\"1\"\"\"\n")
	for _, field := range nearNumbers(rng) {
		if rng.IntN(8) == 0 {
			field = `"` + field + `"`
		}
		text = append(text, field+pick(rng, ";", ";", "\n", "\r\n")...)
	}
	var block Block
	block.take(slices.Grow(append(text, '\n'), padding), ';', true)
	block.split(true, new(rowRules))
	for column := range 3 {
		requireSameNumbers(t, &block, column)
	}
}

func TestVectorNumbersOfBareColumnsMatchTheirPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	fields := nearNumbers(rng)
	for _, separator := range []string{",", ";", "\t"} {
		var block Block
		for rest := fields; len(rest) > 0; {
			rows := min(1+rng.IntN(40), len(rest))
			var text []byte
			for _, field := range rest[:rows] {
				field = strings.ReplaceAll(field, separator, "")
				text = append(text, field+separator+field+separator+"1\n"...)
			}
			rest = rest[rows:]
			block.take(slices.Grow(text, padding), separator[0], false)
			block.split(true, &rowRules{header: []string{"a", "b", "c"}, numberColumn: 2})
			require.True(t, block.isBareColumn(1))
			requireSameNumbers(t, &block, rng.IntN(2))
		}
	}
}
