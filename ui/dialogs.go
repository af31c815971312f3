package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
)

// tell shows a message that can be selected and copied. With no choices, it has an OK button.
func (w *window) tell(title, message string, choices ...choice) *modal {
	if choices == nil {
		choices = []choice{{label: "OK"}}
	}
	body := widget.NewLabel(message)
	body.Wrapping = fyne.TextWrapWord
	body.Selectable = true
	unpadded := inset(-sizes[theme.SizeNameInnerPadding], onResize(w.reflowSoon, body)) // so that it lines up with the title
	return w.ask(title, unpadded, choices...)
}

func (w *window) showError(err error) {
	w.tell("That did not work", sentence(err))
}

// confirm asks before something that cannot be undone.
func (w *window) confirm(title, message, verb string, then func()) {
	w.tell(title, message, cancel, choice{label: verb, action: then, losesData: true})
}

// keepingNodes does something that would drop the added nodes, once they are
// saved or the user has given them up.
func (w *window) keepingNodes(then func()) {
	unsaved := w.analysis.Unsaved()
	if unsaved == 0 {
		then()
		return
	}
	message := "The network has " + phrase.Count(int64(unsaved), "added node") + " that its file does not have."
	if !w.analysis.CanEdit() {
		w.confirm("Discard the added nodes?", message, "Discard", then)
		return
	}
	w.tell("Save the added nodes?", message, cancel,
		choice{label: "Discard", action: then}, choice{label: "Save…", action: func() { w.showSaveNetwork(then) }})
}
