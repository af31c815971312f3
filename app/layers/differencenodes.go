package layers

import (
	"math"
	"slices"

	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/mapview/paint"
	"curbside/mapview/render"
)

// differenceSizes gives each node a disc whose area stands for its difference, without the sign.
// The map must have a comparison.
func differenceSizes(m *Map, view camera.Camera) *nodeSizes {
	greatest := m.Roads.largestDifference.get(m.Comparison, func() int64 { return m.Comparison.LargestDifference(result.NodePlace) })
	sizes := &nodeSizes{count: func(node int) float64 { return math.Abs(m.differenceAt(result.NodePlace, node)) }}
	if greatest > 0 {
		sizes.fit(m, view, float64(greatest), m.Scales.hold(differenceKeys[result.NodePlace], roundToOneDigit(float64(greatest))))
	}
	return sizes
}

func drawNodeDifferences(m *Map, frame *render.Frame) {
	if m.comparison() == nil {
		return
	}
	sizes := differenceSizes(m, frame.View)
	falls := sizes.discs(m, frame, func(node int) bool { return m.differenceAt(result.NodePlace, node) < 0 })
	rises := sizes.discs(m, frame, func(node int) bool { return m.differenceAt(result.NodePlace, node) > 0 })

	fallPens := newDiscPens(frame, FirstColour, 1, m.hasAssigned())
	risePens := newDiscPens(frame, SecondColour, 1, m.hasAssigned())

	// The two are merged by size, so that neither period is always on top.
	frame.Paint(render.HighlightLevel, func(strip paint.Strip) {
		next := 0 // among the rises
		for _, fall := range falls {
			for ; next < len(rises) && rises[next].Radius > fall.Radius; next++ {
				risePens.paint(strip, rises[next])
			}
			fallPens.paint(strip, fall)
		}
		for _, rise := range rises[next:] {
			risePens.paint(strip, rise)
		}
	})
}

// nodeDifferenceNumbers gives the discs for up to two round differences on either side.
func nodeDifferenceNumbers(m *Map, frame *render.Frame) render.Key {
	if m.comparison() == nil {
		return render.Key{}
	}
	sizes := differenceSizes(m, frame.View)
	key := render.Key{Shape: render.DiscShape, Caption: m.differenceCaption(), Held: sizes.scale.held}
	if m.hasAssigned() {
		key.Shape = render.RingShape
	}
	if sizes.greatest == 0 {
		return key
	}
	for _, count := range sampleNumbers(roundDown(min(sizes.greatest, sizes.scale.top)), 0.25) {
		size := 2 * sizes.radiusFor(count) / frame.View.Scale
		fall := render.Symbol{Label: "−" + FormatRound(count), Colour: FirstColour.In(frame.Theme), Size: size}
		rise := render.Symbol{Label: "+" + FormatRound(count), Colour: SecondColour.In(frame.Theme), Size: size}
		key.Symbols = slices.Concat([]render.Symbol{fall}, key.Symbols, []render.Symbol{rise})
	}
	return key
}
