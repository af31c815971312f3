package nearest

import "math"

type box struct{ low, high vector }

func boxAround(sites []site) box {
	low, high := sites[0].vector, sites[0].vector
	for i := range sites {
		v := sites[i].vector
		stretch(&low.x, &high.x, v.x)
		stretch(&low.y, &high.y, v.y)
		stretch(&low.z, &high.z, v.z)
	}
	return box{low, high}
}

// stretch is cheaper than min and max, which take care over NaN and -0.
func stretch(low, high *float64, v float64) {
	if v < *low {
		*low = v
	}
	if v > *high {
		*high = v
	}
}

// fork returns the branch that halves the box's longest side.
func (b *box) fork() branch {
	x, y, z := b.high.x-b.low.x, b.high.y-b.low.y, b.high.z-b.low.z
	switch {
	case z > max(x, y):
		return branch{middle: b.low.z + z/2, count: -2}
	case y > x:
		return branch{middle: b.low.y + y/2, count: -1}
	}
	return branch{middle: b.low.x + x/2}
}

// gap2 returns the squared chord from v to the nearest point of the box.
func (b *box) gap2(v vector) float64 {
	x, y, z := outside(v.x, b.low.x, b.high.x), outside(v.y, b.low.y, b.high.y), outside(v.z, b.low.z, b.high.z)
	return (x*x + y*y + z*z) / 4
}

// outside returns twice the distance from v to the range, without branching.
func outside(v, low, high float64) float64 {
	under, over := low-v, v-high
	return (under + math.Abs(under)) + (over + math.Abs(over))
}

// reach2 returns the squared chord from v to the farthest corner of the box.
func (b *box) reach2(v vector) float64 {
	x, y, z := max(v.x-b.low.x, b.high.x-v.x), max(v.y-b.low.y, b.high.y-v.y), max(v.z-b.low.z, b.high.z-v.z)
	return x*x + y*y + z*z
}
