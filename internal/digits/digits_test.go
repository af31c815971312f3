package digits

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestDoublesAreSpelledAsStrconvSpellsThem(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	values := []float64{0, math.Copysign(0, -1), 1e-7, 4e-8, 9999999.9999999, 10, -100, 1e7, 1e300, math.Inf(-1), math.NaN()}
	for range 50_000 {
		scale := math.Pow10(rng.IntN(10))
		values = append(values, math.Round(rng.NormFloat64()*math.Pow10(rng.IntN(9))*scale)/scale)
	}
	for _, v := range values {
		require.Equal(t, "x,"+strconv.FormatFloat(v, 'f', -1, 64), string(AppendFloat([]byte("x,"), v)))
	}
}

func TestWholeNumbersAreSpelledAsStrconvSpellsThem(t *testing.T) {
	for n := uint64(0); n < 100_000_000; n += 1 + n/5000 {
		for _, v := range []uint64{n, 100_000_000 - n} {
			if got := AppendUint([]byte("x,"), v); string(got) != "x,"+strconv.FormatUint(v, 10) {
				t.Fatalf("%d is written as %q", v, got)
			}
		}
	}
}

func TestAClockIsThatOfTheTimePackage(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for i := range 20_000 {
		when := time.Unix(rng.Int64N(300e9)-20e9, int64(i%3/2*i))
		if got, want := string(AppendTime(nil, when, ' ')), when.UTC().Format("2006-01-02 15:04:05.999999999"); got != want {
			t.Fatalf("%s is written as %s", want, got)
		}
	}
}
