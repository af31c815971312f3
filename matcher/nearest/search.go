package nearest

import (
	"math"
	"runtime"
)

// A search looks for the site with the shortest chord to a target.
type search struct {
	target vector
	site   uint32
	best   float64 // squared chord to site
	limit  float64 // rival(best)
	second float64 // to the runner-up, if that is within limit
}

// fewLeaves are all that a search among the nodes needs. One that goes on is
// far from them, where boxes rule out much more than middles do.
const fewLeaves = 4

// A detour is a half that a search has passed by.
type detour struct {
	half uint32
	gap2 float32 // to its middle, or a little less
}

// nearest searches the leaf on the target's side of every middle, and then,
// last first, the halves that it passed by and that could hold a rival.
func (t *tree) nearest(target vector) search {
	s := search{target: target, best: math.Inf(1), limit: math.Inf(1), second: math.Inf(1)}
	var room [48]detour
	place, detours, leaves := [3]float64{target.x, target.y, target.z}, room[:1], 0
	for len(detours) > 0 {
		next := detours[len(detours)-1]
		if detours = detours[:len(detours)-1]; float64(next.gap2) > s.limit {
			continue
		}
		for at := next.half; leaves < fewLeaves || t.boxes[at].gap2(target) <= s.limit; {
			b := &t.branches[at]
			if b.isLeaf() {
				t.searchLeaf(&s, b)
				leaves++
				break
			}
			near, past := b.side(&place)
			at, detours = near, append(detours, detour{2*b.first + 1 - near, float32(past * past * 0.999)})
		}
	}
	return s
}

func (t *tree) searchLeaf(s *search, b *branch) {
	// Squared chords order as their bits do, which are compared without branching.
	best, second, site, target := math.Float64bits(s.best), math.Float64bits(s.second), s.site, s.target
	sites := t.sites[b.first:][:b.count]
	for i := range sites {
		chord2 := math.Float64bits(sites[i].chord2(target))
		if chord2 < best {
			site = b.first + uint32(i)
		}
		best, second = min(best, chord2), min(second, max(best, chord2))
	}
	s.site, s.best, s.second = site, math.Float64frombits(best), math.Float64frombits(second)
	s.limit = rival(s.best)
}

// walk visits the sites of every leaf whose boxes all pass enter, until visit
// returns false. It reports whether it got to the end.
func (t *tree) walk(at uint32, enter func(*box) bool, visit func(site uint32) bool) bool {
	b := &t.branches[at]
	if !enter(&t.boxes[at]) {
		return true
	}
	if !b.isLeaf() {
		return t.walk(b.first, enter, visit) && t.walk(b.first+1, enter, visit)
	}
	for i := b.first; i < b.first+uint32(b.count); i++ {
		if !visit(i) {
			return false
		}
	}
	return true
}

// fetchLeaves takes some targets down to their leaves, a level at a time for
// all at once, so that their ways arrive from memory together.
func (t *tree) fetchLeaves(targets *targets, which []uint8) {
	var (
		at      [batch]uint32
		room    [batch]uint8
		places  [batch][3]float64
		touched uint32
	)
	for _, i := range which {
		places[i] = [3]float64{targets.x[i], targets.y[i], targets.z[i]}
	}
	for pending := append(room[:0], which...); len(pending) > 0; {
		left := 0
		for _, i := range pending {
			if b := &t.branches[at[i]]; !b.isLeaf() {
				at[i], _ = b.side(&places[i])
				pending[left] = i
				left++
			}
		}
		pending = pending[:left]
	}
	for _, i := range which {
		b := &t.branches[at[i]]
		for n := b.first; n < b.first+uint32(b.count); n += 2 {
			touched += t.sites[n].node
		}
	}
	runtime.KeepAlive(touched)
}
