package ui

import (
	"context"
	"image"
	"strings"

	"fyne.io/fyne/v2/container"
	"github.com/paulmach/orb"

	"curbside/app/cli"
	"curbside/app/figure"
	"curbside/mapview/render"
)

// figureDialog is Save Map: the choices for a figure, beside a preview of it.
type figureDialog struct {
	*saveDialog
	form    *figureForm
	extent  dropdown[bool] // true to fit the data
	preview *figurePreview
}

func (w *window) showSavePicture() {
	const width, formWidth = 736, 340
	d := &figureDialog{saveDialog: w.newSaveDialog(w.suggestFromTrips("_map.png")), preview: newFigurePreview(w)}
	// An analysis opens on its saved view, which does not count as fitted, so its saved choice decides the first time.
	fits := w.mapPanel.view.AtHome() || !w.work.figureWasShown && w.work.figure.Fit
	w.work.figureWasShown = true
	w.figure = d
	d.form = newFigureForm(w.work.figure, d.update, d.submit)
	d.extent = newDropdown(d.update, []option[bool]{
		{label: "The data that the filter keeps", value: true},
		{label: "What the window shows", value: false},
	})
	d.extent.show(fits)

	rows := append(d.form.rows(), formLabel("Area"), d.extent.Select)
	rows = append(rows, d.pathRows()...)
	content := line(nil, d.preview.root, container.NewHBox(gap(4), sized(formWidth, 0, d.formOf(rows))))
	d.openWith(width, "Save the map", content,
		choice{label: "Copy as a command", action: d.copyCommand, staysOpen: true},
		cancel,
		choice{label: "Save", action: d.submit, staysOpen: true})
	d.SetOnClosed(d.preview.clear)
	d.update()
}

// bounds returns the area to show, or zero to fit the data.
func (d *figureDialog) bounds() orb.Bound {
	if d.extent.value() {
		return orb.Bound{}
	}
	return d.w.mapPanel.view.Camera().Grid().Box().Degrees()
}

// page returns the page that the form describes.
func (d *figureDialog) page() (render.Page, error) {
	choices, err := d.form.choices()
	if err != nil {
		return render.Page{}, err
	}
	return figure.Page(choices, d.bounds())
}

// drawer returns a function that draws the map as it now is, on any goroutine.
func (d *figureDialog) drawer(page render.Page) func(context.Context) (*image.RGBA, []string) {
	content := d.w.mapPanel.content
	content.Dark = d.form.dark.value()
	// A selected trip has a label. The mark on a place would only hide its symbol.
	content.Marks.ChosenHotspot = 0
	if d.w.point.row == nil {
		content.Marks.Selected = nil
	}
	basemap := d.w.mapPanel.view.Basemap()
	return func(ctx context.Context) (*image.RGBA, []string) {
		drawn := content.Figure(ctx, page, basemap)
		return drawn.Picture, figure.Warnings(page, drawn)
	}
}

// update draws the preview again, or says what is wrong with the form. It leaves the focus alone.
func (d *figureDialog) update() {
	// Dots are as many pixels in the preview as in the file, unless that would make it slow.
	const maxPreviewSide = 2400
	page, err := d.page()
	d.problem.note("", err)
	if err != nil {
		d.preview.fade()
		return
	}
	d.preview.show(page, d.drawer(page.Reduced(maxPreviewSide)), func(warnings []string) {
		if !d.problem.Visible() {
			d.problem.note(strings.Join(warnings, " "), nil)
		}
	})
}

// target returns the page and the file's path, or else says what is wrong.
func (d *figureDialog) target() (page render.Page, path string, ok bool) {
	page, err := d.page()
	if err == nil {
		path, err = d.path()
	}
	d.say("", err)
	return page, path, err == nil
}

func (d *figureDialog) submit() {
	page, path, ok := d.target()
	if !ok {
		return
	}
	choices, _ := d.form.choices() // the page was made from them
	d.proceed([]string{path}, func() {
		choices.Fit = d.extent.value()
		d.w.work.figure = choices
		d.w.analysis.SavePicture(path, figure.DPI(choices), d.drawer(page))
		d.w.update()
	})
}

func (d *figureDialog) copyCommand() {
	_, path, ok := d.target()
	if !ok {
		return
	}
	content := d.w.mapPanel.content
	if content.View == nil {
		d.say("The command draws trips, so match them first.", nil)
		return
	}
	remark := "Copied. In a terminal it draws this figure, and replaces an older file without asking."
	if d.w.point.row != nil {
		remark += " It leaves out the selected trip."
	}
	if content.Steps != nil {
		remark += " It fits the dots' shades to this one step; map --play draws them all on one scale."
	}
	d.say(remark, nil)
	d.w.copyCommand(d.request(path).Command(program()))
}

// request describes the figure for the map command. The map must have a view, and the form must be right.
func (d *figureDialog) request(path string) cli.MapRequest {
	panel := d.w.mapPanel
	content := panel.content
	request := cli.MapRequest{
		Settings: d.w.analysis.ExportRequest(content.View).Settings,
		Map:      d.w.work.mapToSave(),
		Tops:     content.ShownTops(),
		Hotspots: len(content.Marks.Hotspots) > 0,
		Output:   path,
	}
	request.Map.Figure, _ = d.form.choices()
	request.Map.Bounds = d.bounds()
	request.Map.Basemap = panel.basemap
	request.Map.Layers = nil
	for _, entry := range content.Entries() {
		request.Map.Layers = append(request.Map.Layers, entry.Name)
	}
	if request.Map.Layers == nil {
		request.Map.Layers = []string{cli.NoLayers}
	}
	return request
}
