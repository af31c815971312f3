package nearest

import (
	"math"

	"github.com/paulmach/orb"
)

// A cell's shortlist holds every site that can be the nearest anywhere in it.
// It is stored in groups, the last made up with the tree's filler.
type group [groupSize]uint32

const groupSize = 4

// A field has room for the longest shortlist.
type field [12 * groupSize]uint32

// A disc is the part of the sphere within a chord of a centre.
type disc struct {
	centre vector
	radius float64
}

// disc returns a disc that covers the cell.
func (at cell) disc(f *frame) disc {
	middle := func(v uint32) float64 {
		return (float64(uint64(v)>>at.shift<<at.shift)+float64(uint64(1)<<at.shift)/2)/unitsPerDegree - 180
	}
	// One unit more covers the rounding in units.
	half := (float64(uint64(1)<<at.shift)/2 + 1) / unitsPerDegree
	// Moving the centre onto the globe only brings it nearer to the cell's real points.
	centre := orb.Point{min(middle(at.x), 180), min(max(middle(at.y), -90), 90)}
	widest := turnOf(max(math.Abs(centre.Lat())-half, 0)).cos
	return disc{f.vector(centre), half * radiansPerDegree * math.Sqrt(1+widest*widest)}
}

// beats reports whether one place is surely nearer than another throughout
// the disc, given their squared chords to its centre and to each other.
// Moving a point by r changes the difference of its squared chords to the two
// by at most 2·r·apart.
func (d disc) beats(near2, far2, apart2 float64) bool {
	lead := far2 - near2 - 16*tolerance*(math.Sqrt(far2)+d.radius+tolerance)
	return lead > 0 && lead*lead > 4*d.radius*d.radius*apart2
}

// contenders appends the sites that the one nearest to the disc's centre does
// not beat. It gives up if they do not fit the capacity of found.
func (t *tree) contenders(d disc, found []uint32) ([]uint32, bool) {
	s := t.nearest(d.centre)
	leader := t.sites[s.site].vector
	farthest := math.Sqrt(s.limit) + 2*d.radius + 16*tolerance
	few := t.walk(0,
		func(b *box) bool {
			gap2 := b.gap2(d.centre)
			return gap2 <= farthest*farthest && !d.beats(s.best, gap2, b.reach2(leader))
		},
		func(i uint32) bool {
			if d.beats(s.best, t.sites[i].chord2(d.centre), t.sites[i].chord2(leader)) {
				return true
			}
			if len(found) == cap(found) {
				return false
			}
			found = append(found, i)
			return true
		})
	return found, few
}

// unbeaten drops, in place, the fillers and the sites that another one beats.
func (t *tree) unbeaten(d disc, sites []uint32) []uint32 {
	// Nearest to the centre first: only an earlier site can beat a later one.
	var chords [len(field{})]float64
	for i, site := range sites {
		chord2 := t.sites[site].chord2(d.centre)
		for ; i > 0 && chords[i-1] > chord2; i-- {
			sites[i], chords[i] = sites[i-1], chords[i-1]
		}
		sites[i], chords[i] = site, chord2
	}
	kept := 0
	for i, site := range sites {
		beaten := site == t.filler()
		for k := 0; k < kept && !beaten; k++ {
			beaten = d.beats(chords[k], chords[i], t.sites[site].chord2(t.sites[sites[k]].vector))
		}
		if !beaten {
			sites[kept], chords[kept] = site, chords[i]
			kept++
		}
	}
	return sites[:kept]
}

// A pick is the site with the shortest chord, with its squared chord and the
// runner-up's.
type pick struct {
	site         uint32
	best, second float64
}

// pick compares a group's sites without branching. Squared chords order as
// their bits do, and the lowest two bits are given up to say whose they are.
func (t *tree) pick(g *group, target vector) pick {
	const tag = groupSize - 1
	sites := t.sites
	a := math.Float64bits(sites[g[0]].chord2(target)) &^ tag
	b := math.Float64bits(sites[g[1]].chord2(target))&^tag | 1
	c := math.Float64bits(sites[g[2]].chord2(target))&^tag | 2
	d := math.Float64bits(sites[g[3]].chord2(target)) | 3
	best, second := podium(a, b, c, d)
	return pick{g[best&tag], math.Float64frombits(best), math.Float64frombits(second)}
}

// podium returns the two smallest. Inlined, its result would feed an address,
// and the compiler would then use branches instead of conditional moves.
//
//go:noinline
func podium(a, b, c, d uint64) (first, second uint64) {
	a, b = min(a, b), max(a, b)
	c, d = min(c, d), max(c, d)
	return min(a, c), min(max(a, c), b, d)
}

// better returns the pick of the two picks' sites together.
func (p pick) better(q pick) pick {
	if q.best < p.best {
		p, q = q, p
	}
	return pick{p.site, p.best, min(p.second, q.best)}
}
