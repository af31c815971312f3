package network

import (
	"cmp"

	"github.com/paulmach/orb"

	"curbside/matcher/crs"
)

// sampleSize is how many positions or ids show what a file's are like.
const sampleSize = 1000

// convertStated converts lists of positions to degrees, in place. They are in
// the system that the user chose, or else in the one that the file states.
func (ld *loader) convertStated(stated string, lists ...[]orb.Point) error {
	system, err := crs.Parse(ld.name, cmp.Or(ld.options.CRS, stated))
	if err != nil {
		return err
	}
	var sample []orb.Point
	for _, list := range lists {
		for _, p := range list[:min(len(list), sampleSize-len(sample))] {
			sample = append(sample, swapIf(ld.options.Swap, p))
		}
	}
	if err := ld.Inspection.UseSystem(ld.name, system, sample); err != nil {
		return err
	}
	for _, list := range lists {
		toDegrees(list, system, ld.options.Swap)
	}
	return nil
}

// toDegrees converts positions in place, after exchanging their coordinates if swap is set.
func toDegrees(points []orb.Point, system crs.System, swap bool) {
	for i, p := range points {
		points[i] = system.ToDegrees(swapIf(swap, p))
	}
}

func swapIf(swap bool, p orb.Point) orb.Point {
	if swap {
		return orb.Point{p[1], p[0]}
	}
	return p
}
