package nearest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"
)

// randomBatch returns a nearly full batch, whose length may be no multiple of four.
func randomBatch(rng *rand.Rand) []orb.Point {
	extremes := []orb.Point{{180, 90}, {-180, -90}, {0, 0}, {179.999999, 0}}
	return append(extremes, distribution(anywhere).draw(rng, batchSize-len(extremes)-rng.IntN(4))...)
}

func TestVectorsAgreeWithThePortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 0))
	for range 200 {
		points := randomBatch(rng)
		r := rotationTo(anywhere(rng))
		var got, want vectorBatch
		got.set(points, &r)
		want.setPortable(points, 0, &r)
		for i, p := range points {
			require.Less(t, math.Sqrt(got.at(uint8(i)).chord2(want.at(uint8(i)))), tolerance/5, p)
		}
	}
}

func TestLocatingAgreesWithThePortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 0))
	for range 200 {
		points := randomBatch(rng)
		g := gridAround(anywhere(rng).Bound().Pad(30*rng.Float64()), rng.IntN(1_000_000))
		var got, want cellBatch
		g.locate(points, &got)
		g.locatePortable(points, 0, &want)
		require.Equal(t, want, got)
	}
}

// A groupComparer is compareGroups, or its portable twin.
type groupComparer func(best []bestTwo, groups []group, queries *vectorBatch)

// requireSameBestTwo compares the twins on random groups of sites or segments, numbered below count.
func requireSameBestTwo(t *testing.T, rng *rand.Rand, points []orb.Point, r *rotation, count int, fast, portable groupComparer) {
	t.Helper()
	var queries vectorBatch
	queries.setPortable(points, 0, r)
	groups := make([]group, len(points))
	for i := range groups {
		for j := range groups[i] {
			groups[i][j] = rng.Uint32N(uint32(count))
		}
	}

	got := make([]bestTwo, len(points))
	twins := make([]bestTwo, len(points))
	fast(got, groups, &queries)
	portable(twins, groups, &queries)
	for i, want := range twins {
		require.InDelta(t, want.first, got[i].first, tieMargin(math.Sqrt(want.first))/4)
		require.InDelta(t, want.second, got[i].second, tieMargin(math.Sqrt(want.second))/4)
		require.True(t, want.site == got[i].site || want.second <= tieLimit(want.first))
	}
}

func TestComparingGroupsAgreesWithThePortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 0))
	ix := New(randomBatch(rng))
	for range 200 {
		points := randomBatch(rng)
		copy(points, ix.points[:20]) // so that some chords are 0
		requireSameBestTwo(t, rng, points, &ix.rotation, len(ix.tree.sites), ix.tree.compareGroups, ix.tree.compareGroupsPortable)
	}
}

func TestComparingSegmentsAgreesWithThePortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 0))
	lines, over := streetGrid(rng, 4)
	ix := NewEdgeIndex(lines, lines.numbers())
	for range 100 {
		points := append(over.draw(rng, 200), randomBatch(rng)[:50]...)
		points[0] = lines[0][0]
		requireSameBestTwo(t, rng, points, &ix.rotation, int(ix.tree.sentinel()), ix.tree.compareGroups, ix.tree.compareGroupsPortable)
	}
}

func TestMeasuringAgreesWithThePortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 0))
	leads := []float64{0.5, 2, 1e9} // in tie margins: a tie, a narrow win and a clear one
	for round := range 200 {
		best := make([]bestTwo, batchSize-round%4)
		for i := range best {
			first := math.Pow(10, -18*rng.Float64())
			best[i] = bestTwo{first: first, second: first + tieMargin(math.Sqrt(first))*leads[i%len(leads)]}
		}
		got := make([]uint32, len(best))
		want := make([]uint32, len(best))
		measure(got, best)
		measurePortable(want, best)
		require.Equal(t, want, got)
	}
}
