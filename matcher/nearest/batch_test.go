package nearest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"
)

func TestEachStepOfABatchAgreesWithItsPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 0))
	for round := range 200 {
		points := []orb.Point{{180, 90}, {-180, -90}, {0, 0}, {179.999999, 0}}
		for len(points) < batch-round%4 {
			points = append(points, anywhere(rng))
		}
		ix := New(points)
		var got, want targets
		got.aim(points, &ix.frame)
		want.aimPortable(points, 0, &ix.frame)
		groups := make([]group, len(points))
		for i := range uint8(len(points) - 1) {
			require.Less(t, math.Sqrt(got.at(i).chord2(want.at(i))), tolerance/5, points[i])
			for j := range groups[i] {
				groups[i][j] = rng.Uint32N(uint32(len(ix.tree.sites)))
			}
		}

		picks, twins := make([]pick, len(points)), make([]pick, len(points))
		ix.tree.pickAll(picks, groups, &want)
		ix.tree.pickAllPortable(twins, groups, &want)
		for i, twin := range twins {
			require.InDelta(t, twin.best, picks[i].best, doubt(math.Sqrt(twin.best))/4)
			require.InDelta(t, twin.second, picks[i].second, doubt(math.Sqrt(twin.second))/4)
			require.True(t, twin.site == picks[i].site || twin.second <= rival(twin.best))

			best := math.Pow(10, -18*rng.Float64())
			picks[i] = pick{best: best, second: best + doubt(math.Sqrt(best))*[...]float64{0.5, 2, 1e9}[i%3]}
		}
		centimetres, twin := make([]uint32, len(picks)), make([]uint32, len(picks))
		measure(centimetres, picks)
		measurePortable(twin, picks)
		require.Equal(t, twin, centimetres)
	}
}
