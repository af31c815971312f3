//go:build !amd64 || purego

package nearest

import "github.com/paulmach/orb"

func (t *targets) aim(points []orb.Point, f *frame) { t.aimPortable(points, 0, f) }

func (t *tree) pickAll(picks []pick, groups []group, targets *targets) {
	t.pickAllPortable(picks, groups, targets)
}

func measure(centimetres []uint32, picks []pick) { measurePortable(centimetres, picks) }
