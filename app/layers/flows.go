package layers

import (
	"image/color"
	"math"
	"slices"

	"curbside/mapview/camera"
	"curbside/mapview/paint"
	"curbside/mapview/render"
)

const (
	flowsKey  Key = "flows"
	flowsNeed     = HasNetwork | HasRoutes

	// Streets are drawn in steps that are even in the square root of their flow:
	// so many up to the top of the scale, and half as many again beyond it.
	flowSteps    = 32
	numFlowSteps = flowSteps * 3 / 2
)

// flowColours go from the quietest street to the busiest. Each stands out more
// from the background than the last, also in grey.
var flowColours = []render.Colour{
	{Light: 0xe6c9ab, Dark: 0x463c7c},
	{Light: 0xf29a66, Dark: 0x833596},
	{Light: 0xde4f5e, Dark: 0xc73e7c},
	{Light: 0xa3207a, Dark: 0xf6785a},
	{Light: 0x5a1178, Dark: 0xfec268},
	{Light: 0x1a0b3d, Dark: 0xfcfdc8},
}

// flowsLayer widens each street in proportion to the trips routed over it, in both directions.
var flowsLayer = Layer{
	Key:        flowsKey,
	Needs:      flowsNeed,
	NeedsTrips: true,
	Usual:      always,
	Group:      streetsGroup,
	Legend: func(*Map) render.LegendEntry {
		return render.LegendEntry{Label: "Routed trips per street", Colour: flowColours[3], Swatch: render.LineSwatch}
	},
	Numbers: flowNumbers,
	Draw:    drawFlows,
	Pick:    pickStreet,
}

func (m *Map) showsFlows() bool { return m.shows(flowsKey, flowsNeed) }

// streetFlows are the trips over each street, held by the first of its edges.
type streetFlows struct {
	trips    []int64
	greatest int64
}

// streetFlows returns the zero value until flows over the map's network are ready.
func (m *Map) streetFlows() streetFlows {
	if m.Flows == nil || m.Flows.View.Result.Job.Network != m.Roads.Network {
		return streetFlows{}
	}
	return m.Roads.flows.get(m.Flows, func() streetFlows {
		trips := make([]int64, len(m.Flows.ByEdge))
		for edge, flow := range m.Flows.ByEdge {
			trips[m.Roads.Network.Original(edge)] += flow[0] + flow[1]
		}
		return streetFlows{trips: trips, greatest: slices.Max(trips)}
	})
}

// flowScale returns false if there is no flow to draw.
func flowScale(m *Map) (scale, bool) {
	greatest := m.streetFlows().greatest
	if greatest == 0 {
		return scale{}, false
	}
	return m.Scales.hold(flowsKey, roundToOneDigit(float64(greatest))), true
}

// flowStep returns the step in which a flow is drawn.
func flowStep(trips, top float64) int {
	return min(int(math.Sqrt(trips/top)*flowSteps+0.5), numFlowSteps-1)
}

// flowStyle returns the colour of a step, and its width in logical pixels.
func flowStyle(step int, view camera.Camera, theme *render.Theme) (color.NRGBA, float64) {
	const hairline = 0.45
	root := float64(step) / flowSteps
	widest := min(max(math.Exp2((view.Zoom-12)*0.55)*4.5, 3), 18)

	position := min(root, 1) * float64(len(flowColours)-1)
	lower := min(int(position), len(flowColours)-2)
	colour := render.Blend(flowColours[lower].In(theme), flowColours[lower+1].In(theme), position-float64(lower))
	return colour, hairline + widest*root*root
}

func drawFlows(m *Map, frame *render.Frame) {
	scale, ok := flowScale(m)
	if !ok {
		return
	}
	// A basemap's own roads would pass for quiet streets, so the basemap is faded.
	background := paint.InkOf(frame.Theme.Background)
	frame.Paint(render.FillLevel, func(strip paint.Strip) { strip.Fill(strip.Bounds(), background, paint.Solid*45/100) })

	trips := m.streetFlows().trips
	lines := m.Roads.flowLines.getScaled(m.Flows, scale.top, func() []render.Lines {
		return m.Roads.sortedLines(numFlowSteps, func(edge int) int {
			if trips[edge] == 0 {
				return -1
			}
			return flowStep(float64(trips[edge]), scale.top)
		})
	})
	sets := make([]render.Stroked, numFlowSteps)
	for step := range sets {
		colour, width := flowStyle(step, frame.View, frame.Theme)
		sets[step] = render.Stroked{Lines: lines[step], Pen: render.Stroke(colour, width*frame.View.Scale, 1)}
	}
	frame.Lines(render.ValueLevel, sets...)
}

func flowNumbers(m *Map, frame *render.Frame) render.Key {
	scale, ok := flowScale(m)
	if !ok {
		if m.streetFlows().trips == nil {
			return render.Key{Caption: "Routing…"}
		}
		return render.Key{Caption: "no trip is routed"}
	}
	key := render.Key{Shape: render.LineShape, Held: scale.held, Caption: "both directions together"}
	for _, trips := range sampleNumbers(scale.top, 0.6, 0.25, 0.08, 0.015) {
		colour, width := flowStyle(flowStep(trips, scale.top), frame.View, frame.Theme)
		key.Symbols = append(key.Symbols, render.Symbol{Label: FormatRound(trips), Colour: colour, Size: width})
	}
	return key
}
