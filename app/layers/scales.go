package layers

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"curbside/app/result"
	"curbside/mapview/render"
	"curbside/matcher"
)

// Scales remember the top of each layer's scale from when it was first drawn. A
// symbol then grows when its number does, and shrinks only when that falls,
// whatever the radius and the filter. The zero value is ready to use, and is safe
// for concurrent use.
type Scales struct {
	mutex sync.Mutex
	tops  map[Key]float64
	fixed map[Key]float64 // tops that were asked for, and so are never outgrown

	dots    render.DotMemory
	ofSteps memo[result.Steps, *Scales]
}

// variantMark follows a layer's key in the name of each of its scales, if it has several.
const variantMark = "/"

// NewScales returns scales in which some layers' tops are fixed.
func NewScales(fixed map[Key]float64) *Scales { return &Scales{fixed: fixed} }

// HoldsScale reports whether [Scales] keep the top of a layer's scale. That of the points lasts only for one zoom.
func (l Layer) HoldsScale() bool {
	return l.Numbers != nil && l.Key != matchedKey && l.Key != unmatchedKey
}

// ShownTops returns the tops of the scales of the layers on show, once they have
// been drawn.
func (m Map) ShownTops() map[Key]float64 {
	if m.Scales == nil {
		return nil
	}
	tops := make(map[Key]float64)
	for _, layer := range m.visible() {
		name := layer.Key
		if layer.Group == pairsGroup && m.Pairs != nil {
			name = m.pairScaleKey()
		}
		if top := cmp.Or(m.peak().Scales.top(name), m.Scales.top(name)); top > 0 {
			tops[layer.Key] = top
		}
	}
	return tops
}

// top returns that of a scale, or 0 if it has not been drawn.
func (s *Scales) top(name Key) float64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.tops[name]
}

// SharesScalesWith reports whether two maps are of the same files, matched in the
// same way, so that one's scales can serve for the other.
func (m Map) SharesScalesWith(other Map) bool {
	if m.View == nil || other.View == nil {
		return m.View == other.View
	}
	if m.Zones != other.Zones || (m.Roads == nil) != (other.Roads == nil) {
		return false
	}
	if m.Roads != nil && m.Roads.Network.Path != other.Roads.Network.Path {
		return false
	}
	samePath := func(a, b matcher.FileInfo) bool { return a.Path == b.Path }
	return slices.EqualFunc(m.View.Files, other.View.Files, samePath) && m.MatchesEdges() == other.MatchesEdges()
}

// A scale is what a layer's symbols are measured against.
type scale struct {
	top  float64 // the number that has the strongest symbol
	held bool    // a scale made for the numbers on show would be much different
}

// hold returns a layer's scale. fitting, which is above 0, is the top that suits
// the numbers on show. With nil scales, it is always taken.
func (s *Scales) hold(key Key, fitting float64) scale {
	const (
		much     = 1.5 // times larger or smaller, at which the legend says that the scale is held
		outgrown = 16  // times the top, at which symbols would bury the map
	)
	if s == nil {
		return scale{top: fitting}
	}
	layer, _, _ := strings.Cut(string(key), variantMark)
	if top := s.fixed[Key(layer)]; top > 0 {
		return scale{top: top}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.tops == nil {
		s.tops = make(map[Key]float64)
	}
	if fitting > outgrown*s.tops[key] {
		s.tops[key] = fitting
	}
	top := s.tops[key]
	return scale{top: top, held: top > much*fitting || fitting > much*top}
}

// isStep reports whether the map's view is one of its steps.
func (m *Map) isStep() bool {
	return m.Steps != nil && m.View != nil && m.Steps.View.Result == m.View.Result && slices.Contains(m.Steps.Periods, m.View.Filter.Period)
}

// peak returns the map that scales are fitted to: this one or, if the view is one of several
// steps, one whose view is [result.Steps.Peak].
func (m *Map) peak() *Map {
	if !m.isStep() {
		return m
	}
	peak := *m
	peak.View = m.Steps.Peak
	if m.Scales != nil { // those of the whole period would leave every step faint
		peak.Scales = m.Scales.ofSteps.get(m.Steps, func() *Scales { return NewScales(m.Scales.fixed) })
	}
	return &peak
}
