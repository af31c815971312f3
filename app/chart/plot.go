package chart

import (
	"image/color"
	"math"

	"curbside/app/layers"
	"curbside/mapview/render"
)

// Colours that stand for no series.
var (
	leftOutColour = render.Colour{Light: 0xd3d7dc, Dark: 0x454a52}
	ruleColour    = render.Colour{Light: 0xe6e8eb, Dark: 0x33363c}
	axisColour    = render.Colour{Light: 0x989ea5, Dark: 0x7c828a}
)

const labelGap = 5 // between a label and what is beside it, in logical pixels

// Draw lays out the chart's bars and axes alone, to fill a part of the window.
func (c *Chart) Draw(width, height float64, dark bool) *Drawing {
	const textSize = 10.5
	d := newDrawing(width, height, textSize, dark)
	c.plot(d, rect{width: width, height: height})
	return d
}

// plot adds the bars and axes within an area.
func (c *Chart) plot(d *Drawing, area rect) {
	d.columns = c.Columns()
	d.rows = max(len(c.rows), 1)
	d.plot = area
	d.plot.height -= d.textSize + labelGap // for the ticks
	switch {
	case len(c.Bars) == 0:
		return
	case c.rows != nil:
		c.plotGrid(d)
	default:
		c.plotBars(d)
	}
	c.plotTicks(d)
}

// inset takes room from the left, the top and the right of the plot.
func (d *Drawing) inset(left, top, right float64) {
	p := d.plot
	d.plot = rect{x: p.x + left, y: p.y + top, width: max(p.width-left-right, 1), height: max(p.height-top, 1)}
}

// rule draws a faint line across the plot, with a label at its left.
func (d *Drawing) rule(y float64, text string) {
	d.box(rect{x: d.plot.x, y: y, width: d.plot.width, height: 1}, ruleColour.In(d.theme))
	d.label(text, d.plot.x-labelGap, y, trailing, d.theme.QuietText)
}

func (c *Chart) plotBars(d *Drawing) {
	d.inset(0, d.textSize/2, 1)
	if c.marker.label != "" {
		d.inset(0, d.textSize, 0)
	}
	height := d.plot.height // of the tallest bar
	if c.curve != nil {
		height *= 0.55
	}
	tallest := c.tallest()
	step := d.axisStep(tallest, height)
	var labelWidth float64
	for count := int64(0); count <= tallest; count += step {
		labelWidth = max(labelWidth, d.textWidth(shortNumber(count)))
	}
	if c.curve != nil {
		labelWidth = max(labelWidth, d.textWidth(c.curve.topLabel))
	}
	d.inset(labelWidth+labelGap, 0, 0)

	floor := d.plot.bottom()
	perCount := height / float64(tallest)
	for count := int64(0); count <= tallest; count += step {
		d.rule(floor-float64(count)*perCount, shortNumber(count))
	}
	// Where bars are narrower than a pixel, no grey one may cover a coloured one.
	for i, bar := range c.Bars {
		d.raise(d.barBase(i), float64(bar.All)*perCount, leftOutColour.In(d.theme))
	}
	for i, bar := range c.Bars {
		c.plotParts(d, bar, d.barBase(i), perCount)
	}
	d.box(rect{x: d.plot.x, y: floor, width: d.plot.width, height: 1}, axisColour.In(d.theme))
	if c.curve != nil {
		c.curve.plot(d, d.plot.y, floor-height-1.2*d.textSize)
	}
	if c.marker.label != "" {
		x := d.across(min(c.marker.at, float64(d.columns)))
		d.box(rect{x: x, y: d.plot.y - 2, width: 1, height: d.plot.height + 2}, d.theme.Text)
		d.label(c.marker.label, x, d.plot.y-0.9*d.textSize, centred, d.theme.Text)
	}
}

// across returns the position of a place on the axis that is counted in bars.
func (d *Drawing) across(bars float64) float64 {
	return d.plot.x + bars*d.plot.width/float64(d.columns)
}

// barBase returns the stretch of the axis that a bar stands on.
func (d *Drawing) barBase(bar int) rect {
	cell := d.cell(bar)
	var gap float64
	if cell.width >= 3 {
		gap = max(1, math.Floor(cell.width/8))
	}
	return rect{x: cell.x + gap/2, y: cell.bottom(), width: cell.width - gap}
}

// raise draws a box on a base, and returns its top as the next one's base. A rare count still shows.
func (d *Drawing) raise(base rect, height float64, colour color.NRGBA) rect {
	if height == 0 {
		return base
	}
	base.height = max(height, 1)
	base.y -= base.height
	d.box(base, colour)
	return base
}

func (c *Chart) plotParts(d *Drawing, bar Bar, base rect, perCount float64) {
	sideBySide := c.overlaid && bar.Parts[0] > 0 && bar.Parts[1] > 0
	if sideBySide {
		base.width /= 2
	}
	for part, count := range bar.Parts {
		top := d.raise(base, float64(count)*perCount, c.series[part].colour.In(d.theme))
		if sideBySide {
			base.x += base.width
		} else {
			base = top
		}
	}
}

// plot draws the curve between two heights, with a rule at each.
func (c *curve) plot(d *Drawing, top, bottom float64) {
	d.rule(top, c.topLabel)
	d.rule(bottom, c.bottomLabel)
	at := func(bar int) (x, y float64) {
		return d.across(float64(bar) + 0.5), bottom + (top-bottom)*c.heights[bar]
	}
	for bar, height := range c.heights {
		if math.IsNaN(height) {
			continue
		}
		x, y := at(bar)
		d.box(rect{x: x - 1.5, y: y - 1.5, width: 3, height: 3}, d.theme.Text)
		if bar > 0 && !math.IsNaN(c.heights[bar-1]) {
			fromX, fromY := at(bar - 1)
			d.lines = append(d.lines, line{x0: fromX, y0: fromY, x1: x, y1: y, colour: d.theme.Text})
		}
	}
}

// plotTicks labels the axis: with every tick if there is room, and otherwise with evenly spaced ones.
func (c *Chart) plotTicks(d *Drawing) {
	if len(c.ticks) == 0 {
		return
	}
	room := d.plot.width // between neighbours
	if len(c.ticks) > 1 {
		room = (d.across(c.ticks[len(c.ticks)-1].at) - d.across(c.ticks[0].at)) / float64(len(c.ticks)-1)
	}
	strideFor := func(text func(tick) string) int {
		var widest float64
		for _, t := range c.ticks {
			widest = max(widest, d.textWidth(text(t)))
		}
		if len(text(c.ticks[0])) > 1 { // initials may stand close
			widest += 1.5 * labelGap
		}
		stride := int(math.Ceil(widest / room))
		for stride < 12 && 12%stride != 0 { // a divisor of 12 labels the same hours or months in each day or year
			stride++
		}
		return stride
	}
	text := func(t tick) string { return t.label }
	if strideFor(text) > 1 && c.ticks[0].short != "" {
		text = func(t tick) string { return t.short }
	}
	stride := strideFor(text)
	floor := d.plot.bottom()
	for i := 0; i < len(c.ticks); i += stride {
		x := d.across(c.ticks[i].at)
		d.box(rect{x: x - 0.5, y: floor, width: 1, height: 3}, axisColour.In(d.theme))
		d.label(text(c.ticks[i]), x, floor+labelGap+0.4*d.textSize, centred, d.theme.QuietText)
	}
}

// axisStep returns the least round count between labels that leaves them room on an axis of some height.
func (d *Drawing) axisStep(tallest int64, height float64) int64 {
	const maxSteps = 6
	steps := min(max(int64(height/(2*d.textSize)), 1), maxSteps)
	for power := int64(1); ; power *= 10 {
		for _, digit := range []int64{1, 2, 5} {
			step := digit * power
			if tallest/step <= steps {
				return step
			}
		}
	}
}

func shortNumber(count int64) string { return layers.FormatRound(float64(count)) }
