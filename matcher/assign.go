package matcher

import (
	"math/bits"
	"slices"

	"curbside/matcher/column"
	"curbside/matcher/nearest"
	"curbside/matcher/trips"
	"curbside/matcher/zone"
)

// DefaultSeed is the usual [Job.Seed].
const DefaultSeed = 1

// A zonePool is what the ends in one zone are given.
type zonePool struct {
	// nodes are those in the zone that may be matched, in the network's order. If there
	// are none it has node 0, so that a draw needs no branch, and status is TooFar.
	nodes  []uint32
	status Status
}

// zonePools returns a pool for each zone.
func zonePools(targets *Targets, zones *zone.Set) []zonePool {
	n := targets.network
	zoneOf := make([]uint32, len(n.Points))
	zones.Locate(n.Points, zoneOf)
	isTarget := targets.matchableNodes()
	nodes := make([][]uint32, zones.Len())
	for node, number := range zoneOf {
		if number != zone.None && isTarget[node] {
			nodes[number] = append(nodes[number], uint32(node))
		}
	}
	pools := slices.Repeat([]zonePool{{nodes: []uint32{0}, status: TooFar}}, zones.Len())
	for number := range nodes {
		if nodes[number] != nil {
			pools[number] = zonePool{nodes: nodes[number], status: Assigned}
		}
	}
	return pools
}

// matchableNodes reports for each node whether an end can be matched to it, or to an edge that ends at it.
func (t *Targets) matchableNodes() []bool {
	n := t.network
	matchable := make([]bool, len(n.Points))
	if !t.snap.Edges {
		for node := range matchable {
			matchable[node] = t.HasNode(uint32(node))
		}
		return matchable
	}
	for edge, ends := range n.Edges {
		if t.HasEdge(uint32(edge)) {
			matchable[ends.From] = true
			matchable[ends.To] = true
		}
	}
	return matchable
}

// assign draws a node for each row of an end whose zone is known.
func (b *Batch) assign(end trips.End) {
	m := &b.Ends[end]
	if b.Job.Snap.Edges {
		m.Edges = column.Resize(m.Edges, b.Len())
		clear(m.Edges)
	}
	firstRow := uint64(b.Layout.Files[b.FileNumber].RowsBefore) + uint64(b.Rows.FirstRow())
	pools := b.Layout.zonePools
	stream := mix(b.Job.Seed)
	for row, number := range m.Zones {
		if number == zone.None {
			continue
		}
		pool := &pools[number]
		node := pool.nodes[draw(stream, firstRow+uint64(row), end, len(pool.nodes))]
		m.Hits[row] = nearest.Hit{Node: node, Centimetres: NeverMatched}
		m.Status[row] = pool.status
	}
}

// draw returns a number from 0 to n-1 for one end of a row, which is counted from 0.
// It is SplitMix64, a generator that can start at any place in its stream.
// Users repeat runs by their seeds, so its numbers must never change.
func draw(stream, row uint64, end trips.End, n int) uint64 {
	const step = 0x9e3779b97f4a7c15
	random := mix(stream + (row*trips.NumEnds+uint64(end)+1)*step)
	scaled, _ := bits.Mul64(random, uint64(n))
	return scaled
}

// mix is the hash of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
