package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app"
	"curbside/internal/fault"
	"curbside/matcher/export"
)

// A saveDialog asks for a file to write, below some options, and whether to
// replace it if it exists. Fyne's own save dialog would empty the file first.
type saveDialog struct {
	*modal
	w            *window
	name, folder *field
	folderLine   fyne.CanvasObject // the folder, with a button to browse
	problem      *text
	extension    string // for a name that has none
}

func (w *window) newSaveDialog(suggested string) *saveDialog {
	d := &saveDialog{
		w:       w,
		name:    newFormField("", suggested),
		folder:  newFormField("", w.preferences.folder(saveFolderKey)),
		problem: caption("").wrapped(w),
	}
	browse := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() {
		w.chooseFolder("Choose a folder", cleanPath(d.folder.Text), d.folder.SetText)
	})
	d.folderLine = line(nil, d.folder, browse)
	_, d.extension = export.Stem(suggested)
	d.problem.note("", nil)
	return d
}

// pathRows returns the labels and the controls of the file's name and its folder, in turn.
func (d *saveDialog) pathRows() []fyne.CanvasObject {
	return []fyne.CanvasObject{formLabel("File name"), d.name, formLabel("Folder"), d.folderLine}
}

// formOf lays out labels and controls, which come in turn, above the dialog's remark or error.
func (d *saveDialog) formOf(rows []fyne.CanvasObject) fyne.CanvasObject {
	return column(6, container.New(layout.NewFormLayout(), rows...), d.problem.Container)
}

// open shows a form of some rows.
func (d *saveDialog) open(title string, rows []fyne.CanvasObject, choices ...choice) {
	d.openWith(saveWidth, title, d.formOf(rows), choices...)
}

// openWith shows any content, with the file's name selected. Enter stands for the last choice.
func (d *saveDialog) openWith(width float32, title string, content fyne.CanvasObject, choices ...choice) {
	submit := choices[len(choices)-1].action
	d.name.onEnter = submit
	d.folder.onEnter = submit
	d.modal = d.w.askSized(fyne.NewSize(width, 0), title, content, choices...)
	d.SetOnClosed(func() { // submit may refer to a result
		d.name.onEnter = func() {}
		d.folder.onEnter = func() {}
	})
	d.w.Canvas().Focus(d.name)
	d.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

const saveWidth = 540

// focusName gives Enter and Escape back to the dialog, since a list or a button
// that has been clicked would keep them.
func (d *saveDialog) focusName() {
	if d.modal != nil {
		d.w.Canvas().Focus(d.name)
	}
}

// say shows a remark under the form, or an error in its place.
func (d *saveDialog) say(remark string, err error) {
	d.problem.note(remark, err)
	if d.modal == nil {
		return
	}
	d.w.reflow()
	d.focusName()
	if d.problem.Visible() {
		d.body.ScrollToBottom()
	}
}

// path returns where the user wants the file.
func (d *saveDialog) path() (string, error) {
	path := cleanPath(d.name.Text)
	if path == "" {
		return "", &fault.Error{Cause: "the file has no name", Remedy: "Type one."}
	}
	if !filepath.IsAbs(path) {
		path = app.Absolute(filepath.Join(cleanPath(d.folder.Text), path))
	}
	if _, err := os.Stat(path); err != nil && filepath.Ext(path) == "" {
		path += d.extension
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", fault.Writing(path, err)
	}
	return path, export.CheckTarget(d.w.analysis.Inputs(), path)
}

// proceed closes the dialog and saves, once the user has agreed to replace
// those of the files that exist.
func (d *saveDialog) proceed(paths []string, save func()) {
	folder := filepath.Dir(paths[0])
	agreed := func() {
		d.Hide()
		d.w.preferences.setFolder(saveFolderKey, folder)
		save()
	}
	existing := slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Lstat(path)
		return err != nil
	})
	switch len(existing) {
	case 0:
		agreed()
	case 1:
		d.w.confirm("Replace "+fileNames(existing...)+"?", "There is already a file of that name in "+folder+".", "Replace", agreed)
	default:
		d.w.confirm("Replace "+fileNames(existing...)+"?", "There are already files of those names in "+folder+".", "Replace", agreed)
	}
}

// askWhere is a [saveDialog] for one file.
func (w *window) askWhere(title, suggested string, options []fyne.CanvasObject, save func(path string)) *saveDialog {
	d := w.newSaveDialog(suggested)
	submit := func() {
		path, err := d.path()
		d.say("", err)
		if err == nil {
			d.proceed([]string{path}, func() { save(path) })
		}
	}
	form := slices.Concat(options, d.pathRows())
	d.open(title, form, cancel, choice{label: "Save", action: submit, staysOpen: true})
	return d
}

func formLabel(content string) fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedLayout(0, 0, -sizes[theme.SizeNameInnerPadding], 0), widget.NewLabel(content))
}

// suggest names an output after an input, less its extensions. A part with digits
// or separators, as in trips.2014-01, belongs to the name.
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

func (w *window) showSaveNetwork(saved func()) {
	w.askWhere("Save the network", suggest(w.analysis.NetworkPath, "_amended.csv"), nil, func(path string) {
		w.analysis.SaveNetwork(path, saved)
	})
}
