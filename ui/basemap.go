package ui

import (
	"os"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app"
	"curbside/mapview/tiles"
)

// A basemapKind is the first choice in the basemap dialog.
type basemapKind int

const (
	standardBasemap basemapKind = iota
	otherBasemap
	noBasemap
)

var basemapKinds = []option[basemapKind]{
	{label: "OpenStreetMap", value: standardBasemap},
	{label: "Other", value: otherBasemap},
	{label: "None", value: noBasemap},
}

func basemapKindOf(basemap tiles.Basemap) basemapKind {
	switch basemap.Location {
	case "", tiles.OpenStreetMap:
		return standardBasemap
	case tiles.None:
		return noBasemap
	}
	return otherBasemap
}

// showBasemap asks where the map's tiles should come from.
func (w *window) showBasemap() {
	current := w.mapPanel.basemap
	location := newFormField("https://…/{z}/{x}/{y}.png, a folder or a file", "")
	if basemapKindOf(current) == otherBasemap {
		location.follow(current.Location)
	}
	credit := newFormField("The tiles' own, or OpenStreetMap's", current.Attribution)
	file := widget.NewButtonWithIcon("", theme.FileIcon(), func() {
		w.chooseFile("Open an MBTiles file", location.SetText)
	})
	folder := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() {
		w.chooseFolder("Open a z/x/y folder", w.preferences.folder(openFolderKey), location.SetText)
	})

	var kind radioButtons[basemapKind]
	enableFields := func() { setEnabled(kind.value() == otherBasemap, location, credit, file, folder) }
	kind = newRadio(enableFields, basemapKinds)
	kind.show(basemapKindOf(current))
	enableFields()

	about := "Other is a tile server's URL, a z/x/y folder or a raster MBTiles file. " +
		"A server sees which areas you look at, and none of your data."
	if os.Getenv(app.TilesVariable) != "" {
		about += " " + app.TilesVariable + " is set, and will override this choice at the next start."
	}
	note := caption("").wrapped(w)
	note.note(about, w.mapPanel.basemapErr)

	var dialog *modal
	apply := func() {
		var basemap tiles.Basemap // the zero value is OpenStreetMap
		switch kind.value() {
		case noBasemap:
			basemap.Location = tiles.None
		case otherBasemap:
			basemap = tiles.Basemap{Location: cleanPath(location.Text), Attribution: credit.Text}
			if basemap.Location == "" {
				w.Canvas().Focus(location)
				return
			}
		}
		w.mapPanel.openBasemap(basemap, func(err error) {
			note.note(about, err)
			if err == nil {
				w.preferences.setBasemap(basemap)
				dialog.Hide()
			}
		})
	}
	location.onEnter = apply
	credit.onEnter = apply
	form := container.New(layout.NewFormLayout(),
		formLabel("Tiles"), kind.RadioGroup,
		formLabel("Location"), line(nil, location, container.NewHBox(file, folder)),
		formLabel("Attribution"), credit)
	use := choice{label: "Use", action: apply, staysOpen: true}
	dialog = w.ask("Basemap", column(8, form, note.Container), cancel, use)
}
