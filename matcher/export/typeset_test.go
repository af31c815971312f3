package export

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"curbside/matcher/table"
	"curbside/matcher/trips"
)

func TestTheQuickTestsOfACellAgreeWithTheFullOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	pieces := []string{"0", "0", "7", "12", "9007199", "00000000", "254740993", ".", ".", "-", "+", "e", "e-", "32", " "}
	fitting := new(fittingNumbers)
	passed := 0
	for range 100_000 {
		cell := make([]byte, 0, rng.IntN(8))
		for range 1 + rng.IntN(5) {
			cell = append(cell, pieces[rng.IntN(len(pieces))]...)
		}
		typer := cellTyper{file: new(trips.File), source: -1, safeDigits: exactDigits + 2*rng.IntN(2), fitting: fitting}
		number, _ := table.Number(cell)
		isSure := len(typer.listDoubtful(nil, []int{0}, [][]byte{cell}, []float64{number})) == 0 || typer.fitting.has(cell, number)
		kind := typer.typeOf(table.Trim(cell))
		if isSure {
			passed++
			require.True(t, kind == hasWhole || kind == hasDecimal, "%q", cell)
		}
		if isPlainWhole(cell) {
			require.Equal(t, hasWhole, kind, "%q", cell)
		}
	}
	require.Greater(t, passed, 10_000)
}
