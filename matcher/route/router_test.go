package route

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/internal/bit"
	"curbside/internal/parallel"
	"curbside/matcher/network"
)

// A sketch gathers the nodes and edges of a test's network.
type sketch struct {
	nodes []network.Node
	links []network.Link
}

func (s *sketch) node(lon, lat float64) {
	s.nodes = append(s.nodes, network.Node{ID: strconv.Itoa(len(s.nodes)), Point: orb.Point{lon, lat}})
}

func (s *sketch) edge(from, to int, direction network.Direction, cost string) {
	s.links = append(s.links, network.Link{
		From: strconv.Itoa(from), To: strconv.Itoa(to), Direction: direction, Attributes: map[string]string{"cost": cost},
	})
}

func (s *sketch) network(tb testing.TB) *network.Network {
	tb.Helper()
	n, err := network.New(s.nodes, s.links)
	require.NoError(tb, err)
	return n
}

func anyDirection(rng *rand.Rand) network.Direction {
	return []network.Direction{network.Forward, network.Backward, network.TwoWay, network.TwoWay}[rng.IntN(4)]
}

// tangle has parallel edges, loops, edges of no length or cost, and nodes with no
// edge. Its nodes share a few places, which lie some degrees apart.
func tangle(rng *rand.Rand, nodes, edges int, degrees float64) *sketch {
	s := new(sketch)
	for range nodes {
		s.node(degrees*float64(rng.IntN(5)), degrees*float64(rng.IntN(3)))
	}
	for range edges {
		from, to := rng.IntN(nodes-2), rng.IntN(nodes-2)
		for range 1 + rng.IntN(5)/4 {
			s.edge(from, to, anyDirection(rng), []string{"0", "0.1", "0.2", "0.3", "7"}[rng.IntN(5)])
		}
	}
	return s
}

// grid is a town of square blocks, whose corners are moved by up to a share of a
// block. With none, and by cost, very many paths tie.
func grid(rng *rand.Rand, side int, jitter float64) *sketch {
	s := new(sketch)
	for node := range side * side {
		column, row := node%side, node/side
		s.node((float64(column)+jitter*rng.Float64())/1024, (float64(row-side/2)+jitter*rng.Float64())/1024)
		if column > 0 {
			s.edge(node-1, node, []network.Direction{network.TwoWay, network.Forward, network.Backward}[row%3], "1")
		}
		if row > 0 {
			s.edge(node-side, node, network.TwoWay, "1")
		}
	}
	return s
}

// bellmanFord returns the least sum of some edges' values from a node to every other.
func bellmanFord(n *network.Network, values []float64, origin uint32) []float64 {
	sums := slices.Repeat([]float64{math.Inf(1)}, len(n.IDs))
	sums[origin] = 0
	for changed := true; changed; {
		changed = false
		for edge, ends := range n.Edges {
			if n.Directions[edge] != network.Backward && sums[ends.From]+values[edge] < sums[ends.To] {
				sums[ends.To] = sums[ends.From] + values[edge]
				changed = true
			}
			if n.Directions[edge] != network.Forward && sums[ends.To]+values[edge] < sums[ends.From] {
				sums[ends.From] = sums[ends.To] + values[edge]
				changed = true
			}
		}
	}
	return sums
}

func randomPairs(rng *rand.Rand, nodes, count int) []Pair {
	pairs := make([]Pair, count)
	for i := range pairs {
		pairs[i] = Pair{From: uint32(rng.IntN(nodes)), To: uint32(rng.IntN(nodes))}
	}
	return pairs
}

func testNetworks(t *testing.T, check func(t *testing.T, rng *rand.Rand, n *network.Network, weight string)) {
	t.Helper()
	sketches := map[string]func(*rand.Rand) *sketch{
		"sparse":      func(rng *rand.Rand) *sketch { return tangle(rng, 80, 90, 0.001) },
		"tangled":     func(rng *rand.Rand) *sketch { return tangle(rng, 60, 200, 0.001) },
		"dense":       func(rng *rand.Rand) *sketch { return tangle(rng, 75, 3000, 0.001) },
		"worldwide":   func(rng *rand.Rand) *sketch { return tangle(rng, 80, 100, 40) },
		"exact grid":  func(rng *rand.Rand) *sketch { return grid(rng, 15, 0) },
		"uneven grid": func(rng *rand.Rand) *sketch { return grid(rng, 15, 0.6) },
	}
	for name, draw := range sketches {
		for seed := range uint64(3) {
			for _, weight := range []string{"", "cost"} {
				t.Run(fmt.Sprintf("%s %d %s", name, seed, weight), func(t *testing.T) {
					rng := rand.New(rand.NewPCG(seed, 15))
					check(t, rng, draw(rng).network(t), weight)
				})
			}
		}
	}
}

func TestAPathIsTheLeastInFloatingPoint(t *testing.T) {
	testNetworks(t, func(t *testing.T, rng *rand.Rand, n *network.Network, weight string) {
		t.Helper()
		r, err := New(n, weight)
		require.NoError(t, err)
		values := slices.Clone(n.Lengths())
		if weight != "" {
			for edge := range values {
				values[edge], _ = strconv.ParseFloat(n.EdgeAttributes.Get(edge, weight), 64)
			}
		}
		for _, pair := range randomPairs(rng, len(n.IDs), 40) {
			least := bellmanFord(n, values, pair.From)[pair.To]
			path, found := r.Path(pair.From, pair.To)
			require.Equal(t, !math.IsInf(least, 1), found)
			if !found {
				continue
			}
			var metres, sum float64
			at := pair.From
			for _, step := range path.Steps {
				from, to := step.Ends(n)
				require.Equal(t, at, from)
				require.True(t, step.IsAllowed(n))
				at = to
				metres += n.Lengths()[step.Edge]
				sum += values[step.Edge]
			}
			require.Equal(t, pair.To, at)
			require.InDelta(t, least, sum, 1e-6)
			require.Equal(t, strconv.FormatFloat(metres, 'f', 2, 64), string(path.AppendMetres(nil)))
			if weight != "" {
				require.InDelta(t, least, path.Cost, 1e-9)
			}
		}
	})
}

func TestEveryMethodFindsTheSamePaths(t *testing.T) {
	testNetworks(t, func(t *testing.T, rng *rand.Rand, n *network.Network, weight string) {
		t.Helper()
		plain, err := New(n, weight)
		require.NoError(t, err)
		pairs := randomPairs(rng, len(n.IDs), 500)
		pairs = append(pairs, pairs[:50]...)
		var wantMeasures []Measure
		var wantUnreachable int64
		wantFlows := make(Flows, len(n.Edges))
		for _, pair := range pairs {
			path, found := plain.Path(pair.From, pair.To)
			wantMeasures = append(wantMeasures, path.Measure)
			wantUnreachable += int64(bit.Of(!found))
			for _, step := range path.Steps {
				wantFlows[step.Edge][bit.Of(step.Backward)]++
			}
		}

		const unprepared = -1
		for _, coreSize := range []int{unprepared, 1, 8, len(n.IDs) / 2, len(n.IDs)} {
			r, err := New(n, weight)
			require.NoError(t, err)
			if coreSize != unprepared {
				r.coreSize = coreSize
				require.NoError(t, r.Prepare(t.Context()))
			}
			flows := make(Flows, len(n.Edges))
			unreachable, err := r.AddFlows(t.Context(), flows, pairs)
			require.NoError(t, err)
			require.Equal(t, wantUnreachable, unreachable, "core of %d", coreSize)
			require.Equal(t, wantFlows, flows, "core of %d", coreSize)
			measures := make([]Measure, len(pairs))
			require.NoError(t, r.Measure(t.Context(), pairs, measures))
			require.Equal(t, wantMeasures, measures, "core of %d", coreSize)
		}
	})
}

func TestOfEqualCostsTheShortestIsTakenAndThenTheFirstEdge(t *testing.T) {
	s := new(sketch)
	s.node(0, 0)
	s.node(0.001, 0)
	s.node(0.002, 0)
	s.node(0.001, 0.005)
	s.edge(0, 3, network.Forward, "0.3")
	s.edge(3, 2, network.Forward, "0")
	s.edge(1, 0, network.TwoWay, "0.1")
	s.edge(1, 2, network.Forward, "0.2")
	s.edge(1, 2, network.Forward, "0.2")
	r, err := New(s.network(t), "COST")
	require.NoError(t, err)
	path, found := r.Path(0, 2)
	require.True(t, found)
	assert.Equal(t, Path{
		Measure: Measure{Centimetres: 22239, Cost: 0.3},
		Steps:   []Step{{Edge: 2, Backward: true}, {Edge: 3}},
		Line:    orb.LineString{{0, 0}, {0.001, 0}, {0.002, 0}},
	}, path)
}

func TestOnlyManyPairsStartThePreparation(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	n := grid(rng, 30, 0.5).network(t)
	r, err := New(n, "")
	require.NoError(t, err)
	require.NoError(t, r.Measure(t.Context(), randomPairs(rng, len(n.IDs), 100), make([]Measure, 100)))
	assert.False(t, r.hasCore())
	require.NoError(t, r.Measure(t.Context(), randomPairs(rng, len(n.IDs), 2000), make([]Measure, 2000)))
	assert.True(t, r.hasCore())
}

func TestGoroutinesShareARouterWhileItPrepares(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	n := grid(rng, 20, 0).network(t)
	pairs := randomPairs(rng, len(n.IDs), 1000)
	for _, coreSize := range []int{30, len(n.IDs)} {
		r, err := New(n, "")
		require.NoError(t, err)
		r.coreSize = coreSize
		measures := make([][]Measure, 4)
		require.NoError(t, parallel.Try(len(measures), len(measures), func(_, i int) error {
			measures[i] = make([]Measure, len(pairs))
			return r.Measure(t.Context(), pairs, measures[i])
		}))
		for i, pair := range pairs {
			path, _ := r.Path(pair.From, pair.To)
			for _, own := range measures {
				require.Equal(t, path.Measure, own[i])
			}
		}
	}
}

func TestACancelledPreparationCanBeStartedAgain(t *testing.T) {
	r, err := New(grid(rand.New(rand.NewPCG(1, 2)), 10, 0.5).network(t), "")
	require.NoError(t, err)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 20 {
		require.ErrorIs(t, r.Prepare(cancelled), context.Canceled)
	}
	require.ErrorIs(t, r.Measure(cancelled, []Pair{{0, 1}}, make([]Measure, 1)), context.Canceled)
	_, running := r.Progress()
	assert.False(t, running)
	require.NoError(t, r.Prepare(t.Context()))
	assert.True(t, r.hasCore())
}

func TestABadWeightNamesItsEdge(t *testing.T) {
	for cost, problem := range map[string]string{
		"":         `its weight "cost" is missing`,
		"NaN":      `its weight "cost", "NaN", is missing`,
		"-1":       `its weight "cost", "-1", is negative`,
		"[30, 40]": `its weight "cost", "[30, 40]", is not a number`,
		"inf":      `its weight "cost", "inf", is not a number`,
		"1,200":    `its weight "cost", "1,200", has a comma that may mark`,
		"1e30":     `its weight "cost", "1e30", is too large`,
	} {
		s := new(sketch)
		s.node(0, 0)
		s.node(1, 0)
		s.edge(0, 1, network.Forward, "2.5")
		s.edge(1, 0, network.Forward, cost)
		n := s.network(t)
		_, err := New(n, "cost")
		require.ErrorContains(t, err, "edge 1 (from node 1 to 0): "+problem)
		assert.Empty(t, WeightChoices(n))
	}
}

func TestANetworkThatCannotBeRoutedIsRefused(t *testing.T) {
	s := new(sketch)
	s.node(0, 0)
	s.node(1, 0)
	require.ErrorContains(t, Check(s.network(t), ""), "no edges")
	s.edge(0, 1, network.Unstated, "1")
	require.ErrorIs(t, Check(s.network(t), ""), ErrUnstatedDirections)
	s.links[0].Direction = network.TwoWay
	require.ErrorContains(t, Check(s.network(t), "cots"), `The nearest is "cost"`)
	assert.Equal(t, []string{"cost"}, WeightChoices(s.network(t)))
}

// BenchmarkGrid routes 100,000 random pairs, preparation included.
func BenchmarkGrid(b *testing.B) {
	for _, side := range []int{65, 200, 500} {
		b.Run(fmt.Sprintf("%d nodes", side*side), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 2))
			n := grid(rng, side, 0.6).network(b)
			pairs := randomPairs(rng, len(n.IDs), 100_000)
			measures := make([]Measure, len(pairs))
			for b.Loop() {
				r, err := New(n, "")
				require.NoError(b, err)
				require.NoError(b, r.Measure(b.Context(), pairs, measures))
			}
		})
	}
}
