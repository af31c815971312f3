package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A chart is a row of bars, each with unmatched pickups stacked on matched.
// Its caption gives the figures of the bar under the pointer.
type chart struct {
	widget.BaseWidget
	chartData
	caption *text
	hovered int
}

type chartData struct {
	bars  [][2]int64
	ticks []tick
	// marker is a labelled rule, if it has a label.
	marker tick
	// curve, if not nil, has a height from 0 to 1 over each bar, or -1 for a
	// gap. It is drawn above the bars, between the labels of its range.
	curve       []float32
	curveLabels [2]string

	summary  string
	describe func(bar int) string
}

// A tick is a label at a position counted in bars from the left.
type tick struct {
	at    float32
	label string
}

func newChart() *chart {
	c := &chart{caption: caption("").clipped(), hovered: -1}
	c.ExtendBaseWidget(c)
	return c
}

func (c *chart) set(data chartData) {
	c.chartData = data
	c.hover(c.hovered)
	c.Refresh()
}

func (c *chart) hover(bar int) {
	if c.hovered = bar; bar >= 0 && bar < len(c.bars) {
		c.caption.set(c.describe(bar))
	} else {
		c.caption.set(c.summary)
	}
}

func (c *chart) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }
func (c *chart) MouseOut()                         { c.hover(-1) }

func (c *chart) MouseMoved(event *desktop.MouseEvent) {
	c.hover(int(event.Position.X / c.plotWidth() * float32(len(c.bars))))
}

// plotWidth leaves room for the curve's labels.
func (c *chart) plotWidth() float32 {
	if c.curve != nil {
		return c.Size().Width - 32
	}
	return c.Size().Width
}

func (c *chart) CreateRenderer() fyne.WidgetRenderer {
	return &chartRenderer{chart: c, plot: container.NewWithoutLayout()}
}

// A chartRenderer reuses its shapes from one drawing to the next.
type chartRenderer struct {
	chart *chart
	plot  *fyne.Container

	boxes                 []*canvas.Rectangle
	lines                 []*canvas.Line
	labels                []*canvas.Text
	nBoxes, nLines, nText int
}

const (
	chartHeight = 128
	axisHeight  = 16
	labelSize   = 10.5
)

func (r *chartRenderer) MinSize() fyne.Size           { return fyne.NewSize(100, chartHeight) }
func (r *chartRenderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{r.plot} }
func (r *chartRenderer) Destroy()                     {}
func (r *chartRenderer) Layout(fyne.Size)             { r.Refresh() }

func (r *chartRenderer) Refresh() {
	c := r.chart
	r.plot.Objects, r.nBoxes, r.nLines, r.nText = r.plot.Objects[:0], 0, 0, 0
	r.plot.Resize(c.Size())
	if len(c.bars) == 0 {
		return
	}
	ink, faint := theme.Color(theme.ColorNameForeground), theme.Color(theme.ColorNamePlaceHolder)
	width, floor := c.plotWidth(), c.Size().Height-axisHeight
	step, ceiling := width/float32(len(c.bars)), float32(axisHeight)
	if c.curve != nil {
		ceiling = floor * 0.48
		r.drawCurve(step, 6, ceiling-10, ink, faint)
	}

	tallest := int64(1)
	for _, bar := range c.bars {
		tallest = max(tallest, bar[0]+bar[1])
	}
	for i, bar := range c.bars {
		top := floor
		for class, n := range bar {
			if n > 0 {
				height := max((floor-ceiling)*float32(n)/float32(tallest), 1) // a rare one still shows
				top -= height
				r.box(float32(i)*step, top, step-1, height, theme.Color(layerColours[class]))
			}
		}
	}
	r.box(0, floor, width, 1, theme.Color(theme.ColorNameDisabled))
	for _, t := range c.ticks {
		r.box(min(t.at*step, width-1), floor, 1, 3, faint)
		r.label(t.label, t.at*step, floor+2, 0.5, faint)
	}
	if c.marker.label != "" {
		x := min(max(c.marker.at*step, 0), width-1)
		r.box(x, axisHeight-2, 1, floor-axisHeight+2, ink)
		r.label(c.marker.label, x, -1, 0.5, ink)
	}
	r.plot.Refresh()
}

func (r *chartRenderer) drawCurve(step, top, bottom float32, ink, faint color.Color) {
	c := r.chart
	for i, y := range [...]float32{bottom, top} {
		r.box(0, y, c.plotWidth(), 1, theme.Color(theme.ColorNameSeparator))
		r.label(c.curveLabels[i], c.Size().Width, y-7, 1, faint)
	}
	at := func(i int) fyne.Position { return fyne.NewPos((float32(i)+0.5)*step, bottom+(top-bottom)*c.curve[i]) }
	for i, height := range c.curve {
		if height < 0 {
			continue
		}
		r.box(at(i).X-1.5, at(i).Y-1.5, 3, 3, ink)
		if i > 0 && c.curve[i-1] >= 0 {
			if r.nLines == len(r.lines) {
				r.lines = append(r.lines, &canvas.Line{StrokeWidth: 1})
			}
			l := r.lines[r.nLines]
			l.Position1, l.Position2, l.StrokeColor = at(i-1), at(i), ink
			r.plot.Objects, r.nLines = append(r.plot.Objects, l), r.nLines+1
		}
	}
}

func (r *chartRenderer) box(x, y, width, height float32, colour color.Color) {
	if r.nBoxes == len(r.boxes) {
		r.boxes = append(r.boxes, new(canvas.Rectangle))
	}
	b := r.boxes[r.nBoxes]
	b.FillColor = colour
	place(b, x, y, width, height)
	r.plot.Objects, r.nBoxes = append(r.plot.Objects, b), r.nBoxes+1
}

// label puts the given share of its width to the left of x, as far as it fits.
func (r *chartRenderer) label(content string, x, y, share float32, colour color.Color) {
	if r.nText == len(r.labels) {
		r.labels = append(r.labels, &canvas.Text{TextSize: labelSize})
	}
	t := r.labels[r.nText]
	t.Text, t.Color = content, colour
	size := fyne.MeasureText(content, labelSize, t.TextStyle)
	place(t, min(max(x-share*size.Width, 0), r.chart.Size().Width-size.Width), y, size.Width, size.Height)
	r.plot.Objects, r.nText = append(r.plot.Objects, t), r.nText+1
}
