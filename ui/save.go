package ui

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app"
	"curbside/app/result"
	"curbside/app/words"
	"curbside/mapview/scene"
	"curbside/matcher"
	"curbside/matcher/export"
	"curbside/matcher/fault"
)

// askWhere asks for a file to write, below some options, and whether to
// replace it if it exists. Fyne's own save dialog would empty the file first.
func (w *window) askWhere(title, verb, suggested string, options []fyne.CanvasObject, save func(path string)) {
	name, folder, problem := newFormField("", suggested), newFormField("", w.settings.folder(saveFolderKey)), caption("").wrapped()
	problem.note("", nil)
	browse := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() { w.chooseFolder("Choose a folder", cleanPath(folder.Text), folder.SetText) })
	form := container.New(layout.NewFormLayout(),
		append(options, formLabel("File name"), name, formLabel("Folder"), line(nil, folder, browse))...)

	var d *dialog.CustomDialog
	submit := func() {
		path, err := w.target(cleanPath(folder.Text), cleanPath(name.Text), filepath.Ext(suggested))
		if problem.note("", err); err != nil {
			d.Resize(d.MinSize())
			return
		}
		proceed := func() {
			d.Hide()
			w.settings.setFolder(saveFolderKey, filepath.Dir(path))
			save(path)
		}
		if _, err := os.Lstat(path); err == nil {
			w.confirm("Replace "+filepath.Base(path)+"?", "There is already a file of that name in "+filepath.Dir(path)+".", "Replace", proceed)
		} else {
			proceed()
		}
	}
	name.onEnter, folder.onEnter = submit, submit
	d = w.ask(title, column(6, form, problem.Container), cancel, choice{verb, submit, true})
	w.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func formLabel(content string) fyne.CanvasObject { return widget.NewLabel(content) }

// target checks where the user wants a file.
func (w *window) target(folder, name, extension string) (string, error) {
	if name == "" {
		return "", &fault.Error{Cause: "the file has no name", Remedy: "Type one."}
	}
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(folder, name)
	}
	if _, err := os.Stat(path); err != nil && filepath.Ext(path) == "" {
		path += extension
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", fault.Writing(path, err)
	}
	if err := export.CheckTarget(w.analysis.Inputs(), path); err != nil || extension != ".csv" {
		return path, err
	}
	return path, export.CheckCSVName(path)
}

// suggest names an output after an input.
func suggest(input, ending string) string {
	name := filepath.Base(input)
	for range 2 { // as in .csv.gz
		if extension := filepath.Ext(name); !strings.ContainsAny(extension, "0123456789_- ") || extension == ".bz2" {
			name = strings.TrimSuffix(name, extension)
		}
	}
	return name + ending
}

func (w *window) suggestFromTrips(ending string) string {
	if t := w.analysis.Trips; t != nil && len(t.Paths) == 1 {
		return suggest(t.Paths[0], ending)
	}
	return "trips" + ending
}

func radio(onChanged func(), options ...string) *widget.RadioGroup {
	group := &widget.RadioGroup{Options: options, Selected: options[0], Horizontal: true, Required: true}
	group.OnChanged = func(string) { onChanged() }
	return group
}

func (w *window) showExport() {
	if !w.controls.commit() || !w.controls.canExport() {
		return
	}
	// A radius typed a moment ago may not be in the view yet.
	w.analysis.WhenCurrent(func(view *result.View) {
		const matched, unmatched, idsOnly = "Matched", "Unmatched", "Node ids only"
		skips := map[string]matcher.StatusSet{matched: matcher.UnmatchedSet, unmatched: matcher.MatchedSet}
		count := plain("").wrapped()
		var rows *widget.RadioGroup
		recount := func() {
			about := fmt.Sprintf("%s of %s, at a radius of %s", words.Number(view.Counts.Without(view.Filter.Skip|skips[rows.Selected])),
				words.Count(view.Tally.Rows, "row"), words.Metres(view.Metres()))
			if parts := words.Filter(view.Filter); parts != nil {
				about += "\nFilter: " + strings.Join(parts, "; ")
			}
			count.set(about)
		}
		rows = radio(recount, "All", matched, unmatched)
		columns := radio(func() {}, "All, with the results", idsOnly)
		recount()
		options := []fyne.CanvasObject{formLabel("Rows"), rows, formLabel("Columns"), columns, formLabel("Will write"), inset(5, count.Container)}
		w.askWhere("Export CSV", "Export", w.suggestFromTrips("_matched.csv"), options, func(path string) {
			w.analysis.Export(view, path, skips[rows.Selected], export.Options{IDsOnly: columns.Selected == idsOnly})
		})
	})
}

func (w *window) showSaveNetwork(saved func()) {
	w.askWhere("Save the network", "Save", suggest(w.analysis.NetworkPath, "_amended.csv"), nil, func(path string) {
		w.analysis.SaveNetwork(path, saved)
	})
}

func (w *window) showSavePicture() {
	const double = "Twice the size, for print"
	size := radio(func() {}, "As on screen", double)
	w.askWhere("Save the map", "Save", w.suggestFromTrips("_map.png"), []fyne.CanvasObject{formLabel("Size"), size}, func(path string) {
		m := w.mapPanel.view
		view, shown, legend, basemap := m.Camera(), m.Scene(), app.Legend(w.analysis.View), m.Basemap()
		if size.Selected == double {
			view.Width, view.Height, view.Scale = 2*view.Width, 2*view.Height, 2*view.Scale
		}
		w.analysis.SavePicture(path, func(ctx context.Context) (*image.RGBA, error) {
			return scene.Figure(ctx, view, &shown, legend, basemap)
		})
	})
}
