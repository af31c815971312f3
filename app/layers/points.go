package layers

import (
	"math"
	"strconv"

	"curbside/app/phrase"
	"curbside/mapview/density"
	"curbside/mapview/paint"
	"curbside/mapview/render"
	"curbside/matcher"
)

const (
	matchedKey   Key = "matched"
	unmatchedKey Key = "unmatched"
	loneKey      Key = "lone-unmatched"
)

// The colours of trips. Blue and vermilion stay apart for colour-blind eyes.
var (
	MatchedColour   = render.Colour{Light: 0x2f7fc4, Dark: 0x3f97e0}
	UnmatchedColour = render.Colour{Light: 0xe2560f, Dark: 0xf86a26}
)

// A pointStyle is how one class of trips is drawn, by how many points share a
// pixel. At any density the two are about equally light, so that neither looks the busier.
type pointStyle struct{ sparse, middle, dense render.Colour }

var pointStyles = [2]pointStyle{
	density.Matched: {
		sparse: render.Colour{Light: 0x8fc1e8, Dark: 0x1f4f8f},
		middle: MatchedColour,
		dense:  render.Colour{Light: 0x08285c, Dark: 0xd5efff},
	},
	density.Unmatched: {
		sparse: render.Colour{Light: 0xf7a877, Dark: 0x93370f},
		middle: UnmatchedColour,
		dense:  render.Colour{Light: 0x661000, Dark: 0xffe0b0},
	},
}

var matchedLayer = Layer{
	Key:        matchedKey,
	Needs:      HasPositions,
	NeedsTrips: true,
	Usual:      pointsAreUsual,
	Legend: func(m *Map) render.LegendEntry {
		entry := render.LegendEntry{Label: m.wording().Label(matcher.Matched), Colour: MatchedColour}
		if m.View != nil {
			entry.Value = phrase.Number(m.View.Shown[matcher.Matched])
		}
		return entry
	},
	// Both classes are drawn together, by the last of their layers that is shown.
	Numbers: func(m *Map, frame *render.Frame) render.Key {
		if m.Shown.Has(unmatchedKey) {
			return render.Key{}
		}
		return pointNumbers(m, frame)
	},
	Draw: func(m *Map, frame *render.Frame) {
		if !m.Shown.Has(unmatchedKey) {
			drawPoints(m, frame)
		}
	},
	Pick: pickPoint,
}

var unmatchedLayer = Layer{
	Key:        unmatchedKey,
	Needs:      HasPositions,
	NeedsTrips: true,
	Usual:      pointsAreUsual,
	Legend: func(m *Map) render.LegendEntry {
		entry := render.LegendEntry{Label: UnmatchedLabel(m.wording()), Colour: UnmatchedColour}
		if m.View != nil {
			entry.Value = phrase.Number(m.View.Shown.Unmatched())
		}
		return entry
	},
	Numbers: pointNumbers,
	Draw:    drawPoints,
	Pick: func(m *Map, click Click) Hit {
		if m.Shown.Has(matchedKey) {
			return Hit{} // that layer's search has covered these points too
		}
		return pickPoint(m, click)
	},
}

// UnmatchedLabel names what is drawn in [UnmatchedColour].
func UnmatchedLabel(words matcher.Wording) string {
	if words.NoNetwork {
		return words.Label(matcher.TooFar)
	}
	return "Unmatched"
}

// loneLayer enlarges isolated unmatched trips, so that they can be found. It exaggerates their share.
var loneLayer = Layer{
	Key:        loneKey,
	Needs:      HasNetwork | HasPositions,
	NeedsTrips: true,
	Legend: func(*Map) render.LegendEntry {
		return render.LegendEntry{Label: "Lone unmatched in front", Colour: UnmatchedColour}
	},
	Draw: func(m *Map, frame *render.Frame) {
		if len(m.View.Points) > 0 {
			m.dots(frame).MarkLone(render.HighlightLevel, render.Fill(UnmatchedColour.In(frame.Theme), 1))
		}
	},
	Pick: func(m *Map, click Click) Hit {
		if m.Shown.Has(matchedKey) || m.Shown.Has(unmatchedKey) {
			return Hit{}
		}
		return pickPoint(m, click)
	},
}

// pointsAreUsual leaves the map to the zones if there is no network.
func pointsAreUsual(has Features) bool { return has.All(HasNetwork) }

// pointRamps returns the colours of each class, or nil if it is not shown.
func pointRamps(m *Map, theme *render.Theme) (ramps [2]*density.Ramp) {
	// Below lines that stand for numbers, the trips are only a background.
	var fade float64
	if m.showsStreets() {
		fade = 0.5
	} else if m.showsFlows() {
		fade = 0.6
	}
	ink := func(colour render.Colour) paint.Ink {
		return paint.InkOf(render.Blend(colour.In(theme), theme.Background, fade))
	}
	for class, key := range [2]Key{density.Matched: matchedKey, density.Unmatched: unmatchedKey} {
		if m.Shown.Has(key) {
			style := pointStyles[class]
			ramps[class] = &density.Ramp{Low: ink(style.sparse), Middle: ink(style.middle), High: ink(style.dense), LowOpacity: 0.8}
		}
	}
	return ramps
}

// dots counts the view's points, of which there must be some.
func (m *Map) dots(frame *render.Frame) *render.Dots {
	const few = 1000 // with no more points than this, a dot size remembered from many would hide them
	if m.Scales != nil && !m.isStep() && !m.isFigure && m.View.Shown.Total() > few {
		return frame.HeldDots(m.View.Points, &m.Scales.dots)
	}
	return frame.DotsLike(m.View.Points, m.peak().View.Points)
}

func drawPoints(m *Map, frame *render.Frame) {
	if len(m.View.Points) > 0 {
		m.dots(frame).Shade(render.PointLevel, pointRamps(m, frame.Theme))
	}
}

func pointNumbers(m *Map, frame *render.Frame) render.Key {
	const steps = 50 // of a ramp
	if len(m.View.Points) == 0 {
		return render.Key{}
	}
	dots := m.dots(frame)
	key := render.Key{Shape: render.RampShape, Held: dots.Held, Caption: m.end().Noun() + "s per " + roughLength(dots.Metres()) + " square"}
	for decade := range dots.Scale.Decades + 1 {
		key.Symbols = append(key.Symbols, render.Symbol{Label: FormatRound(math.Pow10(decade))})
	}
	key.Symbols[dots.Scale.Decades].Label += "+"
	for _, ramp := range pointRamps(m, frame.Theme) {
		if ramp == nil {
			continue
		}
		colours := make(render.Gradient, steps+1)
		for i := range colours {
			ink, cover := dots.Scale.Colour(*ramp, float64(i)/steps)
			colours[i] = paint.Mix(paint.InkOf(frame.Theme.Background), ink, cover).Colour()
		}
		key.Ramps = append(key.Ramps, colours)
	}
	return key
}

// roughLength writes a length to two significant digits.
func roughLength(metres float64) string {
	step := math.Pow10(int(math.Floor(math.Log10(metres))) - 1)
	metres = math.Round(metres/step) * step
	if metres >= 1000 {
		return strconv.FormatFloat(metres/1000, 'f', -1, 32) + " km"
	}
	return strconv.FormatFloat(metres, 'f', -1, 32) + " m"
}

// pickPoint finds the trip nearest to a click, among both classes if both are shown.
func pickPoint(m *Map, click Click) Hit {
	shown := [2]bool{
		density.Matched:   m.Shown.Has(matchedKey),
		density.Unmatched: m.Shown.Has(unmatchedKey) || m.Shown.Has(loneKey),
	}
	rows, nearest := m.View.Pick(click.View, click.X, click.Y, click.Tolerance(), shown)
	if rows == nil {
		return Hit{}
	}
	return Hit{Target: Trips{Rows: rows, Nearest: nearest}, Priority: NearPoint}
}
