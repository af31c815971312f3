package ui

import (
	"context"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"curbside/app/chart"
	"curbside/app/result"
	"curbside/app/saved"
)

// chartDialog saves one of the view's charts as a figure, of which it shows a preview.
type chartDialog struct {
	*saveDialog
	source chart.Source // zero once the dialog is closed

	kind    dropdown[*chart.Kind]
	paper   dropdown[string]
	format  radioButtons[string]
	title   *field
	preview *canvas.Image
	// suggested is the file's name as long as the user has not changed it.
	suggested string
}

// chartKinds returns those that a view has.
func chartKinds(view *result.View) (kinds []option[*chart.Kind]) {
	for _, kind := range chart.Kinds {
		if kind.Problem(view) == nil {
			kinds = append(kinds, option[*chart.Kind]{label: kind.Label, value: kind})
		}
	}
	return kinds
}

func (w *window) canSaveChart() bool {
	a := w.analysis
	return a.Task == nil && a.View != nil && chartKinds(a.View) != nil
}

// showSaveChart starts with the chart that is likeliest to be wanted.
func (w *window) showSaveChart() {
	a := w.analysis
	switch {
	case slices.Contains(w.time.arrangement.kinds, chart.Week):
		w.showSaveChartOf(chart.Week)
	case slices.Contains(w.time.arrangement.kinds, chart.Hours) && !a.Compare.Dates:
		w.showSaveChartOf(chart.Hours)
	default:
		w.showSaveChartOf(chart.Dates)
	}
}

func (w *window) showSaveChartOf(kind *chart.Kind) {
	if !w.canSaveChart() {
		return
	}
	w.time.player.setPlaying(false)
	w.analysis.WhenCurrent(func(view *result.View) {
		compare := w.analysis.Compare
		w.dialogRunner.Replace(func(context.Context) func() {
			source := chart.NewSource(view, compare)
			return func() {
				if !w.inDialog() {
					w.savingChart = newChartDialog(w, source, kind)
				}
			}
		})
	})
}

func newChartDialog(w *window, source chart.Source, kind *chart.Kind) *chartDialog {
	const previewHeight = 220
	d := &chartDialog{source: source, title: newFormField("", ""), preview: &canvas.Image{FillMode: canvas.ImageFillContain}}
	d.preview.SetMinSize(fyne.NewSize(0, previewHeight))
	d.kind = newDropdown(d.changed, chartKinds(source.View))
	d.kind.show(kind)
	d.paper = newDropdown(d.changed, []option[string]{
		{label: "Two columns, 183 mm", value: chart.DefaultPaper},
		{label: "One column, 89 mm", value: "one-column"},
		{label: "Slide, 16:9", value: "slide"},
	})
	d.format = newRadio(d.changed, []option[string]{{label: "PNG", value: ".png"}, {label: "SVG", value: ".svg"}})
	d.title.OnChanged = func(string) { d.drawPreview() }

	options := []fyne.CanvasObject{
		gap(0), d.preview,
		formLabel("Chart"), line(nil, d.kind.Select, d.paper.Select),
		formLabel("Title"), line(nil, d.title, d.format.RadioGroup),
	}
	d.suggested = d.suggestion(w)
	d.saveDialog = w.askWhere("Save a chart", d.suggested, options, func(path string) { w.analysis.SaveChart(path, d.figure(), source) })
	d.SetOnClosed(func() {
		w.dialogRunner.Cancel()
		d.source = chart.Source{}
	})
	d.drawPreview()
	return d
}

func (d *chartDialog) figure() chart.Figure {
	return chart.Figure{Kind: d.kind.value(), Choices: saved.Figure{Title: d.title.Text, Paper: d.paper.value()}}
}

func (d *chartDialog) suggestion(w *window) string {
	return w.suggestFromTrips("_" + d.kind.value().Key + d.format.value())
}

// changed follows a choice with the preview and the file's name.
func (d *chartDialog) changed() {
	d.extension = d.format.value()
	name := d.name.Text
	if name == d.suggested {
		name = d.suggestion(d.w)
		d.suggested = name
	} else if ending := filepath.Ext(name); ending == ".png" || ending == ".svg" {
		name = strings.TrimSuffix(name, ending) + d.extension
	}
	d.name.SetText(name)
	d.drawPreview()
	d.focusName()
}

func (d *chartDialog) drawPreview() {
	const scale = 1.5 // enough for the preview on a dense screen
	figure := d.figure()
	source := d.source
	d.w.dialogRunner.Queue(func(context.Context) func() {
		var picture image.Image
		drawing, err := figure.Draw(source)
		if err == nil {
			picture = drawing.Picture(scale)
		}
		return func() {
			d.problem.note("", err)
			d.preview.Image = picture
			d.preview.Refresh()
		}
	})
}
