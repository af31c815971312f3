package ui

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"curbside/app/words"
	"curbside/matcher/fault"
)

const dialogWidth = 480

// A choice is a button of a dialog.
type choice struct {
	label  string
	action func() // may be nil
	// checks leaves the dialog open, for the action to close if all is well.
	checks bool
}

var cancel = choice{label: "Cancel"}

// ask shows a dialog whose last choice is the expected one.
func (w *window) ask(title string, content fyne.CanvasObject, choices ...choice) *dialog.CustomDialog {
	return w.askWide(dialogWidth, title, content, choices...)
}

func (w *window) askWide(width float32, title string, content fyne.CanvasObject, choices ...choice) *dialog.CustomDialog {
	d := dialog.NewCustomWithoutButtons(title, sized(width, 0, inset(6, content)), w.Window)
	var buttons []fyne.CanvasObject
	for i, c := range choices {
		button := widget.NewButton(c.label, func() {
			if !c.checks {
				d.Hide()
			}
			if c.action != nil {
				c.action()
			}
		})
		setProminent(button, i == len(choices)-1)
		buttons = append(buttons, sized(max(button.MinSize().Width+16, 90), 0, button))
	}
	d.SetButtons(buttons)
	w.show(d)
	d.Resize(d.MinSize()) // wrapped text knows its height only now
	return d
}

// show opens a dialog, which Escape closes while it is the topmost.
func (w *window) show(d dialog.Dialog) {
	w.dialogs = append(w.dialogs, d)
	d.SetOnClosed(func() { w.dialogs = slices.DeleteFunc(w.dialogs, func(open dialog.Dialog) bool { return open == d }) })
	d.Show()
}

// tell shows a message that can be selected and copied.
func (w *window) tell(title, message string, choices ...choice) {
	body := widget.NewLabel(message)
	body.Wrapping, body.Selectable = fyne.TextWrapWord, true
	w.ask(title, body, choices...)
}

func (w *window) showError(err error) {
	w.tell("That did not work", sentence(err), choice{label: "OK"})
}

func (w *window) confirm(title, message, verb string, then func()) {
	w.tell(title, message, cancel, choice{label: verb, action: then})
}

// keepingNodes does something that would drop the added nodes, once they are
// saved or the user has given them up.
func (w *window) keepingNodes(then func()) {
	unsaved := w.analysis.Unsaved()
	if unsaved == 0 {
		then()
		return
	}
	message := "The network has " + words.Count(int64(unsaved), "added node") + " that no file has yet."
	if !w.analysis.CanEdit() {
		w.confirm("Discard the added nodes?", message, "Discard", then)
		return
	}
	w.tell("Save the added nodes?", message, cancel,
		choice{label: "Discard", action: then}, choice{label: "Save…", action: func() { w.showSaveNetwork(then) }})
}

func (w *window) chooseFile(title string, then func(path string)) {
	w.browse(title, w.settings.folder(openFolderKey), dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if err != nil {
			w.showError(fault.Reading("The chosen file", err))
		} else if file != nil {
			_ = file.Close() // only its path is wanted
			w.settings.setFolder(openFolderKey, filepath.Dir(file.URI().Path()))
			then(file.URI().Path())
		}
	}, w.Window))
}

func (w *window) chooseFolder(title, start string, then func(path string)) {
	w.browse(title, start, dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if err != nil {
			w.showError(fault.Reading("The chosen folder", err))
		} else if folder != nil {
			then(folder.Path())
		}
	}, w.Window))
}

func (w *window) browse(title, start string, d *dialog.FileDialog) {
	if folder, err := storage.ListerForURI(storage.NewFileURI(start)); err == nil {
		d.SetLocation(folder)
	}
	d.SetTitleText(title)
	d.SetView(dialog.ListView)
	w.show(d)
	size := w.Canvas().Size()
	d.Resize(fyne.NewSize(min(size.Width-40, 820), min(size.Height-40, 560)))
}
