//go:build !amd64 || purego

package nearest

import "github.com/paulmach/orb"

func (g *grid) locate(points []orb.Point, cells *cellBatch) { g.locatePortable(points, 0, cells) }

func (b *vectorBatch) set(points []orb.Point, r *rotation) { b.setPortable(points, 0, r) }

func (t *kdTree) compareGroups(best []bestTwo, groups []group, queries *vectorBatch) {
	t.compareGroupsPortable(best, groups, queries)
}

func (t *segmentTree) compareGroups(best []bestTwo, groups []group, queries *vectorBatch) {
	t.compareGroupsPortable(best, groups, queries)
}

func measure(centimetres []uint32, best []bestTwo) { measurePortable(centimetres, best) }
