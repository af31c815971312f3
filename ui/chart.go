package ui

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/chart"
)

// noBar stands for none of a chart's bars.
const noBar = -1

// A chartView shows a chart. Its caption gives the figures of the bar under the pointer.
type chartView struct {
	widget.BaseWidget
	w       *window
	chart   chart.Chart
	caption *text
	height  float32 // its least height
	marked  int     // the bar that is described, or noBar
	// onMark is called when that bar or its figures may have changed.
	onMark func()

	laidOut *chart.Drawing // nil until it is needed
	picture *canvas.Raster
	mark    *canvas.Rectangle
}

func newChartView(w *window) *chartView {
	const height = 128
	c := &chartView{caption: caption("").clipped()}
	c.setUp(w, height, func() { c.caption.set(c.describe()) })
	c.ExtendBaseWidget(c)
	return c
}

func (c *chartView) setUp(w *window, height float32, onMark func()) {
	c.w = w
	c.height = height
	c.marked = noBar
	c.onMark = onMark
	c.mark = new(canvas.Rectangle)
	c.picture = canvas.NewRaster(func(width, _ int) image.Image {
		return c.drawing().Picture(float64(width) / float64(max(c.Size().Width, 1)))
	})
	c.picture.ScaleMode = canvas.ImageScaleFastest
}

func (c *chartView) set(shown chart.Chart) {
	c.chart = shown
	c.Refresh()
	c.markBar(c.marked)
}

func (c *chartView) drawing() *chart.Drawing {
	if c.laidOut == nil {
		c.laidOut = c.chart.Draw(float64(c.Size().Width), float64(c.Size().Height), c.w.dark())
	}
	return c.laidOut
}

// describe gives the figures of the marked bar, or else the chart's summary.
func (c *chartView) describe() string {
	if c.marked == noBar {
		return c.chart.Summary
	}
	return c.chart.Describe(c.marked)
}

func (c *chartView) barAt(position fyne.Position) int {
	if len(c.chart.Bars) == 0 {
		return noBar
	}
	return c.drawing().BarAt(float64(position.X), float64(position.Y))
}

// markBar shades a bar and describes it.
func (c *chartView) markBar(bar int) {
	c.marked = min(bar, len(c.chart.Bars)-1)
	c.placeMark()
	c.onMark()
}

func (c *chartView) placeMark() {
	setShown(c.mark, c.marked != noBar && c.marked < len(c.chart.Bars))
	if c.mark.Visible() {
		x, y, width, height := c.drawing().Bounds(c.marked)
		place(c.mark, float32(x), float32(y), float32(max(width, 1)), float32(height))
	}
}

func (c *chartView) MouseIn(event *desktop.MouseEvent)    { c.MouseMoved(event) }
func (c *chartView) MouseMoved(event *desktop.MouseEvent) { c.markBar(c.barAt(event.Position)) }
func (c *chartView) MouseOut()                            { c.markBar(noBar) }

func (c *chartView) CreateRenderer() fyne.WidgetRenderer { return chartRenderer{view: c} }

type chartRenderer struct{ view *chartView }

func (r chartRenderer) MinSize() fyne.Size { return fyne.NewSize(60, r.view.height) }
func (r chartRenderer) Layout(fyne.Size)   { r.Refresh() }
func (chartRenderer) Destroy()             {}

func (r chartRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{r.view.picture, r.view.mark}
}

func (r chartRenderer) Refresh() {
	c := r.view
	c.laidOut = nil
	c.picture.Resize(c.Size())
	c.picture.Refresh()
	c.mark.FillColor = theme.Color(theme.ColorNameHover)
	c.placeMark()
	c.mark.Refresh()
}
