package table

import (
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Under the purego tag, or without AVX2, this compares the portable code with
// itself; the rest of the package's tests then hold it to encoding/csv.
func TestVectorCodeMatchesItsPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		n, density := rng.IntN(12), rng.Float64()*1.2
		text := make([]byte, n*chunkBytes+padding)
		for i := range text {
			text[i] = byte(rng.Uint32())
			if rng.Float64() < density {
				text[i] = ";;;\n\r\""[rng.IntN(6)]
			}
		}
		got, want := make([]chunk, n), make([]chunk, n)
		require.Equal(t, classifyPortable(want, text, ';'), classify(got, text, ';'))
		require.Equal(t, want, got)

		nEnds := 0
		for _, c := range want {
			nEnds += bits.OnesCount64(c.ends)
		}
		list := func() []uint32 { return make([]uint32, n*chunkBytes+overrun) }
		gotEnds, gotBreaks, wantEnds, wantBreaks := list(), list(), list(), list()
		require.Equal(t, wantBreaks[:flattenPortable(wantEnds, wantBreaks, want)], gotBreaks[:flatten(gotEnds, gotBreaks, want)])
		require.Equal(t, wantEnds[:nEnds], gotEnds[:nEnds])
	}
}

func BenchmarkSplit(b *testing.B) {
	const row = "CMT,2014-01-09 20:45:25,2014-01-09 20:52:31,1,0.69999999999999996,-73.99,40.73,1,N,CRD,6.5,0.5,0.5,0,8.9"
	for name, line := range map[string]string{"plain": row, "quoted": `"` + strings.ReplaceAll(row, ",", `","`) + `"`} {
		b.Run(name, func(b *testing.B) {
			text := append(make([]byte, 0, defaultBlockBytes+padding), strings.Repeat(line+"\r\n", defaultBlockBytes/(len(line)+2))...)
			b.SetBytes(int64(len(text)))
			var block Block
			for b.Loop() {
				block.take(text, ',')
				block.split(false)
			}
		})
	}
}
