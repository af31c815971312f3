package table

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inBlock puts a field where the fast path will read it, with text after it.
func inBlock(field, after string) []byte {
	return []byte(field + strings.Repeat(after, 40))[:len(field)]
}

func TestNumbersAreThoseOfStrconv(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	fast := 0
	const rounds = 100_000
	for round := range rounds {
		v := (rng.Float64()*2 - 1) * math.Pow(10, float64(rng.IntN(6)-2))
		field := strconv.FormatFloat(v, 'f', rng.IntN(20), 64)
		switch round % 8 {
		case 0:
			field = strconv.FormatFloat(math.Round(v*1e6)/1e6, 'g', 17, 64)
		case 1: // as near to halfway between two floats as 16 decimals get
			halfway := new(big.Float).SetPrec(200).Add(big.NewFloat(v), big.NewFloat(math.Nextafter(v, 0)))
			field = halfway.Quo(halfway, big.NewFloat(2)).Text('f', 16)
		}
		want, err := strconv.ParseFloat(field, 64)
		require.NoError(t, err)
		raw := inBlock(field, pick(rng, ",", "5", ".", "\r\n"))
		if got, kind := Number(raw); kind != Numeric || math.Float64bits(got) != math.Float64bits(want) {
			require.Fail(t, "wrong number", "%s read as %v", field, got)
		}
		if _, ok := plainNumber(raw); ok {
			fast++
		}
	}
	assert.Greater(t, fast, rounds/2, "the fast path was hardly tested")
}

func TestJumblesAreNumbersOnlyIfStrconvAgrees(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for range 100_000 {
		var field string
		for range 1 + rng.IntN(7) {
			field += pick(rng, "0", "7", "9", "123", ".", ".", "-", "+", "e", "/", ":", "\xff", "\x8a")
		}
		want, err := strconv.ParseFloat(field, 64)
		if got, kind := Number(inBlock(field, pick(rng, ",", "1"))); (kind == Numeric) != (err == nil) || err == nil && got != want {
			require.Fail(t, "wrong reading", "%q read as %v, kind %d", field, got, kind)
		}
	}
}

func TestSpellings(t *testing.T) {
	for field, want := range map[string]float64{
		"40,75": 40.75, `"-73,5"`: -73.5, "\t40.7  ": 40.7, "+40.7": 40.7, "−73.9": -73.9, ".5": 0.5, "1e-3": 0.001, "7.": 7, "\u00a012": 12,
	} {
		got, kind := Number(inBlock(field, ";"))
		assert.Equal(t, Numeric, kind, field)
		assert.InDelta(t, want, got, 0, field)
	}
	for field, want := range map[string]Kind{
		"": Null, " ": Null, `""`: Null, "NA": Null, "nan": Null, "Null": Null, `\N`: Null,
		"Inf": Other, "0x1p2": Other, "1_0": Other, "1e999": Other, "1,234.5": Other, "-": Other, "40.7N": Other,
	} {
		_, kind := Number(inBlock(field, ";"))
		assert.Equal(t, want, kind, field)
	}
}
